"""Rows that sum up other rows. A label only raises the question; the numbers must answer it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from kmeans_clips.tables.body import REMARK
from kmeans_core.arrays import Floats

_Statistics = Sequence[Callable[[Floats], Any]]
_TOTALS = "total totals subtotal sum summe gesamt totale totaal somme suma итого 合計 合计"
_BY_WORDS: dict[str, _Statistics] = {
    _TOTALS: (np.sum, np.mean),  # The total row of a table of rates holds their mean.
    "mean average avg mittelwert durchschnitt moyenne promedio": (np.mean,),
    "sd std stdev stddev deviation": (np.std, partial(np.std, ddof=1)),
    "median": (np.median,),
    "variance varianz": (np.var, partial(np.var, ddof=1)),
    "max maximum": (np.max,),
    "min minimum": (np.min,),
    "n count": (len,),
}
_STATISTICS = {word: each for words, each in _BY_WORDS.items() for word in words.split()}
_SUMS = frozenset(_TOTALS.split())
_ALSO_NAMES = frozenset({"max", "min", "n"})
_FULL_MARKS = re.compile(r"(?i)max\.? (marks?|points|score|possible)")


class Label(NamedTuple):
    text: str
    word: str  # The statistic that it names, or "" for a blank or a remark.
    insists: bool  # Unless the numbers agree, the row is in doubt wherever it stands.


def labels_in(cells: list[str], index: int, is_chosen: bool) -> list[tuple[int, Label]]:
    """The cells of a column that may label a summary, with their positions."""
    names_rows = index == 0 or (index == 1 and cells.count("") < len(cells) / 2)
    labels = {"": Label("", "", False)} if names_rows and not is_chosen else {}
    text = "\n".join(set(cells)).casefold()
    if re.search(r"[#©]|:(?<!\d:)", text) or _STATISTICS.keys() & re.findall(r"[^\W\d]+", text):
        for cell in set(cells):
            words = re.findall(r"\w+", cell.casefold())
            found = [w for w in words if w in _STATISTICS and not (words[1:] and w in _ALSO_NAMES)]
            if found and len(words) < 6:
                is_total = found[0] in _SUMS and (found[0] == words[-1] or "(" in cell)
                labels[cell] = Label(cell, found[0], is_total or is_chosen)
            elif index == 0 and (REMARK.match(cell) or _FULL_MARKS.match(cell)):
                labels[cell] = Label(cell, "", True)
    return [(at, labels[cell]) for at, cell in enumerate(cells) if cell in labels]


def find_summaries(values: Floats, labels: dict[int, Label]) -> tuple[list[int], list[int]]:
    """The positions of the rows that are summaries, and of those in doubt."""
    agreeing, n = _borne_out(values, labels), len(values)
    uses = Counter(label.text for label in labels.values())
    hits = Counter(labels[at].text for at in agreeing)
    end = next((at for at in range(n, 0, -1) if at - 1 not in labels), 0)
    summaries, doubts = list[int](), list[int]()
    for at, (text, word, insists) in sorted(labels.items()):
        # Max may be a name and Average a rating, which can agree with other rows by chance.
        is_name = word in _ALSO_NAMES and not (at - 1 in agreeing or at + 1 in agreeing)
        is_category = uses[text] > 1 and word not in _SUMS and hits[text] < max(2, uses[text] / 2)
        suspect = hits[text] > 1 or (at >= end and word and (at in agreeing or not is_name))
        if at in agreeing and not is_name and not is_category:
            # Alone among the data, a row may agree with its neighbours by chance.
            sure = at in (0, n - 2) or at >= end or len(agreeing) > 1 or word == "subtotal"
            (summaries if sure else doubts).append(at)
        elif insists or (word in _SUMS and agreeing) or (suspect and not is_category):
            doubts.append(at)
    # A few rows below a closing total are likely to be further statistics.
    closing = summaries and summaries[0] > 0 and labels.get(n - 1) != labels[summaries[-1]]
    if closing and n - summaries[-1] <= min(summaries[-1], 6):
        doubts += range(summaries[-1] + 1, n)

    rows = np.delete(np.arange(n), summaries + doubts)
    data = values if len(rows) == n else values[rows]
    for at, others in ((-1, data[:-1]), (0, data[1:]), (-2, data[:-2])):
        if len(others) >= (8 if at == -2 else 3) and _sums_up_unlabelled(data[at], others, at):
            # In a short table it can be chance: (1, 1), (1, 2), (2, 1), (4, 4).
            sure = (
                np.count_nonzero(others, axis=0).max() >= 8
                and at != -2
                and _agrees(data[at], others, [np.sum])
            )
            (summaries if sure else doubts).extend(rows[at:] if at else rows[:1])
    return sorted(summaries), sorted(set(doubts))


def _borne_out(values: Floats, labels: dict[int, Label]) -> set[int]:
    """The rows that hold their statistic of the group above, the group below, or the table."""
    agreeing: set[int] = set()
    failed: set[str] = set()  # Trying every row of a common rating would take too long.
    positions, above = sorted(labels), values[:0]
    for before, at, after in zip([-1, *positions], positions, [*positions[1:], None], strict=False):
        above = values[before + 1 : at] if at > before + 1 else above
        text, word, insists = labels[at]
        if text in failed and not insists:
            continue
        agrees = partial(_agrees, values[at], statistics=_STATISTICS.get(word, [np.sum]))
        whole = at == 0 or len(values) - at <= 10
        others = [*agreeing, *(each for each in positions if each >= at)] if whole else []
        if any(map(agrees, [above, values[at + 1 : after]])) or (
            whole and agrees(np.delete(values, others, axis=0))
        ):
            agreeing.add(at)
        else:
            failed.add(text)
    return agreeing


def _sums_up_unlabelled(row: Floats, others: Floats, at: int) -> bool:
    if _agrees(row, others, [np.sum], slack=0):
        return bool((np.abs(row) > np.fmax.reduce(np.abs(others))).any())
    # A grand total is half the sum of rows that include their subtotals.
    if at != -1 or not _agrees(row, others, [np.mean, lambda column: column.sum() / 2]):
        return False
    widths = 2 * (_rounding(row) + 1e-3 * np.abs(row))
    chance = np.nanprod(widths / np.fmax(np.fmax.reduce(others) - np.fmin.reduce(others), widths))
    return bool(chance < 0.001 and not (np.abs(others - row) <= widths).all(axis=1).any())


def _agrees(row: Floats, block: Floats, statistics: _Statistics, slack: int = 1) -> bool:
    """Whether each number in the row is one of these statistics of its column, as rounded."""
    stated = np.flatnonzero(~np.isnan(row))
    for at, rounding in zip(stated, _rounding(row[stated]), strict=True):
        column = block[~np.isnan(block[:, at]), at]
        results = [each(column) for each in statistics] if len(column) > 1 else column
        if not np.isclose(results, row[at], rtol=1e-3, atol=slack * rounding).any():
            return False
    return bool(len(stated))


def _rounding(row: Floats) -> Floats:
    """Half a unit of each number's last digit."""
    digits = [np.format_float_positional(cell).partition(".")[2] for cell in row]
    return np.array([0.5 / 10.0 ** min(len(each), 100) for each in digits])
