// Where things are in the picture, in pixels. Both axes have one scale, and text keeps its size.

const { picture } = lab;
const drawn = picture.drawn ?? [...points.keys()];

/** From the clustered space to the view. */
const projected = (point) =>
  picture.directions.map((direction) => total(direction.map((part, i) => part * (point[i] - picture.origin[i]))));

class Frame {
  constructor() {
    const { size, axes, pins, radiusOfOne } = picture;
    const { width, height } = byId("stage").getBoundingClientRect();
    const em = emOf(byId("stage"));
    Object.assign(this, { width, height, em });
    const longest = Math.max(0, ...(axes[1]?.ticks ?? []).map(([, label]) => label.length));
    const x = (this.axisWidth = axes[1] ? (1.9 + 0.42 * longest) * em : 0);
    this.axisHeight = !axes[0] ? 0 : axes[0].ticks.length ? 2.5 * em : 1.5 * em;
    const box = (this.box = { x, y: 0, width: Math.max(1, width - x), height: Math.max(1, height - this.axisHeight) });
    this.inset = 0.5 * em;
    const margin = pins ? this.inset : (radiusOfOne ? 2.2 : 1.1) * em;
    const room = (side) => Math.max(1, side - 2 * margin);
    this.zoom = Math.min(room(box.width) / size[0], room(box.height) / size[1]);
    if (pins) {
      // The stage ends where the framed part does, so that its edge is where far points are pinned.
      box.x += (box.width - size[0] * this.zoom) / 2 - margin;
      box.width = size[0] * this.zoom + 2 * margin;
      if (!isLine) box.height = size[1] * this.zoom + 2 * margin;
    }
    this.radius = clamp(Math.sqrt(box.width * box.height) / drawn.length ** 0.3 / 26, 1.3, 0.5 * em);
    this.marks = drawn.map((row, i) => this.markOf(row, picture.counts?.[i]));
    if (isLine) this.pileUp();
  }

  markOf(row, count) {
    const pixel = this.within(this.pixelOf(points[row]));
    const isPinned = this.isBeyond(points[row]);
    const usual = count ? Math.max(1.3, picture.radiusOfOne * this.zoom * Math.sqrt(count)) : this.radius;
    return { row, pixel, isPinned, count: count ?? 1, radius: isPinned ? 0.25 * this.em : usual };
  }

  /** On a number line, points that would collide spread above and below it. */
  pileUp() {
    const { box, radius, em } = this;
    const counts = new Map();
    const levels = this.marks.map(({ pixel: [x] }) => {
      const bin = Math.round(x / (2 * radius));
      const rank = counts.get(bin) ?? 0;
      counts.set(bin, rank + 1);
      return Math.ceil(rank / 2) * (rank % 2 ? -1 : 1);
    });
    const highest = Math.max(1, ...levels.map(Math.abs));
    const pitch = Math.min(2.3 * radius, (0.3 * box.height) / highest);
    this.lineY = 0.62 * box.height;
    this.marks.forEach(({ pixel }, i) => (pixel[1] = this.lineY + levels[i] * pitch));
    this.centroidY = Math.max(1.2 * em, this.lineY - highest * pitch - 2.4 * em);
    this.stemLength = this.lineY + highest * pitch - this.centroidY;
  }

  pixelInView([x, y]) {
    const { box, zoom } = this;
    return [box.x + box.width / 2 + (x - picture.centre[0]) * zoom, box.height / 2 - (y - picture.centre[1]) * zoom];
  }

  pixelOf(point) {
    return this.pixelInView(projected(point));
  }

  /** The reverse of `pixelOf`, for one or two columns. */
  pointAt([x, y]) {
    const { box, zoom } = this;
    const fromCentre = [x - box.x - box.width / 2, box.height / 2 - y];
    return fromCentre.slice(0, lab.dimensions).map((length, axis) => picture.centre[axis] + length / zoom);
  }

  within([x, y]) {
    const { box, inset } = this;
    return [clamp(x, box.x + inset, box.x + box.width - inset), clamp(y, inset, box.height - inset)];
  }

  isBeyond(point) {
    const pixel = this.pixelOf(point);
    return gapBetween(pixel, this.within(pixel)) > 0.1;
  }

  /** A centroid beyond the stage is drawn at its edge. On a number line, all are above the points. */
  centroidPixel(centroid) {
    const [x, y] = this.within(this.pixelOf(centroid));
    return [x, isLine ? this.centroidY : y];
  }
}
