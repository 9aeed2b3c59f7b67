"""Text as rows of cells: finds the separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, islice
from operator import itemgetter
from typing import NamedTuple

from kmeans_clips.tables.cells import Kind, kind_of
from kmeans_clips.tables.grid import SPACES, Grid, Row, is_blank, is_comment, quoted
from kmeans_core.errors import InputError

_ALIGNED = "aligned"  # Two spaces or more, so that a name may hold one.
_UNSPLIT = "unsplit"
_CHARACTERS = ("\t", ";", "|", ",")
_BY_PREFERENCE = (*_CHARACTERS, _ALIGNED, SPACES, _UNSPLIT)
_BY_NAME = {"tab": "\t", "space": SPACES, "none": _UNSPLIT}

_HEAD_LINES = 200
_HEAD_CHARACTERS = 200_000

_EXCEL_HINT = re.compile(r'"?sep=([^\n])"?[,;\t]*\n', re.IGNORECASE)
_WIDE_GAP = re.compile(r"\s{2,}|\t")
_QUOTED_OR_BARE = re.compile(r'"([^"]*)"|(\S+)')
_WELDED_NUMBERS = re.compile(r"[-+\d.]*\d[ \t;|,][-+\d. \t;|,]*")
_JSON_OR_MARKUP = re.compile(
    r'\s*(?:\[\s*[\[{(]|[\[(][-\d.]+,|\{\s*["\\]|<(?:[!?]|html|table))', re.IGNORECASE
)


class _Trial(NamedTuple):
    """How the head of the file looks when split by one separator."""

    separator: str
    rows: int  # With a number in them.
    numbers: int
    header_fits: bool
    evidence: int  # A header that fits, rows of one width, and few cells such as '5;9'.


def text_grid(text: str, name: str, wanted: str | None, decimal: str | None) -> Grid:
    if not text or text.isspace():
        raise InputError(f"{name} is empty.")
    if _JSON_OR_MARKUP.match(text):
        raise InputError(f"{name} looks like JSON, code or a web page. Save it as CSV or xlsx.")
    separator = _BY_NAME.get(wanted or "", wanted)
    if wanted is not None and wanted not in _BY_NAME and (len(wanted) != 1 or wanted in '"\r\n'):
        raise InputError(f"--separator takes one character, or one of: {', '.join(_BY_NAME)}.")
    if hint := _EXCEL_HINT.match(text):
        separator, text = separator or hint[1], text[hint.end() - 1 :]
    separator = separator or _find_separator(text, name, decimal)

    def rows() -> Iterator[Row]:
        return _checked(_split(_lines(text), separator, strict=True), name)

    if len(first_two := list(islice(filter(None, rows()), 2))) == 1:
        cells = first_two[0]
        if len(cells) > 2 and all(kind_of(cell) is Kind.NUMBER for cell in cells):
            note = f"Read the single row of {name} as one column."
            return Grid(name, lambda: ([cell] for cell in cells), None, (note,))
    between = {_ALIGNED: SPACES, _UNSPLIT: None}.get(separator, separator)
    return Grid(name, rows, between, (), text.count("\n") - text.count("\n\n") - _HEAD_LINES)


def _lines(text: str) -> Iterator[str]:
    """One by one, because StringIO would keep four bytes for each character."""
    return map(itemgetter(0), re.finditer(r".*\n|.+", text))


def _split(lines: Iterable[str], separator: str, *, strict: bool) -> Iterator[Row]:
    if separator == SPACES:
        cells = _QUOTED_OR_BARE.findall
        return ([*map("".join, cells(line))] if '"' in line else line.split() for line in lines)
    if separator == _ALIGNED:
        return ([cell.strip('"') for cell in _WIDE_GAP.split(line.strip())] for line in lines)
    if separator == _UNSPLIT:
        return ([line.strip().strip('"')] for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _checked(rows: Iterator[Row], name: str) -> Iterator[Row]:
    numbers = count(1)
    try:
        yield from map(itemgetter(0), zip(rows, numbers, strict=False))
    except csv.Error:
        raise InputError(
            f'Row {next(numbers)} of {name} has a quotation mark (") that does not close at the '
            "end of its cell, or a cell far too long. Correct that row."
        ) from None


def _find_separator(text: str, name: str, decimal: str | None) -> str:
    head = list(islice(_lines(text[:_HEAD_CHARACTERS].lstrip("\n")), _HEAD_LINES))
    trials = [trial for separator in _BY_PREFERENCE if (trial := _try(head, separator))]
    if not trials:
        return next((mark for mark in _CHARACTERS if mark in head[0]), _UNSPLIT)
    most_rows = max(trial.rows for trial in trials)
    rivals = {trial.separator: trial for trial in trials if trial.rows >= 0.6 * most_rows}
    best = max(rivals.values(), key=lambda t: (t.evidence, t.separator in _CHARACTERS, t.numbers))
    split, whole = rivals.get(",") or rivals.get(SPACES), rivals.get(_UNSPLIT)
    if split and whole and best in (split, whole) and whole.rows >= split.rows:
        one_name = whole.header_fits and not split.header_fits
        return _UNSPLIT if one_name else _one_column_or_more(text, name, split, decimal)
    return best.separator


def _one_column_or_more(text: str, name: str, split: _Trial, decimal: str | None) -> str:
    """For a file whose lines, such as 1,5 or 12 500, could each be one number."""
    by_comma = split.separator == ","
    tails = re.findall(r",(\d+)\s", text[:_HEAD_CHARACTERS] + " ")
    lengths = set(map(len, tails))
    if by_comma and (decimal == "," or (decimal and lengths != {3})):
        return _UNSPLIT if decimal == "," else ","
    # Decimals are short, and padded to one length or not at all; whole numbers never are padded.
    ragged = len(lengths) > 1 and any(re.search(r"\d0$", tail) for tail in tails)
    whole = (ragged or max(lengths, default=0) > 3) and not any(re.match(r"0\d", t) for t in tails)
    pair = re.search(rf"(?m)^.*\d{',' if by_comma else ' '}\d.*$", text)
    # 'Weight, kg' and 'Annual income' may each be one name.
    named = split.header_fits and ", " not in text.lstrip().partition("\n")[0]
    if pair is None or (by_comma and (named or whole)):
        return split.separator
    row = text.count("\n", 0, pair.start()) + 1
    raise InputError(
        f"Row {row} of {name} has {quoted(pair[0])}, which could be one number or more. Add "
        f"--separator none for one column, or --separator {',' if by_comma else 'space'} for more."
    )


def _try(head: list[str], separator: str) -> _Trial | None:
    if separator in _CHARACTERS and not any(separator in line for line in head):
        return None
    try:
        rows = [row for row in _split(head, separator, strict=False) if not is_blank(row)]
    except csv.Error:
        return None
    split = separator != _UNSPLIT
    counts = [list(map(kind_of, row)).count(Kind.NUMBER) for row in rows]
    numbered = [
        at
        for at, row in enumerate(rows)
        if counts[at] and (len(row) > 1) == split and not is_comment(row)
    ]
    if not numbered:
        return None
    body = [rows[at] for at in numbered]
    width, rows_that_wide = Counter(map(len, body)).most_common(1)[0]
    first = next(at for at in numbered if len(rows[at]) == width)
    above = rows[first - 1] if first else []
    fits = len(above) == width and (split or not set(_CHARACTERS) & set(above[0]))
    even = rows_that_wide >= min(0.9 * len(body), len(body) - 1)
    words = ([cell for cell in row if kind_of(cell) is Kind.WORD] for row in body)
    clean = sum(any(map(_WELDED_NUMBERS.fullmatch, row)) for row in words) <= len(body) / 2
    numbers = sum(counts[at] for at in numbered)
    return _Trial(separator, len(body), numbers, fits, [fits, even, clean].count(True))
