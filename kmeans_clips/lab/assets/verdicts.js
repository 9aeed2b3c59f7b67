// How a run compares with the best found for its own k, on the same rows.

const ROUNDING = 1 + 1e-9;
const bests = new Map(Object.entries(lab.bests).map(([k, inertia]) => [Number(k), scaledUp(inertia)]));

const bestFor = (run) => (run.prepared?.recorded ? lab.best : bests.get(run.k));
const excess = (run) => run.end.inertia / bestFor(run) - 1;
const excessText = (run) => percent(excess(run), lab.trapped - 1);
const isBest = (run) => run.end.inertia <= bestFor(run) * ROUNDING;
const isNearBest = (run) => run.end.inertia <= bestFor(run) * lab.reaches;
const isTrapped = (run) => run.end.isSettled && !isBest(run) && run.end.inertia >= bestFor(run) * lab.trapped;

/** A run that the student has taken to its end may lower the best, for itself and all others. */
function countTowardsBest(run) {
  if (run.end.inertia * ROUNDING >= bestFor(run)) return;
  bests.set(run.k, run.end.inertia);
  run.setRecord = true;
}
