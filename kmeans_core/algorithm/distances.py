"""Squared distances and means that stay right at large offsets and in exact ties."""

from functools import cached_property
from typing import Literal

import numpy as np

from kmeans_core.arrays import Floats, Ints, blocks

_NARROW = 4  # Up to this many columns, numpy is quicker down a column than along a row.
_EPSILON = np.finfo(float).eps
_MANY_VALUES = 30_000  # In wide data of this size, rearranging it for fewer passes saves time.


def squared_distances(points: Floats, centroids: Floats) -> Floats:
    """(n, k), from differences, so that no precision is lost."""
    return np.stack([costs(points, centroid) for centroid in centroids], axis=1)


def squared_lengths(vectors: Floats) -> Floats:
    """(n, d) to (n,)."""
    return np.asarray(np.einsum("ij,ij->i", vectors, vectors))


def costs(points: Floats, centroids: Floats, labels: Ints | None = None) -> Floats:
    """(n,) each point's squared distance to its centroid; without labels, to the only one."""
    result = np.zeros(len(points))
    for block in blocks(*points.shape):
        own = centroids if labels is None else centroids.take(labels[block], axis=0)
        if points.shape[1] > _NARROW:
            result[block] = squared_lengths(points[block] - own)
            continue
        for axis in range(points.shape[1]):
            gaps = points[block, axis] - own[..., axis]
            gaps *= gaps
            result[block] += gaps
    return result


def inertia(points: Floats, centroids: Floats, labels: Ints) -> float:
    return float(costs(points, centroids, labels).sum())


def nearest(points: Floats, centroids: Floats) -> Ints:
    """(n,) the nearest centroid; a tie goes to the lowest index."""
    return Cloud(points).nearest(centroids)


class Cloud:
    """Points prepared for many rounds.

    A matrix product screens the distances. Whatever it cannot tell apart is measured again from
    differences, so its rounding, which varies with the BLAS, never decides a label.
    """

    def __init__(self, points: Floats) -> None:
        self.points = points
        self._bulky = points.shape[1] > _NARROW and points.size > _MANY_VALUES
        spaced = points[:: max(1, len(points) // 64)]
        # A value from the data, so that whole numbers stay whole once it is subtracted.
        self._origin = np.sort(spaced, axis=0)[len(spaced) // 2]

    @cached_property
    def _columns(self) -> Floats:
        """(d, n) from the origin, laid out as `means` reads them."""
        order: Literal["F", "C"] = "F" if self._bulky else "C"
        return np.asarray(np.subtract(self.points.T, self._origin[:, None], order=order))

    @cached_property
    def _norms(self) -> Floats:
        return squared_lengths(self._columns.T)

    def nearest(self, centroids: Floats) -> Ints:
        labels = np.empty(len(self.points), np.intp)
        for block in blocks(len(labels), len(centroids)):
            labels[block] = self._decide(centroids, block, *self._screen(centroids, block))
        return labels

    def reassign(self, centroids: Floats, labels: Ints) -> Ints:
        """New labels, in which a point has switched only to a strictly nearer centroid."""
        labels = labels.copy()
        for block in blocks(len(labels), len(centroids)):
            scores, slack = self._screen(centroids, block)
            own = labels[block] * len(slack) + np.arange(len(slack))
            own_scores = scores.take(own)
            scores.ravel()[own] = np.inf
            unsure = np.flatnonzero(scores.min(0) <= own_scores + slack)
            if len(unsure):
                rows = unsure + block.start
                rivals = self._decide(centroids, rows, scores[:, unsure], slack[unsure])
                points = self.points[rows]
                nearer = costs(points, centroids, rivals) < costs(points, centroids, labels[rows])
                labels[rows[nearer]] = rivals[nearer]
        return labels

    def lowered(self, point_costs: Floats, centroids: Floats) -> Floats:
        """(k, n) each point's cost if it could also go to this one of the centroids."""
        if not self._bulky:
            return np.array([np.minimum(point_costs, costs(self.points, c)) for c in centroids])
        lowered = np.tile(point_costs, (len(centroids), 1))
        for block in blocks(len(point_costs), len(centroids)):
            scores, slack = self._screen(centroids, block)
            could_gain = scores <= point_costs[block] - self._norms[block] + slack
            for centroid, gainers, result in zip(centroids, could_gain, lowered, strict=True):
                rows = np.flatnonzero(gainers) + block.start
                result[rows] = np.minimum(result[rows], costs(self.points[rows], centroid))
        return lowered

    def means(self, labels: Ints, sizes: Ints) -> Floats:
        """(k, d) for clusters that all have a point. Both ways add the rows in their order."""
        n, k = len(labels), len(sizes)
        if self._bulky:
            from scipy.sparse import csc_array

            sums = csc_array((np.ones(n), labels, np.arange(n + 1)), (k, n)) @ self._columns.T
        else:
            sums = np.array([np.bincount(labels, column, k) for column in self._columns]).T
        means = sums / sizes[:, None]
        # The mean of one point, or of its copies, is that point, whatever the rounding made of it.
        rows = np.empty(k, np.intp)
        rows[labels] = np.arange(n)
        members = self._columns[:, rows].T
        same = np.abs(means - members) <= _EPSILON * sizes[:, None] * np.abs(members)
        return np.where(same, self.points[rows], means + self._origin)

    def _screen(self, centroids: Floats, block: slice) -> tuple[Floats, Floats]:
        """(k, m) distances less each point's own norm, and (m,) a bound on their error."""
        shifted = centroids - self._origin
        norms = squared_lengths(shifted)
        scores = (-2 * shifted) @ self._columns[:, block]
        scores += norms[:, None]
        return scores, 1e-12 * (self._norms[block] + norms.max())

    def _decide(self, centroids: Floats, rows: slice | Ints, scores: Floats, slack: Floats) -> Ints:
        labels = scores.argmin(0)
        close = np.flatnonzero((scores <= scores.min(0) + slack).sum(0) > 1)
        if len(close):
            labels[close] = squared_distances(self.points[rows][close], centroids).argmin(1)
        return np.asarray(labels)


def times(higher: float, lower: float) -> float:
    """One inertia over another, which may be 0."""
    return higher / lower if lower else np.inf
