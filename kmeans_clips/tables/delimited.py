"""Text as rows of cells: finds the separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import chain, islice

from kmeans_clips.tables.cells import Kind, kind_of
from kmeans_clips.tables.grid import SPACES, Grid, Row, is_blank, is_comment, quoted
from kmeans_core.errors import InputError

_ALIGNED = "aligned"  # Two spaces or more, so that a name may hold one.
_UNSPLIT = "unsplit"
_CHARACTERS = ("\t", ";", "|", ",")
_BY_PREFERENCE = (*_CHARACTERS, _ALIGNED, SPACES, _UNSPLIT)

_HEAD_LINES = 200
_HEAD_CHARACTERS = 200_000
_BLOCK_CHARACTERS = 1 << 18

_EXCEL_HINT = re.compile(r'"?sep=([^\n])"?[,;\t]*\n', re.IGNORECASE)
_WIDE_GAP = re.compile(r"\s{2,}|\t")
_QUOTED_OR_BARE = re.compile(r'"([^"]*)"|(\S+)')
_WELDED_NUMBERS = re.compile(r"[-+\d.]*\d[ \t;|,][-+\d. \t;|,]*")
_JSON_OR_MARKUP = re.compile(
    r'\s*(?:\[\s*[\[{(]|[\[(][-\d.]+,|\{\s*["\\]|<(?:[!?]|html|table))', re.IGNORECASE
)


@dataclass(frozen=True)
class _Trial:
    """How the head of the file looks when split by one separator."""

    separator: str
    rows: int  # With a number in them.
    numbers: int
    header_fits: bool
    even: bool  # Nearly all rows have the same width.
    clean: bool  # Cells such as '5;9' are rare.

    @property
    def evidence(self) -> int:
        return self.header_fits + self.even + self.clean


def text_grid(text: str, name: str, decimal: str | None) -> Grid:
    if not text or text.isspace():
        raise InputError(f"{name} is empty.")
    if _JSON_OR_MARKUP.match(text):
        raise InputError(
            f"{name} looks like JSON, code or a web page. Save the table as CSV or xlsx."
        )
    notes: tuple[str, ...] = ()
    if hint := _EXCEL_HINT.match(text):
        separator, text = hint[1], text[hint.end() - 1 :]
    else:
        separator, notes = _find_separator(text, name, decimal)

    def rows() -> Iterator[Row]:
        return _checked(_split(_lines(text), separator, strict=True), name)

    if len(first_two := list(islice(filter(None, rows()), 2))) == 1:
        cells = first_two[0]
        if len(cells) > 2 and all(kind_of(cell) is Kind.NUMBER for cell in cells):
            note = f"Read the single row of {name} as one column."
            return Grid(name, lambda: ([cell] for cell in cells), None, (note,))
    between = {_ALIGNED: SPACES, _UNSPLIT: None}.get(separator, separator)
    return Grid(name, rows, between, notes, text.count("\n") - text.count("\n\n") - _HEAD_LINES)


def _lines(text: str) -> Iterator[str]:
    """In blocks, because StringIO keeps four bytes for each character."""

    def blocks() -> Iterator[StringIO]:
        start = 0
        while start < len(text):
            end = text.find("\n", start + _BLOCK_CHARACTERS) + 1 or len(text)
            yield StringIO(text[start:end])
            start = end

    return chain.from_iterable(blocks())


def _split(lines: Iterable[str], separator: str, *, strict: bool) -> Iterator[Row]:
    if separator == SPACES:
        return (_split_quoted(line) if '"' in line else line.split() for line in lines)
    if separator == _ALIGNED:
        return ([cell.strip('"') for cell in _WIDE_GAP.split(line.strip())] for line in lines)
    if separator == _UNSPLIT:
        return ([_unquoted(line.strip())] for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _split_quoted(line: str) -> Row:
    return [inside or bare for inside, bare in _QUOTED_OR_BARE.findall(line)]


def _unquoted(line: str) -> str:
    return line[1:-1] if line.count('"') == 2 and line[0] == line[-1] == '"' else line


def _checked(rows: Iterator[Row], name: str) -> Iterator[Row]:
    whole_rows = 0
    try:
        for row in rows:
            yield row
            whole_rows += 1
    except csv.Error:
        raise InputError(
            f'Row {whole_rows + 1} of {name} has a quotation mark (") that does not close at the '
            "end of its cell, or a cell far too long. Correct that row."
        ) from None


def _find_separator(text: str, name: str, decimal: str | None) -> tuple[str, tuple[str, ...]]:
    head = list(islice(StringIO(text[:_HEAD_CHARACTERS].lstrip("\n")), _HEAD_LINES))
    trials = {
        separator: trial
        for separator in _BY_PREFERENCE
        if (trial := _try(head, separator)) is not None
    }
    if not trials:
        return next((mark for mark in _CHARACTERS if mark in head[0]), _UNSPLIT), ()
    most_rows = max(trial.rows for trial in trials.values())
    trials = {separator: t for separator, t in trials.items() if t.rows >= 0.6 * most_rows}
    split_rows = max((t.rows for t in trials.values() if t.separator != _UNSPLIT), default=0)

    def merit(trial: _Trial) -> tuple[int, bool, bool, int]:
        explains_more = trial.separator == _UNSPLIT and trial.rows > split_rows
        return trial.evidence, explains_more, trial.separator in _CHARACTERS, trial.numbers

    best = max(trials.values(), key=merit).separator
    if best in (",", _UNSPLIT) and "," in trials and _UNSPLIT in trials:
        return _one_column_or_two(head, best, trials[","], name, decimal)
    if best == SPACES and _UNSPLIT in trials and trials[_UNSPLIT].rows == split_rows:
        return best, ("Read spaces as separating columns; delete them if they mark thousands.",)
    return best, ()


def _one_column_or_two(
    head: list[str], best: str, comma: _Trial, name: str, decimal: str | None
) -> tuple[str, tuple[str, ...]]:
    """For a file whose lines look like 1,5."""
    pairs = [line.strip() for line in head if re.fullmatch(r"[-+]?\d+,\d+\s*", line)]
    if not pairs:
        return best, ()
    if decimal == ",":
        return _UNSPLIT, ()
    if comma.header_fits and ", " not in head[0]:  # 'Weight, kg' may be one name.
        return ",", ()
    thousands = all(re.search(r",\d{3}$", pair) for pair in pairs)
    if decimal == ".":
        return best if thousands else ",", ()
    if best == _UNSPLIT:
        note = f"Read {quoted(pairs[0])} as one number; add --decimal . if it is two columns."
        return best, () if thousands else (note,)
    if padded := next((pair for pair in pairs if re.search(r",0\d", pair)), None):
        raise InputError(
            f"{name} has lines such as {quoted(padded)} and no header. Add --decimal , if that "
            "is one number, or --decimal . if it is two columns."
        )
    return best, (f"Read {quoted(pairs[0])} as two columns; add --decimal , if it is one number.",)


def _try(head: list[str], separator: str) -> _Trial | None:
    if separator in _CHARACTERS and not any(separator in line for line in head):
        return None
    try:
        rows = [row for row in _split(head, separator, strict=False) if not is_blank(row)]
    except csv.Error:
        return None
    split = separator != _UNSPLIT
    counts = [
        0
        if (split and len(row) == 1) or is_comment(row)
        else sum(kind_of(cell) is Kind.NUMBER for cell in row)
        for row in rows
    ]
    body = [row for row, count in zip(rows, counts, strict=True) if count]
    if not body:
        return None
    width, rows_that_wide = Counter(map(len, body)).most_common(1)[0]
    first = next(at for at, row in enumerate(rows) if counts[at] and len(row) == width)
    above = rows[first - 1] if first else []
    uncut = split or not any(mark in "".join(above) for mark in _CHARACTERS)
    welded = sum(any(map(_is_welded, row)) for row in body)
    return _Trial(
        separator,
        rows=len(body),
        numbers=sum(counts),
        header_fits=len(above) == width and uncut,
        even=rows_that_wide >= min(0.9 * len(body), len(body) - 1),
        clean=welded <= len(body) / 2,
    )


def _is_welded(cell: str) -> bool:
    return _WELDED_NUMBERS.fullmatch(cell) is not None and kind_of(cell) is Kind.WORD
