"""Where the table is in a grid: its header, its first row of data and its width."""

import re
from collections import Counter, deque
from collections.abc import Iterable
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from kmeans_clips.tables.cells import UNIT, Kind, kind_of
from kmeans_clips.tables.grid import Grid, Row, filled, is_blank, is_comment, quoted, used_width
from kmeans_clips.tables.numeric_header import is_numeric_header
from kmeans_clips.tables.row_ranges import RowRanges
from kmeans_core.errors import InputError

_HEAD_ROWS = 200
_HEAD_CELLS = 40_000


class Layout(NamedTuple):
    header: Row | None  # As wide as the table; an unnamed column has "".
    width: int
    numeric: list[int]  # The columns that mostly hold numbers.
    top: int  # The first row below the header. Rows count from 1, as in a spreadsheet.
    first_row: int  # Of data; rows of units or questions may come before it.
    notes: tuple[str, ...] = ()


class _Line(NamedTuple):
    number: int
    cells: Row
    kinds: list[Kind]


def find_layout(grid: Grid, has_header: bool | None, wanted: RowRanges | None) -> Layout:
    numbered = enumerate(grid.rows(), 1)
    # Above --rows, the header is at the top of the file, or just above a table further down.
    earlier = islice(numbered, wanted.first - 1 if wanted else 0)
    above = _lines(islice(earlier, 10)) + _lines(deque(earlier, _HEAD_ROWS))
    head = _Head(grid, _lines(pair for pair in numbered if not wanted or pair[0] in wanted))
    header = None if has_header is False else head.find_header(above, bool(wanted), has_header)
    first = wanted.first if wanted else head.first_row(header)
    return head.layout(header, [line for line in above + head.lines if line.number < first], first)


