"""Which columns to cluster: those asked for, or the obvious ones."""

import re
import shlex
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import pairwise

from kmeans_clips.tables.cells import Kind, is_gap, kind_of
from kmeans_clips.tables.grid import quoted
from kmeans_core.dataset import MAX_COLUMNS
from kmeans_core.errors import InputError

SAMPLE_ROWS = 200
_MOST_LISTED = 30
_ID_TITLE = re.compile(
    r"(?i:(?:.*[\W_])?id\W*|id[\W_].*|#|n[or]\.?|n[°º]|index|idx|obs|rows?|rownames|unnamed: \d+"
    r"|s[lr]?\.? ?no\.?|(?:customer|student|user|client|order|item|product|sample|case|row|roll"
    r"|serial|record|account|invoice|employee|patient)[ _.]?(?:id|no\.?|nr\.?|number|#))"
    r"|.*[a-z]I[Dd]"
)
_RANGE = re.compile(r"(\d{1,9}) ?(?:-|–|\.\.) ?(\d{1,9})")
_STARTS_AS_NUMBER = re.compile(r"[<>~]? ?-?[\d.,]+ ?[^\d\s]{0,8}")


@dataclass(frozen=True)
class Column:
    index: int
    heading: str | None  # None when the table has no header.
    sample: Sequence[str]  # Its first cells.

    @property
    def title(self) -> str:
        return self.heading or f"column {self.index + 1}"

    @cached_property
    def is_numeric(self) -> bool:
        """Stray words do not stop it counting, so that they are reported rather than avoided."""
        kinds = [kind_of(cell) for cell in self.sample]
        numbers = kinds.count(Kind.NUMBER)
        return numbers > 0 and 2 * numbers >= kinds.count(Kind.WORD)

    @cached_property
    def is_named_as_id(self) -> bool:
        whole = all(re.fullmatch(r"\d+(?:[.,]0+)?", cell) for cell in self._numbers)
        if self.heading == "" and self.index == 0:
            return whole and len(set(self._numbers)) == len(self._numbers)
        return whole and _ID_TITLE.fullmatch(self.heading or "") is not None

    @cached_property
    def counts_rows(self) -> bool:
        cells = self._numbers
        if len(cells) < 5 or self.title.lower() in ("x", "y", "z"):
            return False
        if not all(re.fullmatch(r"\d{1,18}(?:\.0)?", cell) for cell in cells):
            return False
        values = [int(cell.removesuffix(".0")) for cell in cells]
        consecutive = all(after == before + 1 for before, after in pairwise(values))
        return consecutive and (values[0] <= 1 or (self.index == 0 and len(values) >= 10))

    @cached_property
    def _numbers(self) -> list[str]:
        return [cell.strip() for cell in self.sample if kind_of(cell) is Kind.NUMBER]


@dataclass(frozen=True)
class Choice:
    columns: list[Column]
    truth: Column | None
    label: Column | None
    notes: list[str]


def choose(
    name: str, table: list[Column], wanted: Sequence[str], truth: str | None, label: str | None
) -> Choice:
    finder = _Finder(name, table)
    truth_column = None if truth is None else finder.one(truth, "--truth")
    label_column = None if label is None else finder.one(label, "--label")
    words = [wanted] if isinstance(wanted, str) else [str(word) for word in wanted]
    everything = [_key(word) for word in words] == ["all"]
    notes: list[str] = []
    if not everything and any(word.strip() for word in words):
        columns = finder.several(words)
        for column in columns:
            _require_numbers(name, column, table)
    else:
        free = [c for c in table if c is not truth_column and c is not label_column]
        columns, notes = _measurements(name, free)
        if len(columns) > 2 and not everything:
            raise InputError(
                f"{name} has {len(columns):,} columns of numbers:\n{_listing(columns)}\n"
                f"Choose among them, or take them all with --columns all. For example:\n"
                f"  --columns {shlex.quote(','.join(map(finder.spelling, columns[:2])))}"
            )
    if len(columns) > MAX_COLUMNS:
        raise InputError(
            f"{name} has {len(columns):,} columns to cluster, and the limit is {MAX_COLUMNS}. "
            f"Choose fewer, as in --columns 1-{MAX_COLUMNS}."
        )
    return Choice(columns, truth_column, label_column, notes)


def _measurements(name: str, table: list[Column]) -> tuple[list[Column], list[str]]:
    numeric = [column for column in table if column.is_numeric]
    unnamed = [column for column in numeric if len(table) == 1 or not column.is_named_as_id]
    kept = [column for column in unnamed if not column.counts_rows] or unnamed
    if not kept:
        raise InputError(
            f"{name} has no column of numbers to cluster, IDs, --truth and --label apart. "
            f"Correct the file, or choose with --columns from:\n{_listing(table)}"
        )
    kept_indices = {column.index for column in kept}
    notes = [
        f"Skipped {quoted(column.title)}, which looks like an ID or a row counter."
        for column in numeric
        if column.index not in kept_indices
    ]
    notes += [
        f"Skipped {quoted(column.title)}, which has text such as {quoted(word)}."
        for column in table
        if not column.is_numeric and (word := _word_among_numbers(column))
    ]
    return kept, notes


