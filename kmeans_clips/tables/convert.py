"""The cells of one column as an array of numbers."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from kmeans_clips.tables.cells import CURRENCY, GAPS, TRUTH_VALUES, Exact, is_gap, parse
from kmeans_clips.tables.columns import Column
from kmeans_clips.tables.grid import quoted
from kmeans_core.arrays import Floats
from kmeans_core.errors import InputError

_GAPS_AS_NAN = {spelling: "nan" for gap in GAPS for spelling in (gap, gap.upper(), gap.title())}


@dataclass
class NumberColumn:
    """Converts a column piece by piece. Gaps become NaN, and anything else is an error."""

    table: str
    column: Column
    decimal_mark: Callable[[], str]  # Called only when it matters: it may scan the file.
    without: Callable[[int], str] | None = None  # The option that leaves a row out.
    _has_pounds: bool = False
    _first_with_unit: dict[str, str] = field(default_factory=dict)

    def convert(self, cells: Sequence[str], row_numbers: Sequence[int]) -> Floats:
        text = "\n".join(cells)
        self._has_pounds |= "£" in text
        has_marks = "." in text or "," in text
        typed = has_marks and any("," in c or "." in c for c in cells if type(c) is not Exact)
        mark = self.decimal_mark() if typed else "."
        values = _in_bulk(cells, text, mark)
        if values is None:
            pairs = zip(cells, row_numbers, strict=True)
            return np.array([self._one(cell, row, mark) for cell, row in pairs], dtype=np.float64)
        if "" not in self._first_with_unit:
            for at in np.flatnonzero(~np.isnan(values))[:1]:
                self._check_unit("", cells[at], row_numbers[at])
        return values

    def _one(self, cell: str, row: int, mark: str) -> float:
        number = parse(cell, mark)
        if number is not None and abs(number.value) < np.inf:
            pence = self._has_pounds and cell.endswith("p")  # Elsewhere p means provisional.
            self._check_unit("p" if pence else number.unit, cell, row)
            return number.value
        if is_gap(cell):
            return np.nan
        if self.column.is_yes_or_no and cell.strip().lower() in TRUTH_VALUES:
            return TRUTH_VALUES[cell.strip().lower()]
        other, problem = "," if mark == "." else ".", "which is not a number"
        way_out = f", or leave the row out with {self.without(row)}" if self.without else ""
        if number is None and parse(cell, other):
            problem = f"but other cells have a decimal {'point' if mark == '.' else 'comma'}"
            way_out = f", or add --decimal {other} if all numbers are written that way"
        raise InputError(f"{self._place(cell, row)}, {problem}. Correct the cell{way_out}.")

    def _check_unit(self, unit: str, cell: str, row: int) -> None:
        """5 beside $5 is harmless; 0.05 beside 5%, or $5 beside €5, is not."""
        if unit in self._first_with_unit:
            return
        for earlier_unit, earlier in self._first_with_unit.items():
            if (unit and earlier_unit) or not CURRENCY.fullmatch(unit or earlier_unit):
                raise InputError(
                    f"{self._place(cell, row)}, but an earlier row has {quoted(earlier)}. "
                    "Write the whole column in one unit."
                )
        self._first_with_unit[unit] = cell

    def _place(self, cell: str, row: int) -> str:
        return f"Row {row} of {self.table} has {quoted(cell)} in {quoted(self.column.title)}"


def _in_bulk(cells: Sequence[str], text: str, mark: str) -> Floats | None:
    """The values if all cells are plain numbers or gaps, which is much faster than `parse`."""
    if "_" in text:  # float() would read 2024_01 as 202401.
        return None
    if mark == ",":
        if "." in text:
            return None
        cells = [cell.replace(",", ".") for cell in cells]
    for spelled in (cells, map(_GAPS_AS_NAN.get, cells, cells)):
        with suppress(ValueError):
            values = np.fromiter(map(float, spelled), float, len(cells))
            return None if np.isinf(values).any() else values
    return None
