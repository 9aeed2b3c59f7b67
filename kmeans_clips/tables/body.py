"""The rows of data, without comments, footnotes and repeats of the header."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from kmeans_clips.tables.cells import Kind, kind_of
from kmeans_clips.tables.grid import SPACES, Grid, Row, filled, is_blank, is_comment, used_width
from kmeans_clips.tables.layout import Layout
from kmeans_clips.tables.row_ranges import RowRanges
from kmeans_core.data.dataset import Reason
from kmeans_core.errors import InputError

_CELLS_PER_CHUNK = 1 << 14
REMARK = re.compile(r"\s*(?:# |©|(?:sources?|notes?|quelle|fuente|n\.?b\.?) ?:)", re.IGNORECASE)
_SENTENCE = re.compile(r"[*©].*|\D*[^\W\d] ?:.*|\S+(?: \S+){3,}", re.DOTALL)


class Body:
    """The data, from the top at each call. What was left out is known once all of it is read."""

    def __init__(self, grid: Grid, layout: Layout, wanted: RowRanges | None) -> None:
        self._grid, self._layout, self.wanted = grid, layout, wanted
        self.left_out: defaultdict[Reason, set[int]] = defaultdict(set)  # Row numbers.
        self.notes: list[str] = []

    def chunks(self, unwanted_too: bool = False) -> Iterator[tuple[Sequence[int], list[Row]]]:
        """Row numbers and columns of cells, a few thousand cells at a time."""
        numbered = self.rows(unwanted_too)
        while pairs := list(islice(numbered, max(_CELLS_PER_CHUNK // self._layout.width, 60))):
            numbers, rows = zip(*pairs, strict=True)
            yield numbers, list(map(list, zip(*rows, strict=True)))

    def rows(self, unwanted_too: bool = False) -> Iterator[tuple[int, Row]]:
        """With their numbers, and all as wide as the table. Unwanted ones are not among --rows."""
        header, width, first = self._layout.header, self._layout.width, self._layout.first_row
        # A header of numbers could be equal to a row of data.
        repeated = header if header and Kind.WORD in map(kind_of, header) else None
        probe, wanted = self._layout.numeric[-1], self.wanted
        earlier = last = number = first - 1  # The last two rows of data, and the present row.
        for number, row in islice(enumerate(self._grid.rows(), 1), self._layout.top - 1, None):
            # Nearly every row passes this quick test, and needs no closer look.
            plain = len(row) == width and row[probe][-1:].isdigit() and row != repeated
            if not plain and is_blank(row):
                continue
            if wanted and number not in wanted:
                self.left_out["not_in_rows"].add(number)
                if unwanted_too:
                    *cells, _ = (row + [""] * width)[:width]
                    yield number, [*cells, " ".join(row[width - 1 :])]
            elif not wanted and (number < first or row == repeated):
                self.left_out["heading"].add(number)
            elif (
                not wanted
                and (not plain or REMARK.match(row[0]))
                and self._is_remark(row, set_apart=number - last > max(1, last - earlier))
            ):
                self.left_out["remark"].add(number)
            else:
                earlier, last = last, number
                yield number, row if len(row) == width else self._fitted(number, row)
        if wanted and wanted.last_named > number:
            raise InputError(f"{self._grid.name} has no row {wanted.last_named}. Correct --rows.")

    def _is_remark(self, row: Row, set_apart: bool) -> bool:
        """A comment or footnote. A row that could be data, whatever its label, is not one."""
        kinds = list(map(kind_of, row))
        fits = used_width(row) <= self._layout.width <= len(row)
        in_place = {kinds[at] for at in self._layout.numeric} if fits else set()
        if Kind.NUMBER in in_place and Kind.WORD not in in_place:
            return False
        if is_comment(row) or REMARK.match(row[0]):
            return True
        prose = _SENTENCE.fullmatch(" ".join(cell.strip() for cell in row if cell.strip()))
        if Kind.NUMBER in kinds:
            return not fits and set_apart and prose is not None
        loose = filled(row) == 1 or not fits
        return loose and Kind.WORD in kinds and (set_apart or prose is not None)

    def _fitted(self, number: int, row: Row) -> Row:
        width = self._layout.width
        if self._grid.separator == "\t" and used_width(row) > width == filled(row):  # Doubled tabs.
            return [cell for cell in row if cell.strip()]
        # Between spaces, nothing shows which cell is missing.
        if used_width(row) > width or self._grid.separator == SPACES:
            raise InputError(
                f"Row {number} of {self._grid.name} has {used_width(row)} cells where the table "
                f"has {width}. Put quotes around a cell that holds the separator, and write NA for "
                "a missing one. If it is not data, name the rows that are with --rows."
            )
        if not self.notes and len(row) < used_width(self._layout.header or ["?"] * width):
            self.notes.append(f"Row {number} has too few cells; in such rows the last are empty.")
        return (row + [""] * width)[:width]
