"""The rows of data, a chunk at a time, without totals, comments and footnotes."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter

from kmeans_clips.tables.cells import Kind, kind_of
from kmeans_clips.tables.grid import (
    SPACES,
    Grid,
    Row,
    filled,
    is_blank,
    is_comment,
    quoted,
    used_width,
)
from kmeans_clips.tables.layout import Layout
from kmeans_core.errors import InputError

_CELLS_PER_CHUNK = 1 << 14
_MOST_FOOTER_ROWS = 30
_TOTAL = re.compile(
    r"(?:(?:grand |sub-? ?)?totals?|sum|summe|gesamt|insgesamt|totale|totaal|somme|suma|summa"
    r"|итого|合計|合计|总计)\s*:?",
    re.IGNORECASE,
)
_STATISTIC = re.compile(
    r"(?:mean|average|avg|median|sd|std|st(?:d\.? ?)?dev|mittelwert|moyenne|promedio)\.?\s*:?",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r".*:.*|[*©].*|\S+(?: \S+){3,}", re.DOTALL)


@dataclass
class Chunk:
    rows: list[Row] = field(default_factory=list)  # All as wide as the table.
    row_numbers: list[int] = field(default_factory=list)

    def column(self, index: int) -> list[str]:
        return list(map(itemgetter(index), self.rows))


class Body:
    """One pass over the data. `notes` is complete once the chunks are used up."""

    def __init__(self, grid: Grid, layout: Layout) -> None:
        self._grid = grid
        self._layout = layout
        self._left_out: Counter[str] = Counter()
        self._first_left_out: dict[str, str] = {}
        self._misfits: dict[int, int] = {}  # Row number: cells. An error unless in the footer.
        self._short_rows: list[int] = []

    @property
    def notes(self) -> list[str]:
        notes = [
            f"Left out {self._first_left_out[reason]}, {reason}"
            + (f", and {count - 1:,} more." if count > 1 else ".")
            for reason, count in self._left_out.items()
        ]
        if self._short_rows:
            more = f" and {len(self._short_rows) - 1:,} more" if self._short_rows[1:] else ""
            notes.append(
                f"Too few cells in row {self._short_rows[0]}{more}; the last count as empty."
            )
        return notes

    def __iter__(self) -> Iterator[Chunk]:
        width, header = self._layout.width, self._layout.header
        size = max(_CELLS_PER_CHUNK // width, 2 * _MOST_FOOTER_ROWS)
        rows: list[Row] = []
        numbers: list[int] = []
        # A header of numbers could be equal to a row of data.
        repeated = header if header and Kind.WORD in map(kind_of, header) else None
        numbered = enumerate(self._grid.rows(), 1)
        for number, row in islice(numbered, self._layout.first_row - 1, None):
            if len(row) != width or not row[0].lstrip("-")[:1].isdigit() or row == repeated:
                if self._is_clutter(number, row, repeated):
                    continue
                row = self._fitted(number, row)
            rows.append(row)
            numbers.append(number)
            if len(rows) == size + _MOST_FOOTER_ROWS:
                yield self._checked(Chunk(rows[:size], numbers[:size]))
                rows, numbers = rows[size:], numbers[size:]
        last = Chunk(rows, numbers)
        self._cut_footer(last)
        if last.rows:
            yield self._checked(last)

    def _is_clutter(self, number: int, row: Row, header: Row | None) -> bool:
        lead = row[0].strip() if row else ""
        if not lead[:1].isalnum() and not lead[-1:].isdigit() and is_blank(row):
            return True
        if row == header:
            self._leave_out(number, row, "a repeat of the header")
        elif _TOTAL.fullmatch(lead):
            self._leave_out(number, row, "a total")
        elif lead.startswith("#") and is_comment(row):
            self._leave_out(number, row, "a comment")
        else:
            return False
        return True

    def _fitted(self, number: int, row: Row) -> Row:
        width = self._layout.width
        if len(row) < width:
            if self._grid.separator == SPACES:  # Nothing shows which cell is missing.
                self._misfits[number] = len(row)
            elif len(row) < used_width(self._layout.header or ["?"] * width):
                self._short_rows.append(number)
            return row + [""] * (width - len(row))
        if len(row) == width:
            return row
        if used_width(row) > width:
            if self._grid.separator == "\t" and filled(row) == width:  # Doubled tabs.
                return [cell for cell in row if cell.strip()]
            self._misfits[number] = used_width(row)
        return row[:width]

    def _checked(self, chunk: Chunk) -> Chunk:
        for number, cells in self._misfits.items():
            if number <= chunk.row_numbers[-1]:
                raise InputError(
                    f"Row {number} of {self._grid.name} has {cells} cell{'s' * (cells != 1)} where "
                    f"the table has {self._layout.width}. Put quotes around a cell that holds the "
                    "separator, and write NA for a missing one."
                )
        return chunk

    def _cut_footer(self, chunk: Chunk) -> None:
        for _ in range(min(_MOST_FOOTER_ROWS, len(chunk.rows) - 1)):
            reason = self._footer_reason(chunk)
            if reason is None:
                return
            number = chunk.row_numbers.pop()
            self._leave_out(number, chunk.rows.pop(), reason)
            if self._short_rows[-1:] == [number]:
                self._short_rows.pop()

    def _footer_reason(self, chunk: Chunk) -> str | None:
        row, number = chunk.rows[-1], chunk.row_numbers[-1]
        at, lead = next(((at, c.strip()) for at, c in enumerate(row) if c.strip()), (0, ""))
        if kind_of(lead) is not Kind.WORD:
            return None
        # 'Average' may be a rating that other rows have too.
        if all(earlier[at].strip() != lead for earlier in chunk.rows[:-1]):
            if _TOTAL.fullmatch(lead):
                return "a total"
            if _STATISTIC.fullmatch(lead):
                return "a summary"
        set_apart = number > chunk.row_numbers[-2] + 1
        prose = set_apart or _SENTENCE.fullmatch(lead) is not None
        if number in self._misfits:
            prose = prose or Kind.NUMBER not in map(kind_of, row)
            return "a footnote" if prose else None
        alone = filled(row) == 1 or self._short_rows[-1:] == [number]
        return "a footnote" if prose and alone else None

    def _leave_out(self, number: int, row: Row, reason: str) -> None:
        if not self._left_out[reason]:
            self._first_left_out[reason] = f"row {number} ({quoted(row)})"
        self._left_out[reason] += 1
