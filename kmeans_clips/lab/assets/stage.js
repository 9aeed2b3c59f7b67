// The points, cells and centroids. It only draws what the runs recorded.

const MOST_FLASHES = 200;
const BADGE = 0.78; // its radius, in ems

/** Each point's cluster after a step, from the changes on the way there; -1 is none. */
function labelsAfter(steps, count) {
  const labels = new Int8Array(count).fill(-1);
  for (const { to = "", rows } of steps) {
    [...to].forEach((letter, i) => (labels[rows ? rows[i] : i] = letter.charCodeAt(0) - 97));
  }
  return labels;
}

class Stage {
  constructor(lab) {
    this.lab = lab;
    this.labels = labelsAfter([], lab.points.length);
    this.marks = lab.points.map(() => svg("use", { href: "#marker-0" }));
    byId("points").append(...this.marks);
    byId("points").classList.toggle("few", lab.points.length <= 1000);
    this.stop = () => {};
  }

  /** Lays out in pixels, with one scale for both axes, so that text keeps its size. */
  fit() {
    const { size, points, axes, flat, pins, counts, radiusOfOne } = this.lab;
    const { width, height } = byId("stage").getBoundingClientRect();
    const em = (this.em = emOf(byId("stage")));
    const longest = Math.max(0, ...(axes[1]?.ticks ?? []).map(([, label]) => label.length));
    const x = (this.axisWidth = axes[1] ? (1.9 + 0.5 * longest) * em : 0);
    const box = { x, y: 0, width: Math.max(1, width - x), height: Math.max(1, height) };
    this.axisHeight = !axes[0] ? 0 : axes[0].ticks.length ? 2.5 * em : 1.5 * em;
    box.height = Math.max(1, height - this.axisHeight);
    this.box = box;
    const margin = (pins ? 0.5 : radiusOfOne ? 2.2 : 1.3) * em;
    const room = (side) => Math.max(1, side - 2 * margin);
    this.zoom = Math.min(room(box.width) / size[0], room(box.height) / size[1]);
    if (pins) {
      // The stage ends where the framed part does, so that its edge is where far points are pinned.
      box.x += (box.width - size[0] * this.zoom) / 2 - margin;
      box.width = size[0] * this.zoom + 2 * margin;
      if (!flat) box.height = size[1] * this.zoom + 2 * margin;
    }
    const spacing = Math.sqrt(box.width * box.height) / points.length ** 0.3;
    this.radius = clamp(spacing / 26, 1.3, 0.5 * em);
    const pinned = (point) => point.map((value, axis) => clamp(value, -size[axis] / 2, size[axis] / 2));
    this.pixels = points.map((point) => this.place(pinned(point)));
    if (flat) this.pileUp();

    for (const rect of [byId("ground"), byId("clip").firstChild]) setAttributes(rect, box);
    for (const marker of document.querySelectorAll("defs path")) {
      marker.setAttribute("transform", `scale(${this.radius})`);
    }
    this.marks.forEach((mark, i) => {
      const [x, y] = this.pixels[i];
      const isFar = pins && gapBetween(pinned(points[i]), points[i]) > 1;
      let radius = counts ? Math.max(1.3, radiusOfOne * this.zoom * Math.sqrt(counts[i])) : this.radius;
      if (isFar) radius = 0.25 * em;
      const scale = `translate(${x},${y})scale(${radius / this.radius})translate(${-x},${-y})`;
      setAttributes(mark, radius === this.radius ? { x, y } : { x, y, transform: scale });
      mark.toggleAttribute("data-pinned", isFar);
    });
    this.steps = [];
    this.drawAxes();
  }

  place([x, y]) {
    const { box, zoom } = this;
    return [box.x + box.width / 2 + x * zoom, box.height / 2 + y * zoom];
  }

  /** On a number line, points that would collide spread above and below it. */
  pileUp() {
    const { box, radius, em } = this;
    const counts = new Map();
    const levels = this.pixels.map(([x]) => {
      const bin = Math.round(x / (2 * radius));
      const rank = counts.get(bin) ?? 0;
      counts.set(bin, rank + 1);
      return Math.ceil(rank / 2) * (rank % 2 ? -1 : 1);
    });
    const highest = Math.max(1, ...levels.map(Math.abs));
    const pitch = Math.min(2.3 * radius, (0.3 * box.height) / highest);
    const line = 0.62 * box.height;
    this.pixels = this.pixels.map(([x], i) => [x, line + levels[i] * pitch]);
    this.centroidY = Math.max(1.2 * em, line - highest * pitch - 2.4 * em);
    this.stemLength = line + highest * pitch - this.centroidY;
    byId("number-line").setAttribute("d", `M${box.x},${line}h${box.width}`);
  }

  drawAxes() {
    const { box, em } = this;
    byId("axes").replaceChildren();
    this.lab.axes.forEach(({ name, ticks }, axis) => {
      const upright = axis === 1;
      const length = upright ? box.height : box.width;
      const widest = Math.max(...ticks.map(([, label]) => label.length));
      const gap = em * (upright ? 1.3 : 0.5 * widest + 0.6);
      let last = -Infinity;
      for (const [position, label] of ticks) {
        const at = this.place([position, position])[axis];
        const along = upright ? at : at - box.x;
        if (along < 0 || along > length || Math.abs(at - last) < gap) continue;
        last = at;
        const where = upright
          ? { x: box.x - 0.5 * em, y: at, class: "end" }
          : { x: at, y: box.height + 0.85 * em };
        const d = upright ? `M${box.x},${at}h-4` : `M${at},${box.height}v4`;
        byId("axes").append(svg("path", { d }), svg("text", where, label));
      }
      const most = Math.floor(length / (0.5 * em));
      const transform = upright
        ? `translate(${box.x - this.axisWidth + 0.5 * em},${length / 2})rotate(-90)`
        : `translate(${box.x + length / 2},${box.height + this.axisHeight - 0.5 * em})`;
      const shown = name.length > most ? `${name.slice(0, most - 1)}…` : name;
      byId("axes").append(svg("text", { transform }, shown));
    });
  }