class _Head:
    """The first rows that are not blank, and the columns in which they mostly have numbers."""

    def __init__(self, grid: Grid, lines: list[_Line]) -> None:
        self._name, self._by_spaces, self.lines = grid.name, grid.separator == " ", lines
        body = [line for line in lines if Kind.NUMBER in line.kinds]
        if not body:
            start = f"; it starts with {quoted(lines[0].cells)}" if lines else ""
            raise InputError(f"{grid.name} has no rows of numbers{start}.")
        # Reversed, so that on a tie a later row counts for more than a title.
        self._width = Counter(len(line.cells) for line in reversed(body)).most_common(1)[0][0]
        self._body = [line for line in body if len(line.cells) == self._width]
        columns = zip(*(line.kinds for line in self._body), strict=True)
        tallies = [(kinds.count(Kind.NUMBER), kinds.count(Kind.WORD)) for kinds in columns]
        self._numeric = [at for at, (n, words) in enumerate(tallies) if n and n >= words] or [
            at for at, (n, _) in enumerate(tallies) if n
        ]

    def find_header(self, above: list[_Line], named: bool, has_header: bool | None) -> _Line | None:
        """If --rows has `named` the data, only the lines `above` it can be the header."""
        lines = above + self.lines
        numbered = [at for at, line in enumerate(lines) if self._has_numbers(line)] or [0]
        clean = next((at for at in numbered if not self._cells(lines[at], Kind.WORD)), numbered[0])
        header = self._heading_among(lines[: (len(above) if named else clean) + 1])
        if header is lines[0] and not (named or has_header) and self._repeats_one_word(lines[0]):
            raise self._header_or_data(lines[0])
        if (header and self._names_all(header)) or (named and numbered[0] >= len(above)):
            return header
        first, *rest = lines[numbered[0] :]
        rows = [line.cells for line in rest]
        verdict = is_numeric_header(first.cells, rows, self._numeric)
        if header and len(header.cells) == self._width - 1:  # From R, or a title with a comma.
            return first if verdict else header
        verdict = has_header or verdict
        if verdict is None and not named:
            raise self._header_or_data(first)
        return header if verdict is False else first

    def first_row(self, header: _Line | None) -> int:
        """Past titles, a row of units, or a survey export's rows of questions."""
        below = [line for line in self.lines if not header or line.number > header.number]
        lead = list(takewhile(lambda line: not self._cells(line, Kind.NUMBER), below))
        if lead == below:
            raise InputError(f"{self._name} has no rows of numbers below its header.")
        if header is None:
            return next((line for line in below if self._may_be_data(line)), below[0]).number
        if any('{"ImportId"' in line.cells[-1] for line in lead):
            return lead[-1].number + 1
        return (lead[0] if lead and self._is_units(lead[0]) else header).number + 1

    def layout(self, header: _Line | None, above: list[_Line], first: int) -> Layout:
        unwanted = [line.number for line in above if self._has_numbers(line)]
        top = header.number + 1 if header else min([first, *unwanted])
        titles = [line for line in above if line.number < top and line is not header]
        more = f" and {len(titles) - 1} more" if titles[1:] else ""
        notes = (f"Left out {quoted(titles[0].cells)}{more} above the table.",) if titles else ()
        names = self._names(header, titles) if header else None
        return Layout(names, len(names or ()) or self._width, self._numeric, top, first, notes)

    def _header_or_data(self, line: _Line) -> InputError:
        row = f"Row {line.number} of {self._name}, {quoted(line.cells)},"
        return InputError(f"{row} could be column names or data. Add --header or --no-header.")

    def _repeats_one_word(self, line: _Line) -> bool:
        """As in 'Ann, absent, absent'."""
        words = self._cells(line, Kind.WORD)
        return 0 not in self._numeric and len(set(words)) == 1 < len(words)

    def _heading_among(self, lines: list[_Line]) -> _Line | None:
        """The first line that names the columns, since a later one may be a row with words."""
        header = None
        for before, line, after in zip([lines[0], *lines], lines, lines[1:], strict=False):
            # Space above it ends details such as 'Source, Registry', or an earlier table.
            set_apart = line.number - before.number > after.number - line.number
            follows = before is not header or filled(before.cells) <= 2
            afresh = set_apart and follows and self._names_all(line)
            if self._is_heading(line) and (not header or afresh or self._is_title_of(header, line)):
                header = line
        return header

    def _is_title_of(self, upper: _Line, lower: _Line) -> bool:
        """Whether the upper of two headings is a title, a comment or names for sets of columns."""
        upper_repeats, lower_repeats = (
            len({*filter(None, line.cells)}) < filled(line.cells) for line in (upper, lower)
        )
        names_all = self._names_all(upper)
        weak = upper_repeats or not names_all or is_comment(upper.cells)
        return weak and not (lower_repeats and names_all) and not self._is_units(lower)

    def _is_heading(self, line: _Line) -> bool:
        cells = self._uncommented(line)
        misfit = self._by_spaces and len(cells) not in (self._width, self._width - 1)
        if misfit or self._cells(line, Kind.NUMBER):
            return False
        if self._width > 1 and filled(cells) == 1:
            only_name = len(self._numeric) == 1 or (self._width == 2 and not cells[0].strip())
            return only_name and len(cells) > 1 and bool(self._cells(line, Kind.WORD))
        shifted = len(cells) == self._width - 1 and line.kinds[-1] is Kind.WORD
        return shifted or bool(self._cells(line, Kind.WORD))

    def _names_all(self, line: _Line) -> bool:
        """Names every column of numbers, except perhaps a first one of row names."""
        return {0, *(at for at, cell in enumerate(line.cells) if cell.strip())} >= {*self._numeric}

    def _is_units(self, line: _Line) -> bool:
        """A name beside them, as in 'Ann, -, -', would make it a row of data."""
        cells = [cell.strip() for cell in line.cells]
        marked = not cells[0] or any(map(UNIT.fullmatch, cells))
        return marked and all(cell in ("", "-") or UNIT.fullmatch(cell) for cell in cells)

    def _is_detail(self, line: _Line) -> bool:
        """Such as 'Year, 2024' above a wider table, or a title with a number in it."""
        if line.kinds[0] is not Kind.WORD or Kind.NUMBER not in line.kinds:
            return False
        if 0 in self._numeric and len(line.cells) != self._width:
            return True
        return filled(line.cells) <= 2 < max(filled(each.cells) for each in self._body)

    def _has_numbers(self, line: _Line) -> bool:
        return bool(self._cells(line, Kind.NUMBER)) and not self._is_detail(line)

    def _may_be_data(self, line: _Line) -> bool:
        stated = self._cells(line, Kind.NUMBER) + self._cells(line, Kind.GAP)
        fits = len(line.cells) == self._width or not self._by_spaces
        is_clean = fits and not self._cells(line, Kind.WORD) and bool(filled(stated))
        return is_clean or self._has_numbers(line)

    def _names(self, header: _Line, titles: list[_Line]) -> Row:
        names = [" ".join(cell.strip().splitlines()) for cell in self._uncommented(header)]
        rows = [line.cells for line in self._body if line.number > header.number]
        used = Counter(map(used_width, rows)).most_common(1)[0][0] if rows else 0
        if len(names) == used - 1 and _are_row_names([row[0] for row in rows]):
            names = ["", *names]  # R gives its column of row names no heading.
        elif len(names) < used:
            raise InputError(
                f"Row {header.number} of {self._name} names {len(names)} columns, but the "
                f"rows below have {used} cells. Name every column and put quotes around numbers "
                "that hold the separator, or add --no-header to choose columns by position."
            )
        elif titles and titles[-1].number == header.number - 1 and filled(titles[-1].cells) > 1:
            # A name in a cell merged across two header rows is stored in the upper one.
            upper = titles[-1].cells + [""] * len(names)
            names = [name or upper[at].strip() for at, name in enumerate(names)]
        return (names + [""] * self._width)[: max(self._width, used_width(names))]

    def _cells(self, line: _Line, kind: Kind) -> Row:
        """The line's cells of one kind that stand in columns of numbers."""
        return [line.cells[at] for at in self._numeric if line.kinds[at : at + 1] == [kind]]

    def _uncommented(self, line: _Line) -> Row:
        """numpy.savetxt puts '# ' before its header."""
        first, *rest = line.cells
        if first == "#" and self._by_spaces and len(rest) >= self._width:
            return rest
        return [re.sub(r"^# (?!of )", "", first), *rest]


def _lines(numbered: Iterable[tuple[int, Row]]) -> list[_Line]:
    lines: list[_Line] = []
    for number, row in numbered:
        if not is_blank(row):
            kinds = [Kind.WORD] * len(row) if is_comment(row) else list(map(kind_of, row))
            lines.append(_Line(number, row, kinds))
            if len(lines) >= min(_HEAD_ROWS, max(10, _HEAD_CELLS // len(row))):
                break
    return lines


def _are_row_names(cells: Row) -> bool:
    if all(cell.isdecimal() for cell in cells):
        return all(int(before) < int(after) for before, after in pairwise(cells))
    return len(set(cells)) == len(cells) and all(kind_of(cell) is Kind.WORD for cell in cells)
