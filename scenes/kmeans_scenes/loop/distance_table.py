"""The table of squared distances that a student would fill in by hand."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.numbers import number
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.motion import staggered, together
from kmeans_scenes.parts.text import Text


class DistanceTable(Part):
    """A row per point and a column per centroid; a point's own entry has its cluster's colour.

    If the (n, k) `tables` to come would not fit, it gives only each point's cluster and entry.
    """

    def __init__(self, box: Box, names: Sequence[str], tables: Sequence[Floats]) -> None:
        super().__init__()
        grey, k = theme().secondary, tables[0].shape[1]
        pitch = min(62, (box.height - 104) / len(names))
        heights = box.top + 104 + pitch * (np.arange(len(names)) + 0.5)
        labels = [
            Text(name, (box.left, y), middle=True, max_width=0.34 * box.width, verbatim=True)
            for name, y in zip(names, heights, strict=True)
        ]
        left = box.left + max(label.span for label in labels)
        longest = max((number(value, 3) for value in np.ravel(tables)), key=len)
        self._whole = k * (Text(longest, (0, 0), bold=True).span + 28) <= box.right - left
        if self._whole:
            middles = left + (box.right - left) * (np.arange(k) + 0.5) / k
            self.add(Text("Squared distance to", (box.left, box.top + 26), colour=grey))
            self.add(*(Badge(j, (x, box.top + 68)) for j, x in enumerate(middles)))
        else:
            middles = np.array([left + 80, box.right - 88])
            for words, x in zip(("Cluster", "Distance²"), middles, strict=True):
                self.add(Text(words, (x, box.top + 84), colour=grey, align="centre", max_width=170))
        rule = outlines.segments((box.left, box.top + 102), (box.right, box.top + 102))
        self._entries = [
            [Text("", (x, y), bold=True, align="centre", middle=True) for x in middles]
            for y in heights
        ]
        self.add(Shape(rule, stroke=theme().line, width=2), *labels)
        self.add(*(entry for row in self._entries for entry in row))

    def fill(self, table: Floats, labels: Ints, rows: Sequence[int] | None = None) -> Tween:
        """Write some rows or all, from the top down. A label of -1 colours nothing."""
        chosen = range(len(table)) if rows is None else rows
        return staggered(*(self._row(i, table[i], labels[i]) for i in chosen), lag=0.7 / len(table))

    def _row(self, i: int, distances: Floats, label: int) -> Tween:
        if self._whole:
            faint = theme().text if label < 0 else theme().border
            entries = [
                (number(distance, 3), theme().cluster(j) if j == label else faint)
                for j, distance in enumerate(distances)
            ]
        else:
            words = (str(label + 1), number(distances[label], 3)) if label >= 0 else ("", "")
            entries = [(each, theme().cluster(label)) for each in words]
        pairs = zip(self._entries[i], entries, strict=True)
        return together(*(text.change(*entry) for text, entry in pairs))
