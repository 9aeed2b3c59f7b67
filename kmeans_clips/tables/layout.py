"""Where the table is in a grid: its header, its first row of data and its width."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from kmeans_clips.tables.cells import Kind, kind_of, loosely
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
from kmeans_core.errors import InputError

_HEAD_ROWS = 200
_HEAD_CELLS = 40_000
_MOST_PREAMBLE_ROWS = 40
_UNIT = re.compile(
    r"[(\[].*[)\]]|.*[%°$€£¥/²³].*|[kcmµμnd]?[mgls]|[kMG]?(?:W|Wh|Hz|Pa|J|N|V|B)|in .+"
    r"|(?i:units?|years?|yrs?|months?|days?|hours?|h|min|mins|minutes|sec|seconds|in|inch|inches"
    r"|ft|lbs?|oz|mph|kcal|ppm|mmHg|bpm|usd|eur|gbp|chf|count|pcs|points|pts|percent|deg\w*"
    r"|\w*(?:metre|meter|gram)s?|\d+-\d+)"
)


@dataclass(frozen=True)
class Layout:
    header: Row | None  # As wide as the table; an unnamed column has "".
    first_row: int  # Counted from 1, as a spreadsheet does.
    width: int
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class _Line:
    number: int
    cells: Row
    kinds: list[Kind]


def find_layout(grid: Grid, has_header: bool | None) -> Layout:
    head = _Head(grid)
    first = head.first_with_numbers()
    above, below = head.lines[:first], head.lines[first:]
    header = None if has_header is False else head.header_among(above)
    complete = header is not None and head.is_complete(header)
    if not complete and (head.is_numeric_header(below) if has_header is None else has_header):
        header, above, below = below[0], [*above, below[0]], below[1:]
    if not below:
        raise InputError(f"{grid.name} has a header but no rows of numbers below it.")

    first_row = below[0].number
    notes = []
    if header is not None:
        under = above[above.index(header) + 1 :]
        above = above[: above.index(header)]
        if under and head.is_units(under[0]):
            units = under.pop(0)
            notes.append(f"Left out row {units.number}, the units: {quoted(units.cells)}.")
        first_row = under[0].number if under else first_row
    else:
        while above and head.is_row_of_gaps(above[-1]):
            first_row = above.pop().number
    if above:
        more = f" and {len(above) - 1} more" if len(above) > 1 else ""
        notes.insert(0, f"Left out {quoted(above[0].cells)}{more} above the table.")
    names = None if header is None else head.names(header, above, below)
    return Layout(names, first_row, head.width if names is None else len(names), tuple(notes))


class _Head:
    """The first rows that are not blank, and the columns in which they mostly have numbers."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self.lines = _first_lines(grid)
        body = [line for line in self.lines if Kind.NUMBER in line.kinds]
        if not body:
            raise InputError(
                f"{grid.name} has no rows of numbers; it starts with {quoted(self.lines[0].cells)}."
                " k-means needs a table with at least one column of numbers."
            )
        # Reversed, so that on a tie a later row counts for more than a title.
        self.width = Counter(len(line.cells) for line in reversed(body)).most_common(1)[0][0]
        columns = zip(*(line.kinds for line in body if len(line.cells) == self.width), strict=True)
        tallies = [(kinds.count(Kind.NUMBER), kinds.count(Kind.WORD)) for kinds in columns]
        self._numeric = [at for at, (n, words) in enumerate(tallies) if n and n >= words] or [
            at for at, (n, _) in enumerate(tallies) if n
        ]

    def first_with_numbers(self) -> int:
        """The first line with a number where numbers belong, past details such as 'Year, 2024'."""
        found = [
            at
            for at, line in enumerate(self.lines)
            if self._cells(line, Kind.NUMBER) and not self._is_title(line)
        ]
        if not found:
            raise InputError(f"{self._grid.name} has no column of numbers.")
        for at, following in pairwise(found):
            line, heading = self.lines[at], self.lines[following - 1]
            if at > _MOST_PREAMBLE_ROWS or line.kinds[0] is not Kind.WORD:
                break
            if following > at + 1 and self._starts_table(heading):
                details = [self.lines[earlier] for earlier in found if earlier <= at]
                if all(self._is_detail(detail, heading) for detail in details):
                    return following
        return found[0]

    def header_among(self, above: list[_Line]) -> _Line | None:
        headings = [line for line in above if self._is_heading(line)]
        if not headings:
            return None
        if len(headings) == 1:
            return headings[0]
        upper, lower = headings[-2:]
        names = [cell for cell in upper.cells if cell.strip()]
        if lower.number > upper.number + 1 or not self.is_complete(upper):
            return lower
        if len(set(names)) < len(names) or is_comment(upper.cells):
            return lower
        if self.is_units(lower):
            return upper
        # One word where a number belongs is more likely a slip in the first row than a header.
        is_title = self.width == 1 and " " in names[0].strip()
        return upper if len(self._cells(lower, Kind.WORD)) == 1 and not is_title else lower

    def is_complete(self, line: _Line) -> bool:
        """Names every column of numbers, except perhaps a first one of row names."""
        cells = line.cells
        return self._is_heading(line) and (
            len(cells) == self.width - 1
            or all(at < len(cells) and cells[at].strip() for at in self._numeric if at)
        )

    def is_units(self, line: _Line) -> bool:
        words = self._cells(line, Kind.WORD)
        if not words:
            return all(re.fullmatch(r"[(\[].*[)\]]|-?", cell.strip()) for cell in line.cells)
        return sum(1 for word in words if _UNIT.fullmatch(word.strip())) >= len(words) / 2

    def is_row_of_gaps(self, line: _Line) -> bool:
        return (
            len(line.cells) == self.width
            and not is_comment(line.cells)
            and not self._cells(line, Kind.WORD)
            and any(cell.strip() for cell in self._cells(line, Kind.GAP))
        )

    def is_numeric_header(self, lines: list[_Line]) -> bool:
        """Whether the first line names the columns although it holds numbers, such as years."""
        first, rest = lines[0], lines[1:]
        cells, words = self._cells(first, Kind.NUMBER), self._cells(first, Kind.WORD)
        values = [loosely(cell) or 0.0 for cell in cells]
        steps = {after - before for before, after in pairwise(values)}
        below = [
            line.cells[at]
            for at in self._numeric
            if first.kinds[at : at + 1] == [Kind.NUMBER]
            for line in rest
            if line.kinds[at : at + 1] == [Kind.NUMBER]
        ]
        if not below:
            return False
        if all(map(_is_year, cells)) and not all(map(_is_year, below)):
            in_sequence = bool(steps) and all(0 < abs(step) <= 10 for step in steps)
            apart = not any(1000 <= (loosely(cell) or 0.0) <= 3000 for cell in below)
            if words or (in_sequence and (apart or len(cells) > 2)):
                return True
            doubtful = in_sequence or (apart and Kind.WORD in first.kinds)
        elif cells == [str(at) for at in range(len(cells))] and not words:
            # What pandas writes for a frame without column names.
            unnamed_index = not first.cells[0] and all(line.cells[0] for line in rest)
            fractions = not any(cell.strip().lstrip("-").isdigit() for cell in below)
            if unnamed_index or (fractions and len(cells) > 1 and len(rest) >= 5):
                return True
            doubtful = False
        else:
            if len(words) > len(cells):
                return True
            evenly_spaced = len(cells) > 3 and len(steps) == 1 and 0 not in steps
            doubtful = bool(words) or (evenly_spaced and first.kinds[0] is not Kind.NUMBER)
        if doubtful:
            raise InputError(
                f"Row {first.number} of {self._grid.name}, {quoted(first.cells)}, could be column "
                "names or data. Add --header or --no-header."
            )
        return False

    def names(self, header: _Line, above: list[_Line], body: list[_Line]) -> Row:
        names = [" ".join(cell.strip().splitlines()) for cell in self._uncommented(header)]
        rows = [line.cells for line in body if len(line.cells) == self.width]
        used = Counter(map(used_width, rows)).most_common(1)[0][0] if rows else 0
        if len(names) == used - 1 and _are_row_names([row[0] for row in rows]):
            names = ["", *names]  # R gives its column of row names no heading.
        elif len(names) < used:
            raise InputError(
                f"Row {header.number} of {self._grid.name} names {len(names)} columns, but the "
                f"rows below have {used} cells. Name every column and put quotes around numbers "
                "that hold the separator, or add --no-header to choose columns by position."
            )
        elif above and above[-1].number == header.number - 1 and filled(above[-1].cells) > 1:
            # A name in a cell merged across two header rows is stored in the upper one.
            upper = above[-1].cells + [""] * len(names)
            names = [name or upper[at].strip() for at, name in enumerate(names)]
        return (names + [""] * self.width)[: max(self.width, used_width(names))]

    def _cells(self, line: _Line, kind: Kind) -> Row:
        """The line's cells of one kind that stand in columns of numbers."""
        return [line.cells[at] for at in self._numeric if line.kinds[at : at + 1] == [kind]]

    def _uncommented(self, line: _Line) -> Row:
        """numpy.savetxt puts '# ' before its header."""
        if line.cells[0] == "#" and self._grid.separator == SPACES and len(line.cells) > self.width:
            return line.cells[1:]
        return [re.sub(r"^# (?!of )", "", line.cells[0]), *line.cells[1:]]

    def _is_heading(self, line: _Line) -> bool:
        cells = self._uncommented(line)
        if self._grid.separator == SPACES and len(cells) not in (self.width, self.width - 1):
            return False
        if self.width > 1 and filled(cells) == 1:
            only_name = len(self._numeric) == 1 or (self.width == 2 and not cells[0].strip())
            return only_name and len(cells) > 1 and bool(self._cells(line, Kind.WORD))
        shifted = len(cells) == self.width - 1 and line.kinds[-1] is Kind.WORD
        return shifted or bool(self._cells(line, Kind.WORD))

    def _is_title(self, line: _Line) -> bool:
        wrong_width = len(line.cells) != self.width
        return wrong_width and line.kinds[0] is Kind.WORD and 0 in self._numeric

    def _starts_table(self, heading: _Line) -> bool:
        """Whether a heading below rows with numbers is the first of its size."""
        earlier = self.lines[: self.lines.index(heading)]
        size = filled(heading.cells)
        rivals = [line for line in earlier if self._is_heading(line) and filled(line.cells) == size]
        return (
            self.is_complete(heading)
            and not is_comment(heading.cells)
            # Details such as 'Source, Registry' look like the header of two columns.
            and all(line.cells != heading.cells for line in rivals)
            and (size <= 2 or all(Kind.NUMBER in line.kinds for line in rivals))
        )

    def _is_detail(self, line: _Line, heading: _Line) -> bool:
        at = self.lines.index(heading)
        before, after = self.lines[at - 1].number, self.lines[at + 1].number
        set_apart = before < heading.number - 1 and after == heading.number + 1
        return (
            filled(line.cells) < filled(heading.cells)
            or len(line.cells) > len(heading.cells)
            or bool(self._cells(line, Kind.WORD))
            or (set_apart and filled(line.cells) <= 2)
        )


def _first_lines(grid: Grid) -> list[_Line]:
    lines: list[_Line] = []
    cells = 0
    for number, row in enumerate(grid.rows(), 1):
        if is_blank(row):
            continue
        kinds = [Kind.WORD] * len(row) if is_comment(row) else list(map(kind_of, row))
        lines.append(_Line(number, row, kinds))
        cells += len(row)
        if len(lines) >= _HEAD_ROWS or (cells > _HEAD_CELLS and len(lines) >= 10):
            break
    if not lines:
        raise InputError(f"{grid.name} is empty.")
    return lines


def _is_year(cell: str) -> bool:
    return re.fullmatch(r"(?:18|19|20)\d\d", cell.strip()) is not None


def _are_row_names(cells: Row) -> bool:
    if len(set(cells)) < len(cells):
        return False
    if all(cell.isdecimal() for cell in cells):
        return all(int(before) < int(after) for before, after in pairwise(cells))
    return all(kind_of(cell) is Kind.WORD for cell in cells)
