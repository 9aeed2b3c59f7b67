"""Ticks and names round a stage, in the file's own units."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import Dataset
from kmeans_core.data.view import View
from kmeans_core.numbers import percent, whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.text import Text
from kmeans_scenes.parts.ticks import linear_ticks, logarithmic_ticks
from kmeans_scenes.subtitle import column_names
from kmeans_scenes.words import ngettext

_ROW = 46
_WIDE = 1150  # pixels, enough for the longer note


class Axes(Part):
    """Takes its room from `outer` and leaves `box` for the stage.

    A PCA view has no units, so it gets a note on what it shows instead; without `ticks`, that
    note is all there is.
    """

    def __init__(self, data: Dataset, outer: Box, ticks: bool = True) -> None:
        super().__init__()
        self._data, self._outer, self.box = data, outer, outer
        self._ticked = False
        names = column_names(data)
        view = data.flattened_from or data.view
        if not view.exact:
            self.box = Box(outer.left, outer.top, outer.right, outer.bottom - _ROW)
            self._name_below(_pca_note(view, bool(data.flattened_from) and outer.width > _WIDE))
        elif data.show_axes and ticks:
            self._ticked = True
            left = outer.left
            if data.dimensions == 2:
                labels = self._ticks(1, int(outer.height // 100)).values()
                left += _ROW + 22 + max((Text(each, (0, 0)).span for each in labels), default=0)
            self.box = Box(left, outer.top, outer.right, outer.bottom - 2 * _ROW)
            self._name_below(names[0])
            if data.dimensions == 2:
                at = (outer.left + 26, self.box.centre[1])
                self.add(self._name(names[1], at, self.box.height, upwards=True))

    def mark(self, place: Callable[[Floats], Floats]) -> None:
        """Add the ticks, once the stage can `place` points of the clustered space."""
        if not self._ticked:
            return
        marks = []
        for axis in range(self._data.dimensions):
            # Fewer and fewer, until their labels stand clear of each other.
            for most in range(int(self._outer.height // 100) if axis else 12, 0, -1):
                ticks = list(self._placed_ticks(axis, most, place))
                labels = [label for label, _mark in ticks]
                if not any(a.box.inset(-14).overlaps(b.box) for a, b in pairwise(labels)):
                    self.add(*labels)
                    marks += [mark for _label, mark in ticks]
                    break
        self.add(Shape(outlines.joined(*marks), stroke=theme().border, width=2, layer=Layer.STAGE))

    def _placed_ticks(
        self, axis: int, most: int, place: Callable[[Floats], Floats]
    ) -> Iterator[tuple[Text, Floats]]:
        box, outer, grey = self.box, self._outer, theme().secondary
        for value, words in self._ticks(axis, most).items():
            row = self._data.values[:1].copy()
            row[0, axis] = value
            x, y = place(self._data.to_space(row))[0]
            if axis and box.top < y < box.bottom - 8:
                label = Text(words, (box.left - 16, y), colour=grey, align="right", middle=True)
                yield label, outlines.segments((box.left - 8, y), (box.left, y))
            elif not axis and box.left <= x <= box.right:
                label = Text(words, (x, box.bottom + 42), colour=grey, align="centre")
                inside = np.clip(
                    x, outer.left - 40 + label.span / 2, outer.right + 20 - label.span / 2
                )
                label.place((inside, label.at[1]))
                yield label, outlines.segments((x, box.bottom), (x, box.bottom + 8))

    def _ticks(self, axis: int, most: int) -> dict[float, str]:
        column = self._data.values[:, axis]
        low, high = float(column.min()), float(column.max())
        if self._data.log:
            return logarithmic_ticks(low, high, most)
        # A column that takes little of the stage gets few ticks; all stay near the data.
        extents = np.ptp(self._data.corners, axis=0)
        if extents.max() > 0:
            most = max(min(3, most), round(most * min(1, 1.5 * extents[axis] / extents.max())))
        margin = 0.06 * (high - low)
        return linear_ticks(low - margin, high + margin, most)

    def _name_below(self, name: str) -> None:
        self.add(self._name(name, (self.box.centre[0], self._outer.bottom - 2), self.box.width))

    def _name(self, name: str, at: tuple[float, float], room: float, upwards: bool = False) -> Text:
        grey = theme().secondary
        return Text(
            name, at, colour=grey, align="centre", upwards=upwards, max_width=room, verbatim=True
        )


def _pca_note(view: View, clustered_in_it: bool) -> str:
    columns = view.dimensions
    if clustered_in_it:
        note = ngettext(
            "Clustered in a PCA view of {columns} column: {share} of the variance",
            "Clustered in a PCA view of {columns} columns: {share} of the variance",
            columns,
        )
    else:
        note = ngettext(
            "PCA view of {columns} column: {share} of the variance",
            "PCA view of {columns} columns: {share} of the variance",
            columns,
        )
    return note.format(columns=whole(columns), share=percent(view.share))
