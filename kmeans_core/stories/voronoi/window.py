"""The part of the plane that the clip is about."""

import numpy as np

from kmeans_core.arrays import Floats, Ints

_NEAR = 0.1  # A centroid so far from the bulk, in lengths of its longer side, is worth the room.


def sites_in_sight(bulk: Floats, sites: Floats) -> Ints:
    """Which of (k, 2) sites lie in or near the box. A border takes two, however far they are."""
    beyond = np.maximum(bulk[0] - sites, sites - bulk[1]).max(1)
    limit = max(_NEAR * np.ptp(bulk, axis=0).max(), np.sort(beyond)[1])
    return np.flatnonzero(beyond <= limit)


def box_around(*points: Floats) -> Floats:
    """(2, d) the lowest and the highest coordinates."""
    together = np.vstack(points)
    return np.array([together.min(0), together.max(0)])
