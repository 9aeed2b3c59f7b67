"""Centroids while they are being drawn, before they have numbers."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.crowding import Arrangement
from kmeans_scenes.parts.motion import animation

_SMALL = 0.7  # of a badge's size


def keep_on_their_points(centroids: Centroids, positions: Floats) -> Arrangement:
    """A badge without a number would look like a point if it were led aside, so it shrinks instead.

    Returns the usual arrangement, for `spread_out`.
    """
    centroids.cut_to(positions)
    usual = centroids.arrangement
    # All shrink alike, because sizes mean chances here.
    in_the_way = usual.offsets.any() or (usual.sizes < 1).any()
    sizes = np.full(len(positions), _SMALL if in_the_way else 1.0)
    centroids.pose(positions, Arrangement(np.zeros_like(usual.offsets), sizes))
    return usual


@animation(0.5)
def spread_out(centroids: Centroids, usual: Arrangement) -> Update:
    start = centroids.arrangement
    return lambda progress: centroids.pose(centroids.positions, start.towards(usual, progress))