def _word_among_numbers(column: Column) -> str | None:
    """A telling cell of a text column that may have been meant as numbers, such as '12 acres'."""
    cells = [cell.strip() for cell in column.sample if not is_gap(cell)]
    if sum(1 for cell in cells if _STARTS_AS_NUMBER.fullmatch(cell)) < len(cells) / 5:
        return None
    return next((cell for cell in cells if kind_of(cell) is Kind.WORD), None)


def _require_numbers(name: str, column: Column, table: list[Column]) -> None:
    kinds = [kind_of(cell) for cell in column.sample]
    if Kind.NUMBER not in kinds and Kind.WORD in kinds:
        word = column.sample[kinds.index(Kind.WORD)]
        numeric = [other for other in table if other.is_numeric]
        raise InputError(
            f"In {name}, {quoted(column.title)} holds text such as {quoted(word)}, not numbers."
            + (f" Give --columns some of these:\n{_listing(numeric)}" if numeric else "")
        )


class _Finder:
    """Looks columns up by name, position or range."""

    def __init__(self, name: str, table: list[Column]) -> None:
        self._name = name
        self._table = table
        self._by_key: dict[str, list[Column]] = {}
        for column in table:
            self._by_key.setdefault(_key(column.title), []).append(column)
        self._most_pieces = 1 + max(column.title.count(",") for column in table)

    def several(self, words: list[str]) -> list[Column]:
        found: dict[int, Column] = {}
        while words:
            # A name with commas in it arrives in pieces.
            lengths = range(min(len(words), self._most_pieces), 1, -1)
            pieces = next((n for n in lengths if _key(",".join(words[:n])) in self._by_key), 1)
            word, words = ",".join(words[:pieces]), words[pieces:]
            for column in self._span(word):
                if column.index in found:
                    raise InputError(f"--columns has {quoted(column.title)} twice. Give it once.")
                found[column.index] = column
        return list(found.values())

    def one(self, word: str, option: str) -> Column:
        word = str(word).strip()
        named = self._by_key.get(_key(word), [])
        named = [column for column in named if column.title == word] or named
        if len(named) > 1:
            positions = " or ".join(str(column.index + 1) for column in named)
            raise InputError(
                f"{self._name} has {len(named)} columns named {quoted(word)}. "
                f"Give {option} a position instead: {positions}."
            )
        if re.fullmatch(r"\d{1,9}", word) and 1 <= int(word) <= len(self._table):
            placed = self._table[int(word) - 1]
            if not named or named[0] is placed:
                return placed
            raise InputError(
                f"In {self._name}, {word} is the name of one column and the position of another. "
                f"Give {option} 'column {named[0].index + 1}' or 'column {word}'."
            )
        if named:
            return named[0]
        match = re.fullmatch(r"column (\d{1,9})", word, re.IGNORECASE)
        if match and 1 <= int(match[1]) <= len(self._table):
            return self._table[int(match[1]) - 1]
        close = get_close_matches(_key(word), self._by_key, n=1, cutoff=0.7)
        hint = f" Did you mean {quoted(self._by_key[close[0]][0].title)}?" if close else ""
        raise InputError(
            f"{self._name} has no column {quoted(word)}.{hint} "
            f"Give {option} a name or position from:\n{_listing(self._table)}"
        )

    def spelling(self, column: Column) -> str:
        """What to type for this column."""
        title, position = column.title, str(column.index + 1)
        plain = title.isprintable() and not title.startswith("-") and _key(title) != "all"
        is_position = title.isdecimal() and len(title) < 4
        if column.heading and plain and not is_position and len(self._by_key[_key(title)]) == 1:
            return title
        return f"column {position}" if position in self._by_key else position

    def _span(self, word: str) -> list[Column]:
        if not word.strip():
            return []
        match = _RANGE.fullmatch(word.strip())
        if match is None or _key(word) in self._by_key:
            return [self.one(word, "--columns")]
        ends = match.groups()
        by_position = all(1 <= int(end) <= len(self._table) for end in ends)
        first, last = (int(e) - 1 if by_position else self.one(e, "--columns").index for e in ends)
        if first > last:
            raise InputError(f"--columns {word} runs backwards. Write {ends[1]}-{ends[0]}.")
        return self._table[first : last + 1]


def _key(title: str) -> str:
    """The same for names that differ only in letter case, spacing or underscores."""
    return re.sub(r"[\s_]+", "", unicodedata.normalize("NFKC", title).casefold())


def _listing(columns: list[Column]) -> str:
    lines = [f"  {c.index + 1:>2}  {quoted(c.title)[1:-1]}" for c in columns[:_MOST_LISTED]]
    if len(columns) > _MOST_LISTED:
        lines.append(f"  and {len(columns) - _MOST_LISTED:,} more")
    return "\n".join(lines)
