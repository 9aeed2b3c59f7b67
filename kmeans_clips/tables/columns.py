"""Which columns to cluster: those asked for, or the obvious ones."""

import re
import shlex
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from kmeans_clips.names import did_you_mean
from kmeans_clips.tables.cells import TRUTH_VALUES, Kind, is_gap, kind_of, loosely
from kmeans_clips.tables.grid import quoted
from kmeans_core.errors import InputError

SAMPLE_ROWS = 200
_MOST_LISTED = 30
_ID_TITLE = re.compile(
    r"(?i:(?:.*[\W_])?id\W*|id[\W_].*|#|no\.|nr\.?|n[°º]|idx|rownames|unnamed: \d+"
    r"|s[lr]?\.? ?no\.?|(?:customer|student|user|client|order|item|product|sample|case|row|roll"
    r"|serial|record|account|invoice|employee|patient)[ _.]?(?:id|no\.?|nr\.?|number|#))"
    r"|.*[a-z]I[Dd]"
)
# These head measurements too, so the column must also count its rows.
_COUNTER_TITLE = re.compile(
    r"(?i)\d+|no|num|number|index|obs|rows?|case|sample|subject|person|participant|respondent"
    r"|student|customer|patient|item|record"
)
_RANGE = re.compile(r"(\d{1,9}) ?(?:-|–|\.\.) ?(\d{1,9})")
_STARTS_AS_NUMBER = re.compile(r"[<>~]? ?-?[\d.,]+ ?[^\d\s]{0,8}")


@dataclass(frozen=True, eq=False)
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
        return 3 * len(self.numbers) >= max(1, sum(not is_gap(cell) for cell in self.sample))

    @property
    def first_word(self) -> str:
        return next((cell for cell in self.sample if kind_of(cell) is Kind.WORD), "")

    @cached_property
    def is_yes_or_no(self) -> bool:
        stated = {cell.strip().lower() for cell in self.sample if not is_gap(cell)}
        return bool(stated) and stated.issubset(TRUTH_VALUES)

    @cached_property
    def is_id(self) -> bool:
        cells = self.numbers
        whole = sum(re.fullmatch(r"\d+(?:[.,]0+)?", cell) is not None for cell in cells)
        if whole <= len(cells) / 2:
            return False
        if self.index == 0 and self.heading == "":  # Row names, from R or pandas.
            return len(set(cells)) > 0.9 * len(cells)
        if self.index == 0 and self.heading and _COUNTER_TITLE.fullmatch(self.heading):
            return self.counts_rows
        return _ID_TITLE.fullmatch(self.heading or "") is not None

    @cached_property
    def counts_rows(self) -> bool:
        values = [loosely(cell) or 0.0 for cell in self.numbers]
        ones = sum(after == before + 1 for before, after in pairwise(values))
        return ones >= max(2, 0.75 * (len(values) - 1))

    @cached_property
    def numbers(self) -> list[str]:
        return [cell.strip() for cell in self.sample if kind_of(cell) is Kind.NUMBER]


class Choice(NamedTuple):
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
            if column.first_word and not (column.numbers or column.is_yes_or_no):
                raise InputError(
                    f"In {name}, {quoted(column.title)} holds text such as "
                    f"{quoted(column.first_word)}, not numbers. Give --columns some of these:\n"
                    + _listing([other for other in table if other.is_numeric])
                )
    else:
        free = [c for c in table if c is not truth_column and c is not label_column]
        columns, notes = _measurements(name, free)
        if len(columns) > 2 and not everything:
            raise InputError(
                f"{name} has {len(columns):,} columns of numbers:\n{_listing(columns)}\n"
                f"Choose among them, or take them all with --columns all. For example:\n"
                f"  --columns {shlex.quote(','.join(map(finder.spelling, columns[:2])))}"
            )
    return Choice(columns, truth_column, label_column, notes)


def _measurements(name: str, table: list[Column]) -> tuple[list[Column], list[str]]:
    kept = [c for c in table if c.is_numeric and (len(table) == 1 or not c.is_id)]
    if not kept:
        raise InputError(
            f"{name} has no column of numbers to cluster, IDs, --truth and --label apart. "
            f"Correct the file, or choose with --columns from:\n{_listing(table)}"
        )
    notes = []
    for column in table:
        title = quoted(column.title)
        nearly = list(filter(_STARTS_AS_NUMBER.fullmatch, column.sample))  # Such as '12 acres'.
        if column.is_numeric and column not in kept:
            notes.append(f"Skipped {title}, which looks like an ID.")
        elif column.is_numeric and column.counts_rows and len(column.sample) > 4 and kept[1:]:
            if column.heading is None and column is kept[0]:
                rest = ",".join(str(other.index + 1) for other in kept[1:])
                raise InputError(
                    f"In {name}, {title} counts up, and could be data or an ID. Add --columns "
                    f"{column.index + 1},{rest} to keep it, or --columns {rest} to leave it out."
                )
            notes.append(f"Kept {title}, which counts up by one; --columns can leave it out.")
        elif column.is_yes_or_no:
            notes.append(f"Skipped {title}; name it in --columns to cluster it as 0 and 1.")
        elif not column.is_numeric and len(nearly) > len(column.sample) / 5:
            notes.append(f"Skipped {title}, which has text such as {quoted(column.first_word)}.")
    return kept, notes


class _Finder:
    """Looks columns up by name, position or range."""

    def __init__(self, name: str, table: list[Column]) -> None:
        self._name, self._table = name, table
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
        hint = did_you_mean(
            _key(word), self._by_key, 0.7, lambda key: quoted(self._by_key[key][0].title)
        )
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
    """The same for names that differ only in letter case, spacing, underscores or a year's .0."""
    return re.sub(r"[\s_]+|(?<=^\d{4})\.0$", "", unicodedata.normalize("NFKC", title).casefold())


def _listing(columns: list[Column]) -> str:
    lines = [f"  {c.index + 1:>2}  {quoted(c.title)[1:-1]}" for c in columns[:_MOST_LISTED]]
    if len(columns) > _MOST_LISTED:
        lines.append(f"  and {len(columns) - _MOST_LISTED:,} more")
    return "\n".join(lines)
