"""The table of squared distances that a student would fill in by hand."""

from collections.abc import Sequence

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

_HEADER_HEIGHT = 102
_RULE_WIDTH = 2
_TALLEST_ROW = 62
_COLUMN_GAP = 28


class DistanceTable(Part):
    """A row per point and a column per centroid; a point's own entry has its cluster's colour.

    `tables` are all the (n, k) tables that it will show. If k columns of their numbers would not
    fit, it is compact: it gives only each point's cluster, and its squared distance to that one.
    """

    def __init__(self, box: Box, names: Sequence[str], tables: Sequence[Floats]) -> None:
        super().__init__()
        stack = Stack(box)
        header, rule, rows = stack.take(_HEADER_HEIGHT), stack.take(_RULE_WIDTH), stack.rest
        row_height = min(_TALLEST_ROW, rows.height / len(names))
        row_ys = rows.top + row_height * (np.arange(len(names)) + 0.5)
        row_names = [
            Text(name, (rows.left, y), middle=True, max_width=0.34 * rows.width, verbatim=True)
            for name, y in zip(names, row_ys, strict=True)
        ]
        columns = header.trimmed(left=max(name.span for name in row_names))
        k = tables[0].shape[1]
        longest = max((number(value, 3) for value in np.ravel(tables)), key=len)
        self._compact = k * (Text(longest, (0, 0), bold=True).span + _COLUMN_GAP) > columns.width
        if self._compact:
            column_xs = self._add_compact_header(columns)
        else:
            column_xs = self._add_full_header(header, columns, k)
        self._entries = [
            [Text("", (x, y), bold=True, align="centre", middle=True) for x in column_xs]
            for y in row_ys
        ]
        line = outlines.segments((rule.left, rule.top), (rule.right, rule.top))
        self.add(Shape(line, stroke=theme().line, width=_RULE_WIDTH), *row_names)
        self.add(*(entry for row in self._entries for entry in row))

    def fill(self, table: Floats, labels: Ints, rows: Sequence[int] | None = None) -> Tween:
        """Write some rows or all, from the top down. A label of -1 colours nothing."""
        chosen = range(len(table)) if rows is None else rows
        changes = (self._fill_row(i, table[i], labels[i]) for i in chosen)
        return staggered(*changes, lag=0.7 / len(table))

    def _add_full_header(self, header: Box, columns: Box, k: int) -> list[float]:
        """Returns the middle of each column."""
        xs = [float(column.centre[0]) for column in columns.columns(k, gap=0)]
        title = _("Squared distance to")
        self.add(Text(title, (header.left, header.top + 26), colour=theme().secondary))
        self.add(*(Badge(j, (x, header.bottom - 34)) for j, x in enumerate(xs)))
        return xs

    def _add_compact_header(self, columns: Box) -> list[float]:
        """Returns the middle of each column."""
        xs = [columns.left + 80, columns.right - 88]
        for title, x in zip((_("Cluster"), _("Distance²")), xs, strict=True):
            at = (x, columns.bottom - 18)
            self.add(Text(title, at, colour=theme().secondary, align="centre", max_width=170))
        return xs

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
