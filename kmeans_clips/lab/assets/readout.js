// The figures beside the picture.

const NO_FIGURE = "–";

function drawReadout(run, index) {
  const step = run.steps[index];
  const before = index ? run.steps[index - 1] : stepsBefore(run).at(-1);
  // A change from a figure of all rows to one of the sample would not be the move's doing.
  const comparable = before?.round && (index || run.isEstimate === run.own.origin.run.isEstimate);
  setText("heading", headingOf(run, step));
  setText("inertia", step.round ? figureOf(run, inertiaText(step.inertia)) : NO_FIGURE);
  setText("change", comparable ? changeText(before.inertia, step.inertia) : "");
  setText("k", say("kIs", { k: run.k }));
  setText("best-label", say("bestFound", { k: run.k || lab.k }));
  setText("best", run.k ? figureOf(run, inertiaText(bestFor(run))) : inertiaText(lab.best));
  const switched = run.isEstimate && step.switched ? figureOf(run, whole(scaledUp(step.switched))) : whole(step.switched);
  setText("switched", step.round > 1 ? switched : NO_FIGURE);
  if (lab.truth) setText("match", step.round ? figureOf(run, percent(step.match)) : NO_FIGURE);
  for (const phase of document.querySelectorAll("[data-phase]")) {
    phase.classList.toggle("lit", phase.dataset.phase === step.phase && !step.isLast);
  }
  drawCurve(run, index);
}
