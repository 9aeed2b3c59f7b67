"""Whether a file writes one and a half as 1.5 or as 1,5."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kmeans_clips.tables.body import Chunk
from kmeans_clips.tables.cells import Exact, parse
from kmeans_clips.tables.grid import Grid, quoted
from kmeans_core.errors import InputError

_ENOUGH_VOTES = 50


def settle_decimal_mark(
    grid: Grid, chunks: Iterable[Chunk], chosen: Sequence[int], others: Sequence[int]
) -> tuple[str, list[str]]:
    """The mark, and notes. The chosen columns decide; failing that, the other number columns."""
    doubtful: tuple[int, str] | None = None  # The first cell like 1.234, which reads both ways.
    bare_beside_doubtful = False
    other_votes: Counter[str] = Counter()
    for chunk in chunks:
        if votes := _votes(chunk, chosen):
            return votes.most_common(1)[0][0], []
        other_votes = other_votes or _votes(chunk, others)
        for column in chosen:
            cells = chunk.column(column)
            marked = [at for at, cell in enumerate(cells) if _marks(cell)]
            if marked:
                doubtful = doubtful or (chunk.row_numbers[marked[0]], cells[marked[0]])
                bare_beside_doubtful |= any(cell.isdigit() and cell != "0" for cell in cells)
    if doubtful is None:
        return ".", []
    row, cell = doubtful
    if other_votes:
        mark = other_votes.most_common(1)[0][0]
        return mark, [] if mark in cell else [_thousands_note(cell, mark)]
    if grid.separator == ",":
        return ".", [] if "." in cell else [_thousands_note(cell, ".")]
    if "." in cell and grid.separator != ";" and not bare_beside_doubtful:
        return ".", []
    raise InputError(
        f"Row {row} of {grid.name} has {quoted(cell)}, which can be read two ways. Add "
        f"--decimal . if it means {_reading(cell, '.')}, "
        f"or --decimal , if it means {_reading(cell, ',')}."
    )


def _marks(cell: str) -> list[str]:
    """The decimal marks with which a cell that has a point or comma is a number."""
    if isinstance(cell, Exact) or ("." not in cell and "," not in cell):
        return []
    return [mark for mark in ".," if parse(cell, mark)]


def _votes(chunk: Chunk, columns: Sequence[int]) -> Counter[str]:
    votes: Counter[str] = Counter()
    for row in chunk.rows:
        votes.update(marks[0] for column in columns if len(marks := _marks(row[column])) == 1)
        if votes.total() >= _ENOUGH_VOTES:
            break
    return votes


def _reading(cell: str, mark: str) -> str:
    number = parse(cell, mark)
    assert number is not None
    return f"{number.value:g}"


def _thousands_note(cell: str, mark: str) -> str:
    other = "," if mark == "." else "."
    return (
        f"Read {quoted(cell)} as {_reading(cell, mark)}; "
        f"add --decimal {other} if it means {_reading(cell, other)}."
    )
