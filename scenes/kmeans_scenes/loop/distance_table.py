"""The table of squared distances that a student would fill in by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.numbers import number, whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import staggered, together
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _

_TITLE_HEIGHT = 38
_UNIT_HEIGHT = 42
_BADGES_HEIGHT, _BADGES_WIDTH = 64, 64
_NAMES_HEIGHT = 50  # where they stand across the top
_SNUG_ROW, _BADGE_ROW, _TALLEST_ROW = 42, 56, 62
_COLUMN_GAP = 22
_COMPACT_WIDTH = 260  # for a cluster's number and one distance


@dataclass(frozen=True)
class Contents:
    """The points' names, all the (n, k) tables that will be shown, and the distances' unit."""

    names: Sequence[str]
    tables: Sequence[Floats]
    unit: str

    @property
    def k(self) -> int:
        return int(self.tables[0].shape[1])

    @cached_property
    def number_width(self) -> float:
        written = {number(value, 3) for value in np.ravel(self.tables)}
        longest = sorted(written, key=lambda words: (len(words), words))[-3:]
        return max(Text(words, (0, 0), bold=True).span for words in longest) + _COLUMN_GAP

    @property
    def title_height(self) -> float:
        return _TITLE_HEIGHT + _UNIT_HEIGHT if self.unit else _TITLE_HEIGHT

    @cached_property
    def name_width(self) -> float:
        return max(Text(name, (0, 0), verbatim=True).span for name in self.names) + _COLUMN_GAP

    @property
    def full_width(self) -> float:
        """What it takes to give each centroid a column."""
        return self.name_width + self.k * max(self.number_width, _BADGE_ROW)

    def fits_across(self, width: float) -> bool:
        """Whether each point can have a column."""
        return len(self.names) * max(self.name_width, self.number_width) <= width - _BADGES_WIDTH

    def least_height(self, across: bool) -> float:
        if across:
            return self.title_height + _NAMES_HEIGHT + self.k * _BADGE_ROW
        return self.title_height + _BADGES_HEIGHT + len(self.names) * _SNUG_ROW


class DistanceTable(Part):
    """A row per point and a column per centroid, or the other way round if it lies `across`.

    A point's own entry has its cluster's colour. If k columns of numbers would not fit, the table
    is compact: it gives only each point's cluster, and its squared distance to that one.
    """

    def __init__(self, box: Box, contents: Contents, across: bool = False) -> None:
        super().__init__()
        self._compact = False
        stack = Stack(box)
        title = stack.take(contents.title_height)
        lay_out = self._add_columns if across else self._add_rows
        places = lay_out(stack.rest, contents)
        self._entries = [
            [Text("", at, bold=True, align="centre", middle=True) for at in point]
            for point in places
        ]
        self.add(*(entry for point in self._entries for entry in point))
        self._add_title(title, contents.unit)

    def fill(self, table: Floats, labels: Ints, rows: Sequence[int] | None = None) -> Tween:
        """Write some points' entries or all, in order. A label of -1 colours nothing."""
        chosen = range(len(table)) if rows is None else rows
        changes = (self._fill_row(i, table[i], labels[i]) for i in chosen)
        return staggered(*changes, lag=0.7 / len(table))

    def _add_title(self, box: Box, unit: str) -> None:
        title = _("Squared distances") if unit or self._compact else _("Squared distance to")
        for line, words in enumerate([title, unit] if unit else [title]):
            at = (box.left, box.top + 26 + line * _UNIT_HEIGHT)
            self.add(Text(words, at, colour=theme().secondary, max_width=box.width))

    def _add_rows(self, box: Box, contents: Contents) -> list[list[tuple[float, float]]]:
        """Returns the middle of each point's entries."""
        stack, count = Stack(box), len(contents.names)
        header, rows = stack.take(_BADGES_HEIGHT), stack.rest.trimmed(top=2)
        ys = rows.top + min(_TALLEST_ROW, rows.height / count) * (np.arange(count) + 0.5)
        room = min(0.4 * rows.width, rows.width - _COMPACT_WIDTH)
        names = [
            Text(name, (rows.left, y), middle=True, max_width=room, verbatim=True)
            for name, y in zip(contents.names, ys, strict=True)
        ]
        columns = header.trimmed(left=max(name.span for name in names) + 6)
        self._compact = contents.k * max(contents.number_width, _BADGE_ROW) > columns.width
        if self._compact:
            xs = [max(columns.left + 22, columns.right - 250), columns.right - 84]
            for title, x, width in zip((_("Cluster"), _("Distance²")), xs, (130, 168), strict=True):
                at = (x, columns.bottom - 18)
                self.add(Text(title, at, colour=theme().secondary, align="centre", max_width=width))
        else:
            xs = [float(column.centre[0]) for column in columns.columns(contents.k, gap=0)]
            self.add(*(Badge(j, (x, header.bottom - 34)) for j, x in enumerate(xs)))
        self.add(_rule_below(header), *names)
        return [[(x, y) for x in xs] for y in ys]

    def _add_columns(self, box: Box, contents: Contents) -> list[list[tuple[float, float]]]:
        """Returns the middle of each point's entries."""
        stack = Stack(box)
        header, rows = stack.take(_NAMES_HEIGHT), stack.rest.trimmed(top=4)
        columns = header.trimmed(left=_BADGES_WIDTH).columns(len(contents.names), gap=0)
        xs = [float(column.centre[0]) for column in columns]
        ys = rows.top + rows.height / contents.k * (np.arange(contents.k) + 0.5)
        for name, x in zip(contents.names, xs, strict=True):
            self.add(Text(name, (x, header.bottom - 12), align="centre", verbatim=True))
        self.add(*(Badge(j, (box.left + 28, y)) for j, y in enumerate(ys)), _rule_below(header))
        return [[(x, y) for y in ys] for x in xs]

    def _fill_row(self, i: int, distances: Floats, label: int) -> Tween:
        if self._compact:
            words = (whole(label + 1), number(distances[label], 3)) if label >= 0 else ("", "")
            entries = [(each, theme().cluster(label)) for each in words]
        else:
            others = theme().text if label < 0 else theme().border
            entries = [
                (number(distance, 3), theme().cluster(j) if j == label else others)
                for j, distance in enumerate(distances)
            ]
        pairs = zip(self._entries[i], entries, strict=True)
        return together(*(text.change(*entry) for text, entry in pairs))


def _rule_below(box: Box) -> Shape:
    line = outlines.segments((box.left, box.bottom), (box.right, box.bottom))
    return Shape(line, stroke=theme().line, width=2)
