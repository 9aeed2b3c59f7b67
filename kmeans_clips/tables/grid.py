"""Rows of text cells, whichever kind of file they came from."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from kmeans_core.data.dataset import MAX_COLUMNS, MAX_ROWS, MAX_VALUES
from kmeans_core.errors import InputError

Row = list[str]
SPACES = " "  # Any run of them.


class Grid(NamedTuple):
    name: str
    rows: Callable[[], Iterator[Row]]  # From row 1 at each call, blank rows included.
    separator: str | None = None  # A character, SPACES, or None for a sheet or a single column.
    notes: tuple[str, ...] = ()
    least_rows: int = 0  # Known without reading them, so that too many are refused at once.


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def used_width(row: Row) -> int:
    """The row's length without the empty cells at its end."""
    width = len(row)
    while width and not row[width - 1].strip():
        width -= 1
    return width


def is_blank(row: Row) -> bool:
    """Empty, a ruled line or a Markdown code fence."""
    text = "".join(row).strip()
    ruled = len(text) > len(row) + 2 and not text.strip("-=+:|_ ")
    return not text or ruled or text.startswith("```")


def is_comment(row: Row) -> bool:
    """Starts with #, and is not a rank such as #1 or an error such as #N/A."""
    lead = row[0].strip()
    return lead.startswith("#") and (
        lead[1:2] in ("", " ", "#") or (len(row) == 1 and lead != lead.upper())
    )


def quoted(text: str | Row) -> str:
    """A cell or a row, short and printable enough for a message."""
    if not isinstance(text, str):
        text = ", ".join(cell.strip() for cell in text if cell.strip())
    text = "".join(c if c.isprintable() else " " for c in text.strip()[:61])
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def check_size(name: str, rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"{name} has {columns:,} --columns; the limit is {MAX_COLUMNS}.")
    if rows > (most := min(MAX_ROWS, MAX_VALUES // columns)):
        limit = f"the limit for {columns} columns" if most < MAX_ROWS else "the limit"
        raise InputError(f"{name} has more than {most:,} rows, {limit}. Use a sample.")