  /** `history` is the run's steps up to the one to show; `from` is a step to glide from. */
  show(history, from, milliseconds) {
    const step = history.at(-1);
    this.stop();
    this.drawPoints(labelsAfter(history, this.pixels.length));
    // Borders follow only at the next assignment, so a point is in the cell of its own colour.
    this.drawCells(history.findLast((each) => each.cells)?.cells ?? [], milliseconds);
    const rows = step.rows ?? [];
    const switched = rows.filter((_, i) => i % Math.ceil(rows.length / MOST_FLASHES) === 0);
    const rings = switched.map((row) => ring(this.pixels[row], this.radius * 1.6 + 2));
    byId("flashes").setAttribute("d", rings.join(""));
    const before = this.steps;
    this.steps = this.badgeStepsFor(step.centroids);
    this.nameClusters(step);
    this.stop = tween(from ? milliseconds : 0, (progress) => {
      const positions = step.centroids.map((end, j) =>
        end.map((value, axis) => value + ((from ?? step).centroids[j][axis] - value) * (1 - progress)),
      );
      const steps = this.steps.map((end, j) => end?.map((to, axis) => to + ((before[j] ?? end)[axis] - to) * (1 - progress)));
      this.drawCentroids(positions, steps, history.slice(0, -1));
      this.drawSpokes(step.phase === "update" ? positions : []);
    });
  }

  drawPoints(labels) {
    labels.forEach((label, i) => {
      if (label === this.labels[i]) return;
      const href = `#marker-${Math.max(label, 0)}`;
      setAttributes(this.marks[i], { href, class: label < 0 ? "" : `cluster-${label}` });
    });
    this.labels = labels;
  }

  /** New cells fade in over the old. */
  drawCells(cells, milliseconds) {
    const fades = milliseconds && cells.length && cells !== this.cells;
    const old = fades ? [...byId("cells").children].slice(-1) : [];
    const polygons = cells.map((corners, j) =>
      svg("polygon", { class: `cluster-${j}`, points: corners.map((c) => this.place(c)).join(" ") }),
    );
    const layer = svg("g", {}, ...polygons);
    byId("cells").replaceChildren(...old, layer);
    if (fades) {
      layer.animate({ opacity: [0, 1] }, 0.6 * milliseconds).onfinish = () => old[0]?.remove();
    }
    this.cells = cells;
  }

  /** A centroid beyond the stage is drawn at its edge. On a number line, all are above the points. */
  centroidPixel(position) {
    const { box, em } = this;
    const [x, y] = this.place(position);
    const down = this.lab.flat ? this.centroidY : clamp(y, em, box.height - em);
    return [clamp(x, box.x + em, box.x + box.width - em), down];
  }

  get points() {
    return this.pixels.map((pixel, i) => ({ pixel, label: this.labels[i], count: this.lab.counts?.[i] ?? 1 }));
  }

  badgeStepsFor(positions) {
    const centres = positions.map((position) => this.centroidPixel(position));
    return badgeSteps(centres, this.points, BADGE * this.em + 3, this.box);
  }

  nameClusters({ names = [], centroids }) {
    const marks = centroids.map((position, j) => {
      const centre = this.centroidPixel(position);
      const anchor = centre.map((value, axis) => value + (this.steps[j]?.[axis] ?? 0));
      return { centre, anchor, radius: this.steps[j] ? BADGE * this.em + 3 : 8 };
    });
    drawNames(names, marks, this.points, this.box, this.em);
  }

  /** A badge that is led aside, or has no room, leaves a cross on its centroid. */
  drawCentroids(positions, steps, earlier) {
    const r = BADGE * this.em;
    const trails = [];
    const badges = positions.map((position, j) => {
      const pixel = this.centroidPixel(position);
      trails.push(polyline([...earlier.map((step) => this.centroidPixel(step.centroids[j])), pixel]));
      const beyond = position.some((value, axis) => Math.abs(value) > this.lab.size[axis] / 2 + 2);
      const [across, down] = steps[j] ?? [0, 0];
      const cross = "M-5,0h10M0,-5v10";
      const mark = [
        svg("line", { class: "leader", x2: across, y2: down }),
        svg("path", { class: "cross rim", d: cross }),
        svg("path", { class: "cross", d: cross }),
      ];
      const badge = svg(
        "g",
        { class: "badge", transform: `translate(${across},${down})` },
        svg("circle", { class: "rim", r: r + 3 }),
        svg("circle", { r }),
        svg("text", {}, whole(j + 1)),
      );
      return svg(
        "g",
        { class: `cluster-${j}${beyond ? " beyond" : ""}`, transform: `translate(${pixel})` },
        svg("line", { y2: this.lab.flat && !beyond ? this.stemLength : 0 }),
        ...mark,
        ...(steps[j] ? [badge] : []),
      );
    });
    byId("centroids").replaceChildren(...badges);
    byId("trails").setAttribute("d", trails.join(""));
  }

  drawSpokes(positions) {
    const fans = positions.map((position, j) => {
      const [x, y] = this.place(position);
      const own = this.lab.spokes.filter((row) => this.labels[row] === j);
      const ends = (pixel) => [pixel, [x, this.lab.flat ? pixel[1] : y]];
      const d = own.map((row) => polyline(ends(this.pixels[row]))).join("");
      return svg("path", { class: `cluster-${j}`, d });
    });
    byId("spokes").replaceChildren(...fans);
  }
}
