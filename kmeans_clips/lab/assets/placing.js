// Which centroid a place in the picture stands for.

const PIN_REACH = 8; // pixels

function leastBy(items, cost) {
  const costs = items.map(cost);
  return items[costs.reduce((least, each, i) => (each < costs[least] ? i : least), 0)];
}

/**
 * A pixel of a PCA view says nothing of the other directions, so there the centroid goes on the
 * nearest point. On a pinned mark, it goes where that far point really is.
 */
function centroidAt(frame, wanted) {
  const pixel = frame.within(wanted);
  const gapTo = (mark) => (isLine ? Math.abs(mark.pixel[0] - pixel[0]) : gapBetween(mark.pixel, pixel));
  const targets = isProjection ? frame.marks : frame.marks.filter((mark) => mark.isPinned && gapTo(mark) < PIN_REACH);
  return targets.length ? [...points[leastBy(targets, gapTo).row]] : frame.pointAt(pixel);
}

/** Where an arrow key takes a centroid, or null if there is nowhere to go. */
function nudged(frame, centroid, direction, isFine) {
  if (isLine && !direction[0]) return null;
  const from = frame.centroidPixel(centroid);
  const stride = isFine ? 2 : Math.max(1.5 * PIN_REACH, frame.box.width / 40);
  const wanted = from.map((value, axis) => value + stride * direction[axis]);
  if (!isProjection) return isFine ? frame.pointAt(frame.within(wanted)) : centroidAt(frame, wanted);
  const isAhead = ({ pixel }) => total(pixel.map((value, axis) => (value - from[axis]) * direction[axis])) > 0.01;
  const next = leastBy(frame.marks.filter(isAhead), ({ pixel }) => gapBetween(pixel, wanted));
  return next ? [...points[next.row]] : null;
}

/** For a centroid that is added without a place: the middle, and then the point least served. */
function spareCentroid(frame, centroids) {
  if (!centroids.length) return centroidAt(frame, frame.pixelInView(picture.centre));
  const gapTo = ({ row }) => Math.min(...centroids.map((centroid) => squaredDistance(points[row], centroid)));
  return [...points[leastBy(frame.marks, (mark) => (mark.isPinned ? 0 : -gapTo(mark))).row]];
}
