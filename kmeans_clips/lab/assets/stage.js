// Draws one step of a run: the points, cells and centroids.

const MOST_FLASHES = 200;
const BADGE = 0.78; // its radius in ems, where there is room
const SMALLEST_BADGE = 7.5; // pixels

class Stage {
  stop = () => {};
  asides = new Map(); // for each centroid's number, the step from it to its badge

  /** `onDraw` gets the `number`, `centre` and `aside` of each centroid, whenever they are drawn. */
  constructor(onDraw) {
    this.onDraw = onDraw;
    this.fit();
  }

  fit() {
    this.frame = new Frame();
    this.marks = new Marks(this.frame);
    drawGround(this.frame);
  }

  /** Glides there `from` another step. While a centroid `isHeld`, badges keep their sides. */
  show(run, index, { from, milliseconds = 0, isHeld = false }) {
    const { frame } = this;
    const step = run.steps[index];
    this.stop();
    this.run = run;
    this.labels = frame.marks.map(({ row }) => step.labels[row]);
    this.marks.draw(this.labels.map((label) => run.numbers[label] ?? -1), milliseconds);
    // Borders follow only at the next assignment, so a point is in the cell of its own colour.
    const assignment = step.phase === "update" ? run.steps[index - 1] : step;
    const hasBorders = !isProjection && step.phase !== "start";
    drawCells(frame, hasBorders ? assignment.centroids : [], run.numbers, milliseconds);
    this.drawFlashes(step, run.steps[index - 1]);

    const before = from || isHeld ? this.asides : new Map();
    if (isHeld) drawNames([], [], [], frame.box, frame.em);
    else this.placeLabels(step);
    const trails = run.numbers.map((_, j) => run.steps.slice(0, index).map((each) => frame.centroidPixel(each.centroids[j])));
    this.stop = tween(milliseconds, (progress) => {
      const towards = (end, start = end) => end.map((value, i) => value + (start[i] - value) * (1 - progress));
      const centroids = step.centroids.map((end, j) => towards(end, from?.centroids[j]));
      const badges = run.numbers.map((number, j) => ({
        number,
        centre: frame.centroidPixel(centroids[j]),
        isBeyond: frame.isBeyond(centroids[j]),
        aside: this.asides.get(number) && towards(this.asides.get(number), before.get(number) ?? undefined),
      }));
      byId("centroids").replaceChildren(...badges.map((badge) => this.centroidMark(badge)));
      byId("trails").setAttribute("d", trails.map((trail, j) => polyline([...trail, badges[j].centre])).join(""));
      this.drawSpokes(step.phase === "update" ? centroids : []);
      this.onDraw(badges);
    });
  }

  /** Rings some of the points that have just changed cluster. */
  drawFlashes(step, before) {
    const { marks, radius } = this.frame;
    const switched = before?.round ? marks.filter(({ row }) => step.labels[row] !== before.labels[row]) : [];
    const some = switched.filter((_, i) => i % Math.ceil(switched.length / MOST_FLASHES) === 0);
    byId("flashes").setAttribute("d", some.map(({ pixel }) => ring(pixel, radius * 1.6 + 2)).join(""));
  }

  /** Many centroids in a small picture get smaller badges. */
  get badgeRadius() {
    const { zoom, em } = this.frame;
    const roomForEach = (Math.max(...picture.size) * zoom) / Math.sqrt(this.run.k);
    return clamp(roomForEach / 9, SMALLEST_BADGE, BADGE * em);
  }

  /** Finds room for the badges, and writes the lecturer's names by them. */
  placeLabels({ phase, centroids, labels, names = [] }) {
    const { frame, run } = this;
    // Before there are clusters, a badge must not hide the one that it is about to get.
    if (phase === "start" && run.k) labels = assign(points, centroids);
    const seen = frame.marks.map(({ row, pixel, count }) => ({ pixel, count, label: labels[row] }));
    const centres = centroids.map((centroid) => frame.centroidPixel(centroid));
    const radius = 1.2 * this.badgeRadius;
    const asides = badgeSteps(centres, seen, radius, frame.box);
    this.asides = new Map(run.numbers.map((number, j) => [number, asides[j]]));
    const marks = centres.map((centre, j) => ({
      centre,
      number: run.numbers[j],
      anchor: centre.map((value, axis) => value + (asides[j]?.[axis] ?? 0)),
      radius: asides[j] ? radius : 8,
    }));
    drawNames(names, marks, seen, frame.box, frame.em);
  }

  /** A badge that is led aside, or has no room, leaves a cross on its centroid. */
  centroidMark({ number, centre, aside, isBeyond }) {
    const r = this.badgeRadius;
    const [across, down] = aside ?? [0, 0];
    const arm = 0.42 * r;
    const cross = `M${-arm},0H${arm}M0,${-arm}V${arm}`;
    const badge = svg(
      "g",
      { class: "badge", transform: `translate(${across},${down})` },
      svg("circle", { class: "rim", r: 1.2 * r }),
      svg("circle", { r, "stroke-width": r / 6 }),
      svg("text", { style: `font-size:${(number < 9 ? 1.3 : 1.2) * r}px` }, whole(number + 1)),
    );
    return svg(
      "g",
      { class: `cluster-${number}${isBeyond ? " beyond" : ""}`, transform: `translate(${centre})` },
      svg("line", { y2: isLine && !isBeyond ? this.frame.stemLength : 0 }),
      svg("line", { class: "leader", x2: across, y2: down }),
      svg("path", { class: "cross rim", d: cross }),
      svg("path", { class: "cross", d: cross }),
      ...(aside ? [badge] : []),
    );
  }

  drawSpokes(centroids) {
    const fans = centroids.map((centroid, j) => {
      const [x, y] = this.frame.pixelOf(centroid);
      const own = picture.spokes.filter((i) => this.labels[i] === j).map((i) => this.frame.marks[i].pixel);
      const d = own.map((pixel) => polyline([pixel, [x, isLine ? pixel[1] : y]])).join("");
      return svg("path", { class: `cluster-${this.run.numbers[j]}`, d });
    });
    byId("spokes").replaceChildren(...fans);
  }
}
