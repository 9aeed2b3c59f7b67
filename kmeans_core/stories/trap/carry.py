"""Getting a run out of its trap by hand: one centroid is carried uphill, and then let go."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from kmeans_core.algorithm.distances import costs, nearest, squared_distances, squared_lengths
from kmeans_core.algorithm.lloyd import lloyd
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats, Ints, sample_rows
from kmeans_core.search.survey import SAMPLE_ROWS, reaches

_SHARES = np.linspace(0, 1, 101)
_VISIBLE_CLIMB = 1.0005


class Route:
    """One centroid goes straight to `target` while the rest stay, and points join the nearest.

    Methods take the share of the way that it has gone.
    """

    def __init__(self, points: Floats, centroids: Floats, cluster: int, target: Floats) -> None:
        self.cluster, self._centroids = cluster, centroids
        self._step = target - centroids[cluster]
        others = np.delete(np.arange(len(centroids)), cluster)
        self._rivals = others[nearest(points, centroids[others])]
        self._rival_costs = costs(points, centroids, self._rivals)
        offsets = points - centroids[cluster]
        self._first_costs, self._along = squared_lengths(offsets), offsets @ self._step

    def centroids(self, share: float) -> Floats:
        moved = self._centroids.copy()
        moved[self.cluster] += share * self._step
        return moved

    def labels(self, share: float) -> Ints:
        return np.where(self._costs(share) < self._rival_costs, self.cluster, self._rivals)

    def inertia(self, share: float) -> float:
        return float(np.minimum(self._costs(share), self._rival_costs).sum())

    def profile(self) -> Floats:
        """The inertia at even steps, from the start of the route to its end."""
        return np.array([self.inertia(share) for share in _SHARES])

    def _costs(self, share: float) -> Floats:
        gained = 2 * share * self._along - share**2 * (self._step @ self._step)
        return np.asarray(self._first_costs - gained)


@dataclass(frozen=True, eq=False)
class Carry:
    route: Route  # ends where the centroid is let go
    profile: Floats
    run: Trace  # the loop from there

    @property
    def summit(self) -> float:
        """The share of the way at which inertia is highest."""
        return float(_SHARES[self.profile.argmax()])

    @property
    def climb(self) -> float:
        """How far inertia rises, as a share of the trapped run's."""
        return float(self.profile.max() / self.profile[0] - 1)


def find_carry(points: Floats, good: Trace, unlucky: Trace) -> Carry | None:
    """A carry after which the loop reaches the good run's inertia, if one of the likely ones does.

    The two runs share numbers where they share clusters.
    """
    rows = sample_rows(len(points), SAMPLE_ROWS)
    sample = points[rows]
    if len(np.unique(good.labels[rows])) < good.k:
        sample = points  # The sample missed a whole cluster.
    goal = lloyd(sample, good.centroids).inertia
    for cluster, release in _releases(sample, good.centroids, unlucky.centroids):
        if not reaches(lloyd(sample, release).inertia, goal):
            continue
        route = Route(points, unlucky.centroids, cluster, release[cluster])
        carry = Carry(route, route.profile(), lloyd(points, release))
        climbs = carry.profile.max() > unlucky.inertia * _VISIBLE_CLIMB and carry.summit < 1
        if climbs and reaches(carry.run.inertia, good.inertia):
            return carry
    return None


def _releases(points: Floats, good: Floats, stuck: Floats) -> Iterator[tuple[int, Floats]]:
    """The centroids most out of place, on their way to the good run's that have none near."""
    spares = np.argsort(-squared_lengths(stuck - good), kind="stable")[:3].tolist()
    lacking = np.argsort(-squared_distances(good, stuck).min(1), kind="stable")[:2].tolist()
    # Try the good centroid with the same number first, since that keeps the good run's colours.
    for cluster, target in dict.fromkeys([(spares[0], spares[0]), *product(spares, lacking)]):
        route = Route(points, stuck, cluster, good[target])
        profile = route.profile()
        if profile.max() > profile[0] * _VISIBLE_CLIMB:
            # Let go soon after the top, so that the way down is the loop's own work.
            past_the_top = _SHARES[profile >= (profile[0] + profile.max()) / 2][-1]
            for share in np.unique(np.linspace(max(past_the_top, 0.5), 1, 4)):
                yield cluster, route.centroids(share)
