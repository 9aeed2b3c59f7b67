// The points. They are stamped on a canvas, because thousands of elements cannot follow a drag.

const TILE = 24; // pixels. Only the tiles in which a point has changed cluster are stamped again.

class Marks {
  stamps = new Map();
  tiles = new Map();
  numbers = [];

  /** All lengths here are in the device's pixels. */
  constructor(frame) {
    const ratio = devicePixelRatio;
    const [width, height] = [frame.width, frame.height].map((side) => Math.max(1, Math.round(side * ratio)));
    for (const id of ["points", "former-points"]) Object.assign(byId(id), { width, height });
    this.side = Math.round(TILE * ratio);
    this.marks = frame.marks.map(({ pixel, radius, isPinned }, i) => {
      const half = Math.ceil(1.8 * radius * ratio);
      const [x, y] = pixel.map((value) => Math.round(value * ratio) - half);
      const tiles = this.tilesUnder(x, y, 2 * half);
      for (const tile of tiles) tile.members.push(i);
      return { x, y, half, tiles, radius: radius * ratio, isPinned };
    });
  }

  tilesUnder(left, top, size) {
    const { side, tiles } = this;
    const found = [];
    for (let x = Math.floor(left / side) * side; x < left + size; x += side) {
      for (let y = Math.floor(top / side) * side; y < top + size; y += side) {
        if (!tiles.has(`${x},${y}`)) tiles.set(`${x},${y}`, { x, y, members: [] });
        found.push(tiles.get(`${x},${y}`));
      }
    }
    return found;
  }

  /** `numbers` has each mark's cluster as it is numbered on screen, or -1. Old colours fade out. */
  draw(numbers, milliseconds) {
    const stale = new Set(this.marks.filter((_, i) => numbers[i] !== this.numbers[i]).flatMap(({ tiles }) => tiles));
    this.numbers = numbers;
    fadeOutPoints(stale.size ? milliseconds : 0);
    const context = byId("points").getContext("2d");
    for (const { x, y, members } of stale) {
      context.save();
      context.beginPath();
      context.rect(x, y, this.side, this.side);
      context.clip();
      context.clearRect(x, y, this.side, this.side);
      for (const i of members) context.drawImage(this.stamp(this.marks[i], numbers[i]), this.marks[i].x, this.marks[i].y);
      context.restore();
    }
  }

  stamp(mark, number) {
    const size = mark.isPinned ? -mark.radius : mark.radius;
    if (!this.stamps.has(size)) this.stamps.set(size, []);
    return (this.stamps.get(size)[number + 1] ??= newStamp(mark, number));
  }
}

function fadeOutPoints(milliseconds) {
  const former = byId("former-points");
  for (const fade of former.getAnimations()) fade.cancel();
  if (!milliseconds) return;
  const context = former.getContext("2d");
  context.clearRect(0, 0, former.width, former.height);
  context.drawImage(byId("points"), 0, 0);
  former.animate({ opacity: [1, 0] }, 0.55 * milliseconds);
}

function newStamp({ radius, half, isPinned }, number) {
  const image = html("canvas", { width: 2 * half, height: 2 * half });
  const context = image.getContext("2d");
  const colour = lab.colours[number + 1];
  Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: 0.4, lineJoin: "round" });
  context.setTransform(radius, 0, 0, radius, half, half);
  context[isPinned ? "stroke" : "fill"](new Path2D(lab.markers[Math.max(number, 0)]));
  return image;
}
