// Where the centroids' numbered badges go, so that they hide neither a cluster nor each other.

const DIRECTIONS = Array.from({ length: 16 }, (_, i) => [
  Math.cos(((i + 10) * Math.PI) / 8),
  Math.sin(((i + 10) * Math.PI) / 8),
]);
const MOST_HIDDEN = 0.15; // of a cluster's points

function clusterSizes(points) {
  const sizes = new Map();
  for (const { label, count } of points) sizes.set(label, (sizes.get(label) ?? 0) + count);
  return sizes;
}

/** The largest share of any cluster that lies at pixels which something `covers`. */
function shareHidden(points, sizes, covers) {
  const shares = new Map();
  for (const { pixel, label, count } of points) {
    if (covers(pixel)) shares.set(label, (shares.get(label) ?? 0) + count / sizes.get(label));
  }
  return Math.max(0, ...shares.values());
}

/**
 * For each centroid, the step from it to its badge: [0, 0] where the badge can sit on it, and null
 * where there is no room for one at all. Sides are tried in one order, so that it keeps its side.
 * `points` have a `pixel`, a `label` and the `count` of rows that they stand for.
 */
function badgeSteps(centres, points, radius, box) {
  const sizes = clusterSizes(points);
  const hiddenBy = (pixel) => shareHidden(points, sizes, (other) => gapBetween(pixel, other) <= radius);
  const steps = centres.map((centre, j) => {
    const crowds = centres.some((other, i) => i !== j && gapBetween(centre, other) < 2 * radius);
    return crowds || hiddenBy(centre) > MOST_HIDDEN ? null : [0, 0];
  });
  const taken = centres.filter((_, j) => steps[j]);
  const isFree = ([x, y]) =>
    x === clamp(x, box.x + radius, box.x + box.width - radius) &&
    y === clamp(y, radius, box.height - radius) &&
    taken.every((other) => gapBetween([x, y], other) >= 2 * radius) &&
    centres.every((other) => gapBetween([x, y], other) >= 1.4 * radius) &&
    hiddenBy([x, y]) <= MOST_HIDDEN / 3;
  const around = [2.2, 3.2, 4.4, 6].flatMap((reach) =>
    DIRECTIONS.map((direction) => direction.map((part) => part * reach * radius)),
  );
  return steps.map((step, j) => {
    if (step) return step;
    const end = ([across, down]) => [centres[j][0] + across, centres[j][1] + down];
    const found = around.find((each) => isFree(end(each)));
    if (found) taken.push(end(found));
    return found ?? null;
  });
}
