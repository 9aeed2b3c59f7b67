// Lloyd's loop, as kmeans_core/algorithm/lloyd.py has it, down to ties and empty clusters.
// Points and centroids are arrays of coordinates. There must be at least k distinct points.

function squaredDistance(a, b) {
  let sum = 0;
  for (let axis = 0; axis < a.length; axis++) sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
  return sum;
}

const inertiaOf = (points, centroids, labels) =>
  points.reduce((sum, point, i) => sum + squaredDistance(point, centroids[labels[i]]), 0);

/** A point leaves its cluster only for a strictly nearer one. Other ties go to the first. */
function assign(points, centroids, labels = new Int8Array(points.length)) {
  return labels.map((label, i) => {
    let least = squaredDistance(points[i], centroids[label]);
    for (let j = 0; j < centroids.length; j++) {
      const distance = squaredDistance(points[i], centroids[j]);
      if (distance < least) [least, label] = [distance, j];
    }
    return label;
  });
}

/** Each empty cluster takes the farthest point and its copies, unless that would empty another. */
function rescue(points, centroids, assigned) {
  const empties = [...centroids.keys()].filter((j) => !assigned.includes(j));
  if (!empties.length) return assigned;
  const labels = assigned.slice();
  const costs = points.map((point, i) => squaredDistance(point, centroids[assigned[i]]));
  const same = (a, b) => points[a].every((value, axis) => value === points[b][axis]);
  for (const empty of empties) {
    const canGive = centroids.map((_, j) => {
      const first = labels.indexOf(j);
      return labels.some((label, i) => label === j && !same(i, first));
    });
    const offers = costs.map((cost, i) => (canGive[labels[i]] ? cost : -1));
    const farthest = offers.reduce((far, cost, i) => (cost > offers[far] ? i : far), 0);
    const donor = labels[farthest];
    labels.forEach((label, i) => label === donor && same(i, farthest) && (labels[i] = empty));
  }
  return labels;
}

/** Sums are taken from a middling value, so that they stay exact far from zero. */
function means(points, labels, k) {
  const spaced = points.filter((_, i) => i % Math.max(1, points.length >> 6) === 0);
  const middling = (axis) => Float64Array.from(spaced, (point) => point[axis]).sort()[spaced.length >> 1];
  const origin = points[0].map((_, axis) => middling(axis));
  return Array.from({ length: k }, (_, j) => {
    const members = points.filter((_, i) => labels[i] === j);
    return origin.map((zero, axis) => {
      const mean = members.reduce((sum, point) => sum + (point[axis] - zero), 0) / members.length;
      // The mean of one point, or of its copies, is that point, whatever the rounding made of it.
      const value = members.at(-1)[axis];
      const rounding = Number.EPSILON * members.length * Math.abs(value - zero);
      return Math.abs(mean - (value - zero)) <= rounding ? value : mean + zero;
    });
  });
}

/** The state after each assignment and each update, until a round in which no point switches. */
function* halfSteps(points, centroids, assigned = assign(points, centroids)) {
  for (let round = 1, switched = points.length; ; round++) {
    yield { phase: "assign", round, switched, centroids, labels: assigned };
    const labels = rescue(points, centroids, assigned);
    centroids = means(points, labels, centroids.length);
    yield { phase: "update", round, switched, centroids, labels, rescued: labels !== assigned };
    if (!switched) return;
    assigned = assign(points, centroids, labels);
    switched = assigned.filter((label, i) => label !== labels[i]).length;
  }
}
