"""A start that names rows of the table."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from kmeans_clips.names import did_you_mean
from kmeans_clips.settings import Start
from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import InputError
from kmeans_core.stories.worked import row_names


def start_values(start: Start, data: Dataset) -> Floats:
    """(k, d) in the file's units, whether `start` gives numbers or names."""
    if isinstance(start[0], str):
        return _values_of([str(name) for name in start], data)
    numbers = np.array(start, dtype=float)
    # One number is no place among several columns, so it can only be a label.
    if numbers.shape[1] == 1 < data.dimensions and data.names:
        wanted = [f"{number:.16g}" for number in numbers[:, 0]]
        if any(_rows_called(name, data.names) for name in wanted):
            return _values_of(wanted, data)
    return numbers


def _values_of(wanted: Sequence[str], data: Dataset) -> Floats:
    rows = [_row_called(name, data) for name in wanted]
    for name, row in zip(wanted, rows, strict=True):
        if rows.count(row) > 1:
            raise InputError(f"`start` names '{name}' twice. Give each centroid a row of its own.")
    return data.values[rows]


def _row_called(name: str, data: Dataset) -> int:
    names = row_names(data)
    # With one column a bare number is a value, so #4 asks for the row whose label is 4.
    rows = _rows_called(name, names) or _rows_called(name.removeprefix("#"), names)
    if len(rows) == 1:
        return rows[0]
    if rows:
        listed = ", ".join(map(str, data.row_numbers[rows[:5]])) + (", ..." if rows[5:] else "")
        raise InputError(
            f"`start` cannot tell which '{name}' you mean: rows {listed} have that label. "
            "Use a --label that differs in every row, or give the centroids as numbers."
        )
    if not data.names:
        way = "name rows by a column, give --label COLUMN"
        if data.is_built_in:
            way = "name rows by a column, use a file with --label"
        letters = f" These rows are called A to {names[-1]}." if names[1:] else ""
        raise InputError(
            f"`start` has '{name}', which is neither numbers nor the name of a row.{letters} "
            f'To {way}. Numbers look like "4;6" or "2,0;2,1".'
        )
    dropped = ""
    if data.rows_dropped:
        dropped = f" Rows that were left out ({data.rows_dropped:,} here) cannot be a start."
    hint = did_you_mean(name, names, 0.5)
    if not hint:
        hint = f" The labels begin {', '.join(names[:3])}; put semicolons between them."
    raise InputError(f"`start` names '{name}', but no row has that --label.{dropped}{hint}")


def _rows_called(name: str, names: Sequence[str]) -> list[int]:
    """Those spelt exactly so, or else those that differ only in form, as a1 or 4.0 do."""
    if exact := [row for row, each in enumerate(names) if each == name]:
        return exact
    plain = _plain(name)
    return [row for row, each in enumerate(names) if _plain(each) == plain]


def _plain(name: str) -> str:
    name = unicodedata.normalize("NFKC", name).casefold()
    try:
        return repr(float(name))
    except ValueError:
        return name
