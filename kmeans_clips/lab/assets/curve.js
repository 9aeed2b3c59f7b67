// Inertia so far: a hollow mark after each assignment, a solid one after each update.

const FEWEST_ROUNDS = 6;

function drawCurve(history) {
  const curve = byId("curve");
  const { width, height } = curve.getBoundingClientRect();
  const em = emOf(curve);
  const steps = history.slice(1);
  // The axis grows with the run, so that it does not give away where the run will end.
  const rounds = Math.max(FEWEST_ROUNDS, Math.ceil(steps.length / 2));
  const pitch = width / (2 * rounds);
  const floor = height - 1.3 * em;
  const pixels = steps.map((step, i) => [pitch * (i + 0.5), floor - step.height * (floor - 6)]);
  const feet = pixels.length ? [pixels.at(-1), pixels[0]].map(([x]) => [x, floor]) : [];
  const r = Math.min(0.25 * em, pitch / 2 - 1.5);
  const marks = pixels.map(([cx, cy], i) => svg("circle", { cx, cy, r, class: steps[i].phase }));
  const every = [1, 2, 5, 10, 20, 50, 100, 500].find((n) => 2 * pitch * n > 2 * em) ?? 1000;
  const numbers = Array.from({ length: Math.floor(rounds / every) }, (_, i) => (i + 1) * every);
  curve.replaceChildren(
    svg("path", { class: "floor", d: `M0,${floor}h${width}` }),
    svg("path", { class: "area", d: polyline([...pixels, ...feet]) }),
    svg("path", { class: "line", d: polyline(pixels) }),
    ...(r > 1.5 ? marks : []),
    ...numbers.map((n) => svg("text", { x: pitch * (2 * n - 1), y: height - 0.5 * em }, whole(n))),
  );
}
