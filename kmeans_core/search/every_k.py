"""A low inertia for every k up to a limit, for the price of a few runs each."""

import numpy as np

from kmeans_core.algorithm.distances import Cloud, costs, squared_distances
from kmeans_core.algorithm.lloyd import Ending, ending
from kmeans_core.algorithm.seeding import draw_start, start_of
from kmeans_core.arrays import Floats

_SEEDS = 3
_CANDIDATES = 24  # for one more centroid


def lowest_inertias(points: Floats, most: int, known: Floats) -> dict[int, float]:
    """For k from 1 to `most`, which is no more than the distinct points. `known` is a good answer.

    Each k also tries its neighbours' answers with one centroid more or less, which finds low
    inertias that take dozens of fresh starts.
    """
    cloud = Cloud(points)
    best: dict[int, Ending] = {}

    def attempt(start: Floats) -> None:
        found, k = ending(cloud, start), len(start)
        if k not in best or found.inertia < best[k].inertia:
            best[k] = found

    attempt(known)
    for k in range(1, most + 1):
        for seed in range(_SEEDS):
            draws = draw_start(cloud, k, "k-means++", np.random.RandomState(seed))
            attempt(start_of(points, draws))
        if k > 1:
            attempt(_with_one_more(cloud, best[k - 1].centroids))
    for k in range(most, 2, -1):
        attempt(_with_one_less(points, best[k].centroids))
    return {k: best[k].inertia for k in sorted(best)}


def _with_one_more(cloud: Cloud, centroids: Floats) -> Floats:
    """Adds the point that lowers the inertia most, among some that are spaced evenly by cost."""
    point_costs = costs(cloud.points, centroids, cloud.nearest(centroids))
    running = point_costs.cumsum()
    shares = (np.arange(_CANDIDATES) + 0.5) / _CANDIDATES
    candidates = cloud.points[np.searchsorted(running, shares * running[-1])]
    chosen = cloud.lowered(point_costs, candidates).sum(1).argmin()
    return np.vstack([centroids, candidates[chosen]])


def _with_one_less(points: Floats, centroids: Floats) -> Floats:
    """Drops the centroid whose points lose least by going to their second nearest."""
    distances = squared_distances(points, centroids)
    nearest, second = np.sort(distances, axis=1)[:, :2].T
    losses = np.bincount(distances.argmin(1), second - nearest, len(centroids))
    return np.delete(centroids, losses.argmin(), axis=0)
