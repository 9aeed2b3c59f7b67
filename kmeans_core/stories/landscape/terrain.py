"""Inertia as a landscape: for points on a line and two centroids, it can be mapped exactly."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.algorithm.lloyd import lloyd
from kmeans_core.algorithm.trace import Trace
from kmeans_core.algorithm.voronoi import box_corners, nearer_part
from kmeans_core.arrays import Floats


@dataclass(frozen=True, eq=False)
class Basin:
    """All the starts from which the loop ends at one inertia."""

    inertia: float
    bottoms: Floats  # (2, 2) the position at which runs settle, and its mirror image
    pieces: tuple[Floats, ...]  # convex polygons


class Terrain:
    """A position is (centroid 1, centroid 2), each from `low` to `high`. `points` are (n, 1)."""

    def __init__(self, points: Floats, low: float, high: float) -> None:
        self.points, self.low, self.high = points, low, high
        self._values = np.sort(points[:, 0])
        self.basins = self._find_basins()  # lowest first

    def height(self, position: Floats) -> float:
        return float(squared_distances(self.points, position[:, None]).min(1).sum())

    def walk(self, position: Floats) -> Trace:
        return lloyd(self.points, position[:, None])

    def below(self, level: float) -> list[tuple[Floats, Floats]]:
        """The ground lower than `level` is the union of these ellipses, as (centre, radii).

        Each way to cut the line in two is a bowl, and the landscape is the lowest of the bowls.
        """
        ellipses = []
        for cut in range(len(self._values) + 1):
            sides = np.split(self._values, [cut])
            centre = np.array([side.mean() if len(side) else self.low for side in sides])
            floor = sum(
                ((side - mean) ** 2).sum() for side, mean in zip(sides, centre, strict=True)
            )
            if floor < level:
                # A centroid without points costs nothing wherever it is.
                radii = np.sqrt((level - floor) / np.array([len(side) or 1e-6 for side in sides]))
                ellipses += [(centre, radii), (centre[::-1], radii[::-1])]
        return ellipses

    def _find_basins(self) -> tuple[Basin, ...]:
        """The first assignment decides a run, and depends only on the centroids' midpoint."""
        ends: dict[tuple[float, ...], list[Floats]] = {}
        for first, last in pairwise([self.low, *np.unique(self._values), self.high]):
            inside = (first + last) / 2 + np.array([-1, 1]) * (last - first) / 4
            bottom = np.sort(self.walk(inside).centroids[:, 0])
            ends.setdefault(tuple(bottom.tolist()), []).append(self._strip(first, last))
        basins = (
            Basin(self.height(np.array(bottom)), np.array([bottom, bottom[::-1]]), tuple(pieces))
            for bottom, pieces in ends.items()
        )
        return tuple(sorted(basins, key=lambda basin: basin.inertia))

    def _strip(self, first: float, last: float) -> Floats:
        """The positions whose midpoint lies between two values."""
        square = box_corners((self.low, self.low, self.high, self.high))
        above = nearer_part(square, np.full(2, first + 1), np.full(2, first - 1))
        return nearer_part(above, np.full(2, last - 1), np.full(2, last + 1))


def path_of(run: Trace) -> Floats:
    """(rounds, k, d) the start, and the centroids after every round in which a point switched."""
    return np.array([each.before for each in run.rounds])
