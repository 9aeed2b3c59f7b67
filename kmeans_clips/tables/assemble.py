"""Converted columns as a `Dataset`: drops the rows with gaps and numbers the true groups."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kmeans_clips.tables.cells import Kind, kind_of
from kmeans_clips.tables.columns import Choice, Column
from kmeans_clips.tables.grid import quoted
from kmeans_core.arrays import Floats, Ints
from kmeans_core.data.dataset import Dataset, Reason
from kmeans_core.errors import InputError

# Fewer than for numbers: 'None' and '-' are fair names for a group.
_NO_GROUP = frozenset({"", "n/a", "#n/a", "<na>", "nan", "?", ":"})
_GROUP_OR_GAP = frozenset({"NA", "na", "null", "NULL"})


class Cells(NamedTuple):
    row_numbers: Sequence[int]
    values: Floats  # (n, d), with NaN for gaps.
    groups: Sequence[str]  # n cells, or none.
    names: Sequence[str]


def groups_or_gaps(cells: Sequence[str], table: Sequence[Column]) -> tuple[list[str], list[int]]:
    """NA may be North America. The cells with the sure gaps emptied, and where doubt remains."""
    others = {cell.strip() for cell in set(cells)} - _GROUP_OR_GAP - _NO_GROUP
    gaps = {cell.strip() for column in table if column.is_numeric for cell in column.sample}
    if others and all(kind_of(other) is Kind.NUMBER for other in others):
        gaps = set(_GROUP_OR_GAP)
    elif all(other.isupper() and len(other) < 6 for other in others):  # Codes, such as EU.
        gaps = set()
    gaps &= _GROUP_OR_GAP
    cells = ["" if cell.strip() in gaps else cell for cell in cells]
    return cells, [at for at, cell in enumerate(cells) if cell.strip() in _GROUP_OR_GAP]


def assemble(
    name: str, choice: Choice, cells: Cells, left_out: Mapping[Reason, Collection[int]]
) -> Dataset:
    """`left_out` has the numbers of the rows that are not data, whether among the cells or not."""
    gaps, numbers = np.isnan(cells.values), np.asarray(cells.row_numbers)
    is_data = ~np.isin(numbers, list(left_out.get("summary", ())))
    whole = is_data & ~gaps.any(axis=1)
    if not whole.any():
        emptiest = choice.columns[int(gaps.sum(axis=0).argmax())]
        raise InputError(
            f"Every row of {name} has a gap in a chosen column, most often in "
            f"{quoted(emptiest.title)}. Choose other --columns."
        )
    left_out, groups = {**left_out, "gap": numbers[is_data & ~whole].tolist()}, None
    group_names: tuple[str, ...] = ()
    if choice.truth is not None:
        codes = _group_codes(cells.groups)
        left_out = {**left_out, "no_group": numbers[whole & (codes < 0)].tolist()}
        whole &= codes >= 0
        if not whole.any():
            raise InputError(f"In {name}, the --truth column is empty. Give another.")
        _, firsts, groups = np.unique(codes[whole], return_index=True, return_inverse=True)
        group_names = tuple(_group_name(cells.groups[at]) for at in np.flatnonzero(whole)[firsts])
    kept = np.flatnonzero(whole).tolist() if choice.label else []
    return Dataset(
        values=cells.values if whole.all() else cells.values[whole],
        columns=tuple(column.title for column in choice.columns),
        name=name,
        truth=groups,
        truth_column=choice.truth.title if choice.truth else "",
        group_names=group_names,
        names=tuple(" ".join(cells.names[at].split()) or f"point {at + 1}" for at in kept) or None,
        left_out={reason: tuple(sorted(rows)) for reason, rows in left_out.items() if rows},
        notes=tuple(choice.notes),
    ).with_row_numbers(numbers[whole])


def _group_name(cell: str) -> str:
    """Without stray spaces, or the decimals that a spreadsheet adds to a code."""
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", " ".join(cell.split()))


def _group_codes(cells: Sequence[str]) -> Ints:
    """Numbered in order of appearance, with -1 for no group."""
    by_group: dict[str, int] = {}
    by_cell: dict[str, int] = {}
    for cell in dict.fromkeys(cells):
        group = _group_name(unicodedata.normalize("NFKC", cell))
        # A and a may well be two groups; Male and male are one.
        group = group.casefold().removesuffix(".") if len(group) > 2 else group
        missing = group.lower() in _NO_GROUP
        by_cell[cell] = -1 if missing else by_group.setdefault(group, len(by_group))
    return np.fromiter(map(by_cell.__getitem__, cells), np.intp, len(cells))
