"""Whether a file writes one and a half as 1.5 or as 1,5."""

import re
from collections.abc import Sequence
from functools import lru_cache

from kmeans_clips.tables.body import Body
from kmeans_clips.tables.cells import Exact, parse
from kmeans_clips.tables.columns import Column
from kmeans_clips.tables.grid import Grid, quoted
from kmeans_core.errors import InputError

_EITHER = ".,"  # A cell such as 1.234 is a number with either mark.
_SHAPE = str.maketrans("23456789", "1" * 8)
_Cells = dict[str, list[tuple[int, str]]]  # Row numbers and cells, by the marks that they allow.


def settle_decimal_mark(grid: Grid, body: Body, chosen: Sequence[int], rest: Sequence[int]) -> str:
    """The chosen columns decide; failing that, the other columns of numbers, then the separator."""
    cells = _by_marks(body, chosen)
    leader = max(".,", key=lambda mark: len(cells[mark]))
    if not cells[_EITHER] or _proves(cells, leader):
        return leader
    # Among cells like 1,200, a lone 9.500 may have the wrong mark.
    alike = [[each for each in cells[_EITHER] if mark in each[1]] for mark in ".,"]
    few, many = sorted(alike, key=len)
    slip = len(few) == 1 < len(many)
    row, cell = few[0] if slip else cells[_EITHER][0]
    only_points = "." in cell and grid.separator != ";" and not cells[""]
    others = _by_marks(body, rest) if rest else cells
    usual = "." if grid.separator == "," or only_points else None
    mark = next((mark for mark in ".," if _proves(others, mark)), usual)
    if mark and not slip and (mark == leader or not cells[leader]):
        return mark
    doubt = f"Row {row} of {grid.name} has {quoted(cell)}, which can be read two ways. Add"
    if cells[leader]:
        doubt = (
            f"Row {cells[leader][0][0]} of {grid.name} has {quoted(cells[leader][0][1])}, which "
            f"may be a slip, yet decides how row {row} is read. Correct it, or add"
        )
    with_point, with_comma = (number.value for m in ".," if (number := parse(cell, m)))
    raise InputError(
        f"{doubt} --decimal . if {quoted(cell)} means {with_point:g}, "
        f"or --decimal , if it means {with_comma:g}."
    )


def usual_decimal_mark(grid: Grid, table: Sequence[Column]) -> str:
    """The mark with which more of the first cells are numbers, or else the separator's own."""
    cells = [cell for column in table if column.is_numeric for cell in column.sample]
    marks = ",." if grid.separator == ";" else ".,"
    return max(marks, key=lambda mark: sum(parse(cell, mark) is not None for cell in cells))


def _proves(cells: _Cells, mark: str) -> bool:
    """One cell, or a few among very many, may be slips, and so decide nothing."""
    # Whoever writes 13.1 and not 13.100 would not write 1.200 for 1.2.
    padded = any(mark in cell and cell.endswith("0") for _, cell in cells[_EITHER])
    short = any(re.search(r"[.,]\d\d?$", cell) for _, cell in cells[mark])
    return len(cells[mark]) >= max(2, len(cells[_EITHER]) * (1 if padded and short else 0.05))


def _by_marks(body: Body, columns: Sequence[int]) -> _Cells:
    """The first 2,000 cells with a point or a comma, and under "" the first whole number."""
    cells: _Cells = {".": [], ",": [], _EITHER: [], "": []}
    for number, row in body.rows():
        for cell in (row[at] for at in columns if not isinstance(row[at], Exact)):
            marks = _marks(cell.translate(_SHAPE)) if "." in cell or "," in cell else ""
            if marks or (cell.isdigit() and cell != "0" and not cells[""]):
                cells[marks].append((number, cell))
        if len(cells["."]) + len(cells[","]) + len(cells[_EITHER]) >= 2000:
            break
    return cells


@lru_cache(4096)
def _marks(shape: str) -> str:
    return "".join(mark for mark in ".," if parse(shape, mark))
