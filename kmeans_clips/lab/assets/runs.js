// A run from one start. Its steps are worked out when they are first asked for.

class Run {
  /**
   * `numbers` are those of the `centroids` on screen, which stay when another is removed.
   * `prepared` is an entry of `lab.starts`. A student's start has `own` instead, with its `serial`
   * number, the numbers of the centroids `placed` by hand, and the `origin` that it was made from.
   */
  constructor(centroids, numbers, { prepared, own }) {
    Object.assign(this, { centroids, numbers, prepared, own, k: centroids.length });
    this.isEstimate = isSample && !prepared?.recorded;
    this.coming = prepared?.recorded ? recordedSteps(centroids, prepared) : liveSteps(centroids, prepared?.ties);
    // The student sees the first assignment while placing, so such a run opens on it.
    const unassigned = { phase: "start", round: 0, centroids, labels: new Int8Array(points.length).fill(-1) };
    this.steps = [own && this.k ? this.coming.next().value : unassigned];
  }

  /** The index, or that of the last step if there are not so many. */
  reach(index) {
    while (this.k && this.steps.length <= index && !this.steps.at(-1).isLast) {
      this.steps.push(this.coming.next().value);
    }
    return clamp(index, 0, this.steps.length - 1);
  }

  get end() {
    return this.steps[this.reach(Infinity)];
  }
}

function* liveSteps(centroids, ties = []) {
  const k = centroids.length;
  const first = assign(points, centroids);
  for (const [row, label] of ties) first[row] = label;
  for (const step of halfSteps(points, centroids, first)) {
    const isSettled = step.phase === "update" && !step.switched;
    yield {
      ...step,
      isSettled,
      isLast: isSettled || (step.phase === "update" && step.round === lab.mostRounds),
      inertia: scaledUp(inertiaOf(points, step.centroids, step.labels)),
      match: lab.truth && truthMatch(step.labels, lab.truth, k),
      names: isSettled && lab.naming ? clusterNames(step.labels, lab.naming, k) : [],
    };
  }
}

/** A prepared run on all rows of a large table. The sample only takes its colours from it. */
function* recordedSteps(centroids, { recorded, names }) {
  let labels;
  for (const [i, each] of recorded.entries()) {
    labels = assign(points, centroids, labels);
    const shared = { round: i + 1, switched: each.switched, labels };
    yield { ...shared, ...each.assign, phase: "assign", centroids };
    centroids = unpacked(each.centroids);
    const isSettled = !each.switched;
    const ending = { isSettled, isLast: i === recorded.length - 1, names: isSettled ? names : [] };
    yield { ...shared, ...each.update, ...ending, phase: "update", centroids, rescued: each.rescued };
  }
}

/** The numbers of the centroids that an own start does not share with its origin. */
function changedNumbers({ centroids, numbers, own: { origin } }) {
  const before = origin.run.steps[origin.index].centroids;
  return numbers.filter((_, j) => !before.includes(centroids[j]));
}
