"""Whether clusters are groups that stand apart, or only slices of one cloud."""

import numpy as np

from kmeans_core.algorithm.distances import Cloud, squared_distances
from kmeans_core.algorithm.lloyd import ending
from kmeans_core.algorithm.seeding import draw_start, start_of
from kmeans_core.algorithm.silhouette import Silhouette
from kmeans_core.arrays import Floats, Ints

# The two halves of a bell curve have a separation of 2.6, and those of an even spread 3.5.
ONE_CLOUD, APART, FAR_APART = 3.7, 4.0, 6.9
_CLOUDS, _CLOUD_ROWS, _STARTS = 20, 200, 6


def separation(first: Floats, second: Floats) -> float:
    """The distance between two sets' means, over their average spread along that line."""
    step = first.mean(0) - second.mean(0)
    spread = ((first - first[0]) @ step).std() + ((second - second[0]) @ step).std()
    if not spread:
        return np.inf if step.any() else 0.0
    return float(2 * (step @ step) / spread)


def unrounded(points: Floats) -> Floats:
    """With tied values spread over their step: the gaps of a 1 to 5 scale part no groups."""
    spread, generator = points.copy(), np.random.RandomState(0)
    for column in spread.T:
        levels = np.unique(column)
        if 3 <= len(levels) <= len(column) / 2:
            column += np.diff(levels).min() * generator.uniform(-0.5, 0.5, len(column))
    return spread


def typical_separation(points: Floats, labels: Ints) -> float:
    """The median, over the clusters, of the separation from the one that is least apart."""
    members = [points[labels == j] for j in np.unique(labels)]
    least = [min(separation(a, b) for b in members if b is not a) for a in members]
    return float(np.quantile(least, 0.5, method="lower"))


def silhouette_without_groups(points: Floats, k: int) -> Floats:
    """The mean silhouettes that k clusters get in even clouds with the points' proportions."""
    spreads = np.sqrt(np.linalg.eigvalsh(np.atleast_2d(np.cov(points.T))).clip(0))
    spreads = (spreads / spreads.max())[-len(points) :]
    scores = []
    for seed in range(_CLOUDS):
        generator = np.random.RandomState(seed)
        even = generator.uniform(size=(min(len(points), _CLOUD_ROWS), len(spreads))) * spreads
        cloud = Cloud(even)
        starts = (
            start_of(even, draw_start(cloud, k, "k-means++", generator)) for _ in range(_STARTS)
        )
        best = min((ending(cloud, start) for start in starts), key=lambda each: each.inertia)
        distances = np.sqrt(squared_distances(even, even))
        scores.append(Silhouette.of(distances, cloud.nearest(best.centroids)).scores.mean())
    return np.array(scores)
