"""Which part of a table a picture frames, and which of its rows repeat.

A box is (2, 2): the lowest and the highest coordinates in the view.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kmeans_core.arrays import Floats, Ints, blocks, frozen

_TAIL = 0.05  # of the rows, at each end of an axis, which leaves the middle 90%
_STRAYS = 0.15  # This share at each end is left out too, if the rest would be a speck.
_SPECK = 1 / 10
_LEAST_SHARE = 0.6  # of the bulk's length that the middle takes
_GAP = 0.15
_OUTWARDS = np.array([[-1], [1]])


def middle_of(seen: Floats) -> Floats:
    """The box that holds the middle 90% of (n, 2) points along each axis.

    It is narrower where a few more lie very far out, as one of seven may. Where nearly all the
    rows are one point, it is the middle of the distinct points.
    """
    last = len(seen) - 1
    tail, strays = int(_TAIL * len(seen)), max(int(_STRAYS * len(seen)), 1 if last > 3 else 0)
    ordered = np.sort(seen.T).T
    middle, core = ordered[[tail, last - tail]], ordered[[strays, last - strays]]
    rounding = 1e-12 * _length(ordered[[0, last]])
    if _length(middle) <= rounding:
        apart = np.abs(seen - middle[0]).max(1) > rounding
        if apart.any():
            return middle_of(np.vstack([middle[0], np.unique(seen[apart], axis=0)]))
    if rounding < _length(core) < _SPECK * _length(middle):
        # Only what is very far goes, so that 1, 2, 3, 11, 12, 13, 900 keeps its 1.
        low, high = np.clip(core + 2 * _length(core) * _OUTWARDS, *middle)
        kept = [
            column[(column >= least) & (column <= most)][[0, -1]]
            for column, least, most in zip(ordered.T, low, high, strict=True)
        ]
        return np.column_stack(kept)
    return np.asarray(middle)


def bulk_of(seen: Floats, middle: Floats, corners: Floats, size: Floats | None = None) -> Floats:
    """The box to frame: the `corners` if they fit this (2,) size, or else the middle and the
    points near it. Without a size, the middle takes 60% of the box or more."""
    if size is None:
        spans = middle[1] - middle[0]
        # The axes have one scale, so a narrow one has room to spare.
        size = np.maximum(spans, 0.6 * spans.max()) / _LEAST_SHARE
    widest = window(middle, corners, size)
    if (widest == corners).all():
        return corners
    near = np.vstack([middle, seen[((widest[0] <= seen) & (seen <= widest[1])).all(1)]])
    tight = np.array([near.min(0), near.max(0)])
    # A gap keeps the last near point from looking like a neighbour of the far ones.
    return np.asarray(np.clip(tight + _GAP * (tight[1] - tight[0]) * _OUTWARDS, *widest))


def window(inner: Floats, outer: Floats, size: Floats) -> Floats:
    """The part of the box `outer` that is at most this (2,) size and lies evenly round `inner`."""
    low = np.maximum(np.minimum(inner.mean(0) - size / 2, outer[1] - size), outer[0])
    high = np.where(low >= outer[1] - size, outer[1], low + size)
    return np.array([low, high])


@dataclass(frozen=True, eq=False)
class Repeats:
    """A table's distinct points, and how many rows each stands for."""

    first: Ints  # (m,) the first row at each point
    counts: Ints  # (m,)
    point_of: Ints  # (n,) each row's place in those two

    @classmethod
    def of(cls, values: Floats) -> Repeats:
        keys = np.concatenate([_keys(values[block]) for block in blocks(*values.shape)])
        _, point_of, counts = np.unique(keys, return_inverse=True, return_counts=True)
        first = np.full(len(counts), len(values))
        np.minimum.at(first, point_of, np.arange(len(values)))
        return cls(frozen(first), frozen(counts), frozen(point_of))

    @property
    def matter(self) -> bool:
        """Whether a picture would mislead without the counts. A few chance twins do not."""
        rows, most = len(self.point_of), int(self.counts.max())
        return most > 1 and (len(self.counts) <= 0.9 * rows or most >= 0.05 * rows)


def radius_of_one(places: Floats, counts: Ints, usual: float, largest: float) -> float:
    """The radius for one row, where marks at (m, 2) places show their counts by area.

    On a grid of values the marks grow until they nearly touch, or one is the `largest`. Scattered
    points cannot be kept apart, and get the `usual` radius on average.
    """
    roots = np.sqrt(counts)
    heavy = np.argsort(-counts, kind="stable")[:400]
    a, b = (heavy[each] for each in np.triu_indices(len(heavy), 1))
    # A triangle or a cross reaches further than a disc of its weight.
    apart = np.hypot(*(places[a] - places[b]).T) / (1.45 * (roots[a] + roots[b]))
    unit = max(apart.min(initial=np.inf), usual / np.sqrt(counts.mean()))
    return float(min(unit, largest / roots.max()))


def _length(box: Floats) -> float:
    return float((box[1] - box[0]).max())


def _keys(values: Floats) -> NDArray[np.uint64]:
    """A 64-bit hash of each row, because sorting whole rows takes seconds on a large table."""
    bits = np.add(values, 0.0, dtype=float).view(np.uint64)  # Adding zero turns -0.0 into 0.0.
    bits += np.random.RandomState(0).randint(2**63, size=values.shape[1], dtype=np.uint64)
    for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        bits ^= bits >> np.uint64(30)
        bits *= np.uint64(multiplier)
    return np.asarray((bits ^ bits >> np.uint64(31)).sum(1))
