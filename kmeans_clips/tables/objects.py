"""An array, list, dict or data frame as a `Dataset`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmeans_clips.tables.assemble import Cells, assemble
from kmeans_clips.tables.cells import text_of
from kmeans_clips.tables.columns import SAMPLE_ROWS, Column, choose
from kmeans_clips.tables.convert import NumberColumn
from kmeans_clips.tables.grid import check_size
from kmeans_clips.tables.whole import Chunk, WholeTable
from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import InputError

_NAME = "data"
_CHUNK_ROWS = 2048
_Array = NDArray[Any]


def read_object(
    data: object,
    *,
    columns: Sequence[str] = (),
    truth: str | None = None,
    label: str | None = None,
) -> Dataset:
    """Read a 1-D or 2-D array, a list of numbers or rows, a dict of columns, or a data frame.

    Columns are chosen as in `read_file`. None and NaN are gaps.
    """
    headings, arrays = _columns_of(data)
    if any(array.ndim != 1 for array in arrays) or len({len(array) for array in arrays}) > 1:
        raise InputError("The columns of data must be flat lists of the same length.")
    if not arrays or not len(arrays[0]):
        raise InputError("data has no rows of numbers.")
    table = [
        Column(index, headings[index] if headings else None, _sample(array))
        for index, array in enumerate(arrays)
    ]
    choice = choose(_NAME, table, columns, truth, label)
    check_size(_NAME, len(arrays[0]), len(choice.columns))
    values = np.column_stack([_numbers(arrays[c.index], c) for c in choice.columns])
    groups = [] if choice.truth is None else _cells(arrays[choice.truth.index])
    labels = [] if choice.label is None else _cells(arrays[choice.label.index])
    read = assemble(_NAME, choice, Cells(range(1, len(values) + 1), values, groups, labels), {})
    whole = WholeTable(
        table, choice, lambda: _chunks(arrays), read.row_numbers, row_names=_row_names(data)
    )
    return replace(read, table=whole).with_row_numbers(read.row_numbers)


def _chunks(arrays: list[_Array]) -> Iterator[Chunk]:
    numbers = range(1, len(arrays[0]) + 1)
    for first in range(0, len(numbers), _CHUNK_ROWS):
        rows = slice(first, first + _CHUNK_ROWS)
        yield numbers[rows], [_as_shown(array[rows]) for array in arrays]


def _as_shown(array: _Array) -> list[str]:
    """Without the digits that only its type adds to a date or a short float."""
    if array.dtype.kind == "M":
        array = array.astype("datetime64[us]").astype(object)
    elif array.dtype.kind == "f" and array.itemsize < 8:
        array = array.astype(str).astype(np.float64)
    return ["" if cell in ("<NA>", "NaT") else cell for cell in _cells(array)]


def _row_names(data: object) -> Callable[[], list[str]] | None:
    """The index of a pandas frame, unless it only counts the rows."""
    index: Any = getattr(data, "index", None)
    if not hasattr(index, "names") or (type(index).__name__ == "RangeIndex" and not index.name):
        return None
    return lambda: [" ".join(map(text_of, index.names)).strip(), *_as_shown(np.asarray(index))]


def _columns_of(data: Any) -> tuple[list[str], list[_Array]]:
    """The headings, if there are any, and the columns."""
    if hasattr(type(data), "collect"):
        raise InputError("data is a lazy frame. Give data.collect() instead.")
    if hasattr(data, "items") and (isinstance(data, Mapping) or hasattr(data, "columns")):
        return _named(data.items())
    if hasattr(data, "columns"):
        return _named((heading, data[heading]) for heading in data.columns)
    array = _array(data)
    if array.dtype.names:
        return _named((heading, array[heading]) for heading in array.dtype.names)
    if array.ndim not in (1, 2):
        given = f"has {array.ndim} dimensions" if array.ndim else f"is a {type(data).__name__}"
        raise InputError(
            f"data {given}. Give a 1-D or 2-D array, a list of numbers or of rows, "
            "a dict of columns or a data frame."
        )
    if array.ndim == 2:
        return [], list(array.T)
    if array.dtype == object and any(isinstance(row, list | tuple | np.ndarray) for row in array):
        raise InputError("The rows of data differ in length. Use None for a missing value.")
    series_name = getattr(data, "name", None)
    return [series_name] if series_name and isinstance(series_name, str) else [], [array]


def _named(pairs: Iterable[tuple[object, object]]) -> tuple[list[str], list[_Array]]:
    columns = list(pairs)
    headings = [str(heading) for heading, _ in columns]
    # pandas numbers unnamed columns from 0, which would clash with positions.
    unnamed = [heading for heading, _ in columns] == list(range(len(columns)))
    return [] if unnamed else headings, [_array(column) for _, column in columns]


def _array(data: object) -> _Array:
    if isinstance(data, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(data), np.array(None), data.data)
    try:
        return np.asarray(data)
    except ValueError:  # Ragged.
        return np.fromiter(data, dtype=object) if isinstance(data, Iterable) else np.array(None)


def _cells(array: _Array) -> list[str]:
    if array.dtype.kind in "mM":  # tolist() would give nanoseconds.
        array = array.astype(str)
    return [text_of(value) for value in array.tolist()]


def _sample(array: _Array) -> list[str]:
    present = array[~np.isnan(array)] if array.dtype.kind == "f" else array
    cells = _cells(present[:SAMPLE_ROWS])
    return cells if any(cells) else [cell for cell in _cells(present) if cell][:SAMPLE_ROWS]


def _numbers(array: _Array, column: Column) -> Floats:
    if array.dtype.kind in "fiu" and not np.isinf(array).any():
        return array.astype(np.float64)
    return NumberColumn(_NAME, column, lambda: ".").convert(_cells(array), range(1, len(array) + 1))
