"""What the axes of a picture are called, in the room that there is. Imports no Manim."""

from collections.abc import Callable, Sequence

import numpy as np

from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import percent, whole
from kmeans_scenes.parts.writing import isolated
from kmeans_scenes.subtitle import column_names
from kmeans_scenes.words import _, ngettext

Fits = Callable[[str], bool]

_NEARLY_AS_HEAVY = 0.6  # A second column is named if its loading is this share of the first's.
_THINLY_SPREAD = 0.2  # Two columns that make up less of an axis do not stand for it.
_FEWEST_LETTERS = 4


def axis_name(data: Dataset, axis: int, fits: Fits = lambda words: True) -> str:
    """The column's name or, in a PCA view, the columns that weigh most along the axis.

    An axis along which the points do not spread stands for nothing, and gets "".
    """
    source = data.original or data
    names = column_names(source)
    if source.view.exact:
        return _fitted(names[axis], names, fits)
    extents = np.ptp(source.corners, axis=0)
    if extents[axis] <= 1e-6 * extents.max():
        return ""
    names = tuple(" ".join(name.replace("_", " ").split()) or name for name in names)
    loadings = source.view.axes[:, axis]
    # The view points each axis the way of its heaviest column, so the first is always "more".
    first, second = np.argsort(-np.abs(loadings), kind="stable")[:2]
    # Note: An axis of a PCA view, along which this column's values grow.
    alone = _("more {column} →")
    if loadings[first] ** 2 + loadings[second] ** 2 < _THINLY_SPREAD:
        among = _("more {column}, among many columns →")
        if fits(among.format(column=isolated(names[first]))):
            alone = among
    elif abs(loadings[second]) >= _NEARLY_AS_HEAVY * loadings[first]:
        if loadings[second] > 0:
            pair = _("more {column} and {other} →")
        else:
            pair = _("more {column}, less {other} →")
        words = pair.format(column=isolated(names[first]), other=isolated(names[second]))
        if fits(words):
            return words
    name = _fitted(names[first], names, lambda name: fits(alone.format(column=isolated(name))))
    return alone.format(column=isolated(name))


def pca_notes(data: Dataset) -> list[str]:
    """Ways to say how much of the variance a PCA view shows, the longest first."""
    view = data.flattened_from or data.view
    columns = view.dimensions
    notes = [
        ngettext(
            "PCA view of {columns} column: {share} of the variance",
            "PCA view of {columns} columns: {share} of the variance",
            columns,
        ),
        _("PCA view: {share} of the variance"),
        _("PCA: {share} of variance"),
    ]
    if data.flattened_from:
        clustered = ngettext(
            "Clustered in a PCA view of {columns} column: {share} of the variance",
            "Clustered in a PCA view of {columns} columns: {share} of the variance",
            columns,
        )
        notes.insert(0, clustered)
    return [note.format(columns=whole(columns), share=percent(view.share)) for note in notes]


def shortened(name: str, others: Sequence[str], length: int) -> str:
    """At most `length` characters, which keep the part that tells it from the others."""
    if len(name) <= length:
        return name
    shared = max((_shared_start(name, each) for each in others if each != name), default=0)
    shared = min(shared, len(name) - 1)
    start, end = _word_round(name, shared)
    if end < length or not shared:
        return _cut(name, length)
    if end - start > length - 2:
        start = max(start, shared - length // 3)
    # The start of the name says what it is about, so it gets the room that the difference leaves.
    tail = _cut(name[start:], min(length - 1, max(end - start + 1, length // 2)))
    head = name[: min(start, length - len(tail) - 1)]
    if " " in head.strip():
        head = head.rpartition(" ")[0]
    return f"{head.rstrip()}…{tail}" if start else tail


def _shared_start(name: str, other: str) -> int:
    differing = (i for i, (a, b) in enumerate(zip(name, other, strict=False)) if a != b)
    return next(differing, min(len(name), len(other)))


def _word_round(name: str, index: int) -> tuple[int, int]:
    """The start and the end of the word at this index, or of the next if it is between words."""
    start, end = index, index + 1
    while start and name[start].isalnum() and name[start - 1].isalnum():
        start -= 1
    while end < len(name) and name[end].isalnum():
        end += 1
    return start, end


def _cut(words: str, length: int) -> str:
    return words if len(words) <= length else words[: length - 1].rstrip() + "…"


def _fitted(name: str, others: Sequence[str], fits: Fits) -> str:
    if fits(name):
        return name
    low, high = _FEWEST_LETTERS, len(name) - 1
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits(shortened(name, others, middle)) else (low, middle - 1)
    return shortened(name, others, low)
