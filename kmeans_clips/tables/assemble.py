"""Converted columns as a `Dataset`: drops the rows with gaps and numbers the true groups."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from kmeans_clips.tables.columns import Choice
from kmeans_clips.tables.grid import quoted
from kmeans_core.arrays import Bools, Floats, Ints
from kmeans_core.dataset import Dataset
from kmeans_core.errors import InputError

# Fewer than for numbers: 'None' and '-' are fair names for a group.
_NO_GROUP = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?"})


def assemble(
    name: str,
    choice: Choice,
    values: Floats,
    truth: Sequence[str],
    labels: Sequence[str],
    notes: Sequence[str],
) -> Dataset:
    """`values` is (n, d) with NaN for gaps; `truth` and `labels` have n cells, or none."""
    gaps = np.isnan(values)
    whole: Bools = np.logical_not(gaps.any(axis=1))
    if not whole.any():
        emptiest = choice.columns[int(gaps.sum(axis=0).argmax())]
        raise InputError(
            f"Every row of {name} has a gap in a chosen column, most often in "
            f"{quoted(emptiest.title)}. Choose other --columns."
        )
    groups = None
    if choice.truth is not None:
        codes, title = _group_codes(truth), quoted(choice.truth.title)
        if ungrouped := int(np.count_nonzero(whole & (codes < 0))):
            notes = [*notes, f"Rows dropped for having no group in {title}: {ungrouped:,}."]
        whole &= codes >= 0
        if not whole.any():
            raise InputError(f"In {name}, {title} is empty. Give --truth another column.")
        groups = np.unique(codes[whole], return_inverse=True)[1]
    names = None
    if choice.label is not None:
        kept = np.flatnonzero(whole).tolist()
        names = tuple(" ".join(labels[at].split()) or f"point {at + 1}" for at in kept)
    return Dataset(
        values=values if whole.all() else values[whole],
        columns=tuple(column.title for column in choice.columns),
        name=name,
        truth=groups,
        names=names,
        rows_dropped=int(np.count_nonzero(~whole)),
        notes=tuple(notes),
    )


def _group_codes(cells: Sequence[str]) -> Ints:
    """Numbered in order of appearance, with -1 for no group."""
    by_group: dict[str, int] = {}
    by_cell: dict[str, int] = {}
    for cell in dict.fromkeys(cells):
        group = unicodedata.normalize("NFKC", cell).strip()
        # A and a may well be two groups; Male and male are one.
        group = group.casefold().removesuffix(".") if len(group) > 2 else group
        group = re.sub(r"^(-?\d+)[.,]0+$", r"\1", group)
        missing = group.lower() in _NO_GROUP
        by_cell[cell] = -1 if missing else by_group.setdefault(group, len(by_group))
    return np.fromiter(map(by_cell.__getitem__, cells), np.intp, len(cells))
