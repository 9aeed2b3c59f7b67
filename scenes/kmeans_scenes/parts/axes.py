"""Ticks and names round a stage, in the file's own units."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.data.bulk import joined
from kmeans_core.data.dataset import Dataset
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.axis_names import axis_name, pca_notes
from kmeans_scenes.parts.text import Align, Text, width_of
from kmeans_scenes.parts.ticks import ColumnTicks
from kmeans_scenes.subtitle import column_names
from kmeans_scenes.undrawable import Undrawable

_ROW = 46
_TICK_BASELINE = 42  # below the stage
_GAP = 48  # between an axis's name and the note beside it
_SLACK = 8  # pixels by which a tick's label may outgrow its room
_PIN_GAP = 16  # pixels between a tick and a row that is pinned to the edge
_WIDE = 1150  # pixels, enough for the longest note
_LOW = 620  # On a lower stage, a short name shares the row of its ticks.
_NARROWEST, _LOWEST = 700, 280  # A smaller PCA view has no room to name its axes.


class Axes(Part):
    """Takes its room from `outer` and leaves `box` for the stage.

    A PCA view has no units. Its axes say which columns they stand for, beside a note on how much
    of the variance it shows. Without `ticks`, any other view has no axes at all. `names` holds
    the words along each axis that stands for one column, and `note` those on a PCA view.
    """

    def __init__(self, data: Dataset, outer: Box, ticks: bool = True) -> None:
        super().__init__()
        self._data, self._outer, self.box = data, outer, outer
        self._columns: list[ColumnTicks] = []
        self.names: list[Text] = []
        self.note: Text | None = None
        self._extents = np.ptp(data.bulk, axis=0)
        self._end_of_labels = np.inf
        if not (data.flattened_from or data.view).exact:
            self._name_components()
        elif data.show_axes and ticks:
            self._columns = [ColumnTicks(data, axis) for axis in range(data.dimensions)]
            self._name_columns()

    def mark(self, place: Callable[[Floats], Floats], in_view: Floats, far: Floats) -> None:
        """Add the ticks, once the stage can `place` points of the clustered space. It may have
        room for more than the bulk: the (m, 2) points `in_view`. Rows beyond the edge are
        drawn at the pixels `far`, and no tick may seem to give their value."""
        if not self._columns:
            return
        self._extend_to(joined(self._data.bulk, in_view))
        marks = []
        for axis in range(self._data.dimensions):
            gap, along = 14 if axis else 24, far[:, axis]
            low, high = np.reshape(self.box.inset(_PIN_GAP).bounds, (2, 2))[:, axis]
            pins = along[(along < low) | (along > high)]
            # Fewer and fewer, until their labels stand clear of each other.
            for most in range(int(self._outer.height // 100) if axis else 9, 0, -1):
                ticks = [
                    (label, mark)
                    for label, mark in self._placed_ticks(axis, most, place)
                    if (np.abs(pins - mark[0, axis]) > _PIN_GAP).all()
                ]
                labels = [label for label, _mark in ticks]
                if not any(a.box.inset(-gap).overlaps(b.box) for a, b in pairwise(labels)):
                    self.add(*labels)
                    marks += [mark for _label, mark in ticks]
                    break
        self.add(Shape(outlines.joined(*marks), stroke=theme().border, width=2, layer=Layer.STAGE))

    def _extend_to(self, shown: Floats) -> None:
        widest = self._widest_label()
        upwards = self._columns[1:]
        self._columns = [ColumnTicks(self._data, i, shown) for i in range(len(self._columns))]
        self._extents = np.ptp(shown, axis=0)
        if self._widest_label() > widest + _SLACK:
            self._columns[1:] = upwards  # Longer labels would run into the axis's name.

    def _widest_label(self) -> float:
        """Of those beside the stage."""
        if len(self._columns) < 2:
            return 0
        return max(
            map(width_of, self._ticks(1, int(self._outer.height // 100)).values()), default=0
        )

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
                label = Text(words, (x, box.bottom + _TICK_BASELINE), colour=grey, align="centre")
                inside = np.clip(
                    x, outer.left - 40 + label.span / 2, outer.right + 20 - label.span / 2
                )
                label.place((inside, label.at[1]))
                if label.box.right <= self._end_of_labels:
                    yield label, outlines.segments((x, box.bottom), (x, box.bottom + 8))

    def _ticks(self, axis: int, most: int) -> dict[float, str]:
        # A column that takes little of the stage gets few ticks.
        extents = self._extents
        if extents.max() > 0 and not self._data.log:
            most = max(min(3, most), round(most * min(1, 1.5 * extents[axis] / extents.max())))
        return self._columns[axis].at_most(most)

    def _name_columns(self) -> None:
        outer = self._outer
        self.box = outer.trimmed(bottom=2 * _ROW)
        has_two = self._data.dimensions == 2
        if has_two:
            self.box = self.box.trimmed(left=_ROW + 22 + self._widest_label())
        width = self.box.width
        name = self._name(0, width)
        if has_two and outer.height < _LOW and width_of(name) <= 0.2 * width:
            self.box = replace(self.box, bottom=outer.bottom - _TICK_BASELINE - 2)
            self.names.append(self._write(name, outer.right, width, "right"))
            self._end_of_labels = self.names[0].box.left - 28
        else:
            self.names.append(self._write(name, self.box.centre[0], width))
        if has_two:
            self.names.append(self._write_upwards())

    def _name_components(self) -> None:
        outer, notes = self._outer, pca_notes(self._data)
        self.box = outer.trimmed(bottom=_ROW)
        if outer.width < _NARROWEST or outer.height < _LOWEST:
            words = _longest_within(notes, outer.width)
            self.note = self._write(words, outer.centre[0], outer.width)
            return
        self.box = self.box.trimmed(left=_ROW)
        x, width = self.box.centre[0], self.box.width
        if self._data.flattened_from and outer.width > _WIDE:
            # That the clustering itself is flat takes a row of its own to say.
            self.box = self.box.trimmed(bottom=_ROW)
            self._write(self._name(0, width), x, width, rows_up=1)
            self.note = self._write(notes[0], x, width)
        else:
            name = self._name(0, width - _GAP - min(width_of(notes[-1]), 0.6 * width))
            room = max(width - _GAP - width_of(name), width / 4)
            self.note = self._write(_longest_within(notes, room), outer.right, room, align="right")
            end = outer.right - self.note.span - _GAP
            if x + width_of(name) / 2 <= end:
                self._write(name, x, width)
            else:
                self._write(name, self.box.left, end - self.box.left + 1, align="left")
        self._write_upwards()

    def _name(self, axis: int, room: float) -> str:
        try:
            return axis_name(self._data, axis, lambda words: width_of(words) <= room)
        except Undrawable as error:
            names = column_names(self._data.original or self._data)
            name = next((each for each in names if error.character in each), None)
            if name is None:
                raise
            raise error.in_column(name) from None

    def _write(
        self, words: str, x: float, room: float, align: Align = "centre", rows_up: int = 0
    ) -> Text:
        at, grey = (x, self._outer.bottom - 2 - rows_up * _ROW), theme().secondary
        text = Text(words, at, colour=grey, align=align, max_width=room, verbatim=True)
        self.add(text)
        return text

    def _write_upwards(self) -> Text:
        at, room = (self._outer.left + 26, self.box.centre[1]), self.box.height
        words, grey = self._name(1, room), theme().secondary
        text = Text(
            words, at, colour=grey, align="centre", upwards=True, max_width=room, verbatim=True
        )
        self.add(text)
        return text


def _longest_within(notes: list[str], room: float) -> str:
    return next((note for note in notes if width_of(note) <= room + 1e-6), notes[-1])
