"""Array types and the helpers that every module shares."""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

_Scalar = TypeVar("_Scalar", bound=np.generic)
_CELLS_PER_BLOCK = 1 << 17


def frozen(array: NDArray[_Scalar]) -> NDArray[_Scalar]:
    """A read-only view."""
    view = array.view()
    view.flags.writeable = False
    return view


def blocks(rows: int, width: int) -> Iterator[slice]:
    """Row ranges small enough that a temporary of that width stays in the processor's cache."""
    step = max(256, _CELLS_PER_BLOCK // width)
    return (slice(first, first + step) for first in range(0, rows, step))


def sample_rows(rows: int, most: int) -> Ints:
    """All row numbers, or the same random `most` of them every time, in order."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.RandomState(0).choice(rows, most, replace=False))
