// Inertia so far: a hollow mark after each assignment, a solid one after each update.

const FEWEST_ROUNDS = 6;
const MOST_EARLIER = 4; // half-steps

/** Where the student moved some of a run's centroids, the steps that led there. */
function stepsBefore(run) {
  const origin = run.own?.origin;
  if (origin?.run.k !== run.k || changedNumbers(run).length === run.k) return [];
  return origin.run.steps.slice(0, origin.index + 1).filter((step) => step.round).slice(-MOST_EARLIER);
}

function drawCurve(run, index) {
  const curve = byId("curve");
  const { width, height } = curve.getBoundingClientRect();
  const em = emOf(curve);
  const earlier = stepsBefore(run);
  const steps = [...earlier, ...run.steps.slice(0, index + 1).filter((step) => step.round)];
  // The axis grows with the run, so that it does not give away where the run will end.
  const rounds = Math.max(FEWEST_ROUNDS, run.steps[index].round);
  const pitch = width / (2 * rounds + earlier.length);
  const floor = height - 1.3 * em;
  const top = Math.max(...steps.map((step) => step.inertia)) || 1;
  const pixels = steps.map((step, i) => [pitch * (i + 0.5), floor - (step.inertia / top) * (floor - 6)]);
  const own = pixels.slice(earlier.length);
  const feet = own.length ? [own.at(-1), own[0]].map(([x]) => [x, floor]) : [];
  const r = Math.min(0.25 * em, pitch / 2 - 1.5);
  const marks = own.map(([cx, cy], i) => svg("circle", { cx, cy, r, class: steps[earlier.length + i].phase }));
  const every = [1, 2, 5, 10, 20, 50, 100, 500].find((n) => 2 * pitch * n > 2 * em) ?? 1000;
  const numbers = Array.from({ length: Math.floor(rounds / every) }, (_, i) => (i + 1) * every);
  curve.replaceChildren(
    svg("path", { class: "floor", d: `M0,${floor}h${width}` }),
    svg("path", { class: "area", d: polyline([...own, ...feet]) }),
    svg("path", { class: "earlier", d: polyline(pixels.slice(0, earlier.length + 1)) }),
    svg("path", { class: "line", d: polyline(own) }),
    ...(r > 1.5 ? marks : []),
    ...numbers.map((n) => svg("text", { x: pitch * (earlier.length + 2 * n - 1), y: height - 0.5 * em }, whole(n))),
  );
}
