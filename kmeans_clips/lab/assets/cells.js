// The borders between clusters.

/** The corners of the part of the box that is nearest to each site. Of twins, the first has it. */
function cellsOf(sites, { x, width, height }) {
  const corners = [[x, 0], [x + width, 0], [x + width, height], [x, height]];
  return sites.map((site, j) => {
    if (sites.slice(0, j).some((other) => !gapBetween(site, other))) return [];
    return sites.reduce((cell, other) => partNearer(cell, site, other), corners);
  });
}

function partNearer(polygon, site, other) {
  const beyond = (corner) => total(corner.map((value, i) => (value - (site[i] + other[i]) / 2) * (other[i] - site[i])));
  return polygon.flatMap((corner, i) => {
    const next = polygon[(i + 1) % polygon.length];
    const [from, to] = [beyond(corner), beyond(next)];
    const kept = from <= 0 ? [corner] : [];
    if (from <= 0 === to <= 0) return kept;
    return [...kept, corner.map((value, axis) => value + ((next[axis] - value) * from) / (from - to))];
  });
}

/** New cells fade in over the old. */
function drawCells(frame, centroids, numbers, milliseconds) {
  const old = milliseconds && centroids.length ? [...byId("cells").children].slice(-1) : [];
  const cells = cellsOf(centroids.map((centroid) => frame.pixelOf(centroid)), frame.box);
  const polygons = cells.map((cell, j) => svg("polygon", { class: `cluster-${numbers[j]}`, points: cell.join(" ") }));
  const layer = svg("g", {}, ...polygons);
  byId("cells").replaceChildren(...old, layer);
  if (old.length) layer.animate({ opacity: [0, 1] }, 0.6 * milliseconds).onfinish = () => old[0].remove();
}
