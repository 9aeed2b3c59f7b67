"""How the cells of (k, 2) sites touch one another."""

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.algorithm.distances import squared_distances, squared_lengths
from kmeans_core.arrays import Floats

_FAR = 1e4  # in spans of the sites: as good as the whole plane
_HAIR = 1e-9


def meeting_point(three: Floats) -> Floats | None:
    """Where the bisectors of three sites meet, or None if the sites are in a row."""
    steps = three[1:] - three[0]
    lengths = squared_lengths(steps)
    if abs(np.linalg.det(steps)) <= _HAIR * np.sqrt(lengths).prod():
        return None
    return np.asarray(three[0] + np.linalg.solve(steps, lengths / 2))


def neighbours(sites: Floats, j: int) -> list[int]:
    """The sites whose cells share a side with that of site j, nearest first."""
    around = (sites - sites[j]) / np.ptp(sites, axis=0).max()
    corners = voronoi.box_corners((-_FAR, -_FAR, _FAR, _FAR))
    for other in around:
        corners = voronoi.nearer_part(corners, around[j], other)
    lengths = squared_lengths(around)
    found = []
    for i in np.argsort(lengths, kind="stable").tolist():
        on_bisector = np.abs(corners @ around[i] - lengths[i] / 2) < _HAIR * np.sqrt(lengths[i])
        if on_bisector.any() and np.ptp(corners[on_bisector], axis=0).max() > _HAIR:
            found.append(i)
    return found


def facing_pairs(sites: Floats) -> dict[tuple[int, int], float]:
    """Pairs whose midpoint is on their border, with how much farther from it the next site is."""
    firsts, seconds = np.triu_indices(len(sites), 1)
    distances = np.sqrt(squared_distances((sites[firsts] + sites[seconds]) / 2, sites))
    pairs = np.arange(len(firsts))
    own = distances[pairs, firsts]
    distances[pairs, firsts] = distances[pairs, seconds] = np.inf
    leads = distances.min(1) - own
    return {(int(firsts[p]), int(seconds[p])): float(leads[p]) for p in pairs[leads > 0]}
