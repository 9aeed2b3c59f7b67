"""Which part of a table a picture frames, and which of its rows repeat.

A box is (2, 2): the lowest and the highest coordinates in the view.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kmeans_core.arrays import Floats, Ints, blocks, frozen

_MIDDLE = (0.05, 0.95)  # quantiles
_STRAYS = 0.15  # This share at each end may be left out too, if the rest would be a speck.
_FEW = 20  # So few points can be told apart in less room.
_SHARE_OF_BULK = 0.6  # of its length, for the middle
_SHARE_OF_PICTURE = 0.52  # of its width or its height, at least, for the middle
_GAP = 0.15
_HEAP = 5  # rows at one point, whose mark is then plainly larger than the others
_OUTWARDS = np.array([[-1], [1]])


def middle_of(seen: Floats) -> Floats:
    """The box that holds the middle 90% of (n, 2) points along each axis.

    It is narrower where a few more lie very far out, as one of seven may. Where nearly all the
    rows are one point, it is the middle of the distinct points.
    """
    ordered, last = np.sort(seen.T).T, len(seen) - 1
    rounding = 1e-12 * _length(ordered[[0, last]])
    tail = int(np.ceil(_MIDDLE[0] * last))
    if last > 3 and _length(ordered[[tail, last - tail]]) <= rounding:
        apart = np.abs(seen - ordered[tail]).max(1) > rounding
        distinct = np.vstack([ordered[tail], np.unique(seen[apart], axis=0)])
        if len(distinct) < len(seen):
            return middle_of(distinct)
    middle = np.quantile(ordered, _MIDDLE, axis=0)
    strays = max(1, int(_STRAYS * len(seen))) if last > 3 else 0
    core = ordered[[strays, last - strays]]
    # Only what is very far goes, so that 1, 2, 3, 11, 12, 13, 900 keeps its 1.
    reach = core + 2 * _length(core) * _OUTWARDS
    near = [
        column[(low <= column) & (column <= high)][[0, -1]]
        for column, (low, high) in zip(ordered.T, reach.T, strict=True)
    ]
    kept = np.clip(np.column_stack(near), *middle)
    speck = _length(middle) / (10 if len(seen) < _FEW else 2.5)
    return np.asarray(kept if rounding < _length(kept) < speck else middle)


def bulk_of(seen: Floats, middle: Floats, corners: Floats, size: Floats | None = None) -> Floats:
    """The box to frame: the `corners` if they fit this (2,) size, or else the middle and the
    points near it. Without a size, the middle takes 60% of the box or more."""
    if size is None:
        spans = middle[1] - middle[0]
        # The axes have one scale, so a narrow one has room to spare.
        size = np.maximum(spans, 0.6 * spans.max()) / _SHARE_OF_BULK
    widest = _window(middle, corners, size)
    if (widest == corners).all():
        return corners
    # Column by column, because numpy is slow along an axis of two.
    (left, bottom), (right, top), (x, y) = *widest, seen.T
    near = (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
    tight = np.array(
        [
            (each.min(where=near, initial=low), each.max(where=near, initial=high))
            for each, (low, high) in zip(seen.T, middle.T, strict=True)
        ]
    ).T
    # A gap keeps the last near point from looking like a neighbour of the far ones.
    return np.asarray(np.clip(tight + _GAP * (tight[1] - tight[0]) * _OUTWARDS, *widest))


def _window(inner: Floats, outer: Floats, size: Floats) -> Floats:
    """The part of the box `outer` that is at most this (2,) size and lies evenly round `inner`."""
    low = np.maximum(np.minimum(inner.mean(0) - size / 2, outer[1] - size), outer[0])
    high = np.where(low >= outer[1] - size, outer[1], low + size)
    return np.array([low, high])


def least_zoom(middle: Floats, size: Floats) -> float:
    """The pixels per unit at which the middle spans over half of a picture of this (2,) size."""
    return zoom_for(middle, _SHARE_OF_PICTURE * size)


def zoom_for(box: Floats, size: Floats) -> float:
    """The pixels per unit at which the box just fits this (2,) size. For a point, infinity."""
    need = float(((box[1] - box[0]) / size).max())
    return 1 / need if need else np.inf


def joined(box: Floats, seen: Floats) -> Floats:
    """The box, widened to hold these (..., 2) points."""
    both = np.vstack([box, seen])
    return np.array([both.min(0), both.max(0)])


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
        """Whether a picture would mislead without the counts. Twins in a crowd do not."""
        rows, most = len(self.point_of), int(self.counts.max())
        are_common = most >= _HEAP and len(self.counts) <= 0.9 * rows
        return are_common or most >= max(2, 0.05 * rows)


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
