"""Why a trap is a trap: from close by, the loop runs back into it."""

import numpy as np

from kmeans_core.algorithm.distances import squared_distances, squared_lengths
from kmeans_core.algorithm.lloyd import lloyd
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats
from kmeans_core.search.survey import reaches

_SIZES = (0.3, 0.2, 0.12)  # of the way to the nearest other centroid
_MOST_ROUNDS = 40


def find_nudge(points: Floats, settled: Trace) -> Trace | None:
    """A run from shaken centroids that starts higher and ends within 1% of the same inertia."""
    centroids = settled.centroids
    gaps = np.sort(squared_distances(centroids, centroids), axis=1)[:, 1]
    directions = np.random.RandomState(0).normal(size=centroids.shape)
    steps = directions * np.sqrt(gaps / squared_lengths(directions))[:, None]
    for size in _SIZES:
        run = lloyd(points, centroids + size * steps, _MOST_ROUNDS)
        low, high = sorted((run.inertia, settled.inertia))
        if run.converged and run.half_steps[0] > high and reaches(high, low):
            return run
    return None
