"""How many points each cell holds."""

import math

import numpy as np

from kmeans_core.arrays import Ints
from kmeans_core.numbers import whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.text import Align, Text
from kmeans_scenes.words import _

_HEADING_HEIGHT, _LOW_HEADING_HEIGHT = 76, 50
_ROW_HEIGHT = 54  # at least
_MOST_ROWS = 10  # More clusters go into further columns.
_BADGE_WIDTH = 66
_SHORTEST_BAR = 40


def cluster_sizes(box: Box, sizes: Ints, largest: int) -> "SizeRows | SizeStrip":
    """Rows, unless a low `box` has no room for so many. No size will exceed `largest` by much."""
    is_low = box.width > box.height
    stack = Stack(box)
    title = heading(
        _("Cluster sizes"), stack.take(_LOW_HEADING_HEIGHT if is_low else _HEADING_HEIGHT)
    )
    rows = min(_MOST_ROWS, int(stack.rest.height // _ROW_HEIGHT))
    columns = stack.rest.columns(math.ceil(len(sizes) / rows), gap=44)
    if is_low and columns[0].width < _BADGE_WIDTH + _SHORTEST_BAR + _count_width(largest, 34):
        return SizeStrip(title, stack.rest.trimmed(top=20).top_part(80), sizes)
    return SizeRows(title, columns, sizes, largest)


class SizeRows(Part):
    """A row for each cluster: its badge, a bar that is full at `largest`, and its count."""

    def __init__(self, title: Text, columns: list[Box], sizes: Ints, largest: int) -> None:
        super().__init__(title)
        self._largest = largest
        rows = math.ceil(len(sizes) / len(columns))
        row_height, size = columns[0].height / rows, 42 if len(columns) == 1 else 34
        count_width = _count_width(largest, size)
        self._bars, self._counts = [], []
        for j in range(len(sizes)):
            column = columns[j // rows]
            y = column.top + (j % rows + 0.5) * row_height
            half, left = min(0.26 * row_height, 48), column.left + _BADGE_WIDTH
            track = Box(left, y - half, max(left, column.right - count_width), y + half)
            bar = Bar(track, colour=theme().cluster(j))
            # Side by side, a count keeps to its own bar and away from the next badge.
            align: Align = "right" if len(columns) == 1 else "left"
            at = (column.right if len(columns) == 1 else track.right + 12, y)
            count = Text("", at, size=size, bold=True, align=align, middle=True, tabular=True)
            self._bars.append(bar)
            self._counts.append(count)
            self.add(Badge(j, (column.left + 29, y)), bar, count)
        self.jump(sizes)

    def jump(self, sizes: Ints) -> None:
        for bar, count, size in zip(self._bars, self._counts, sizes.tolist(), strict=True):
            bar.jump(min(1.0, size / self._largest))
            count.set_text(whole(size))


class SizeStrip(Part):
    """One bar that the clusters share, with the counts that fit into their parts."""

    def __init__(self, title: Text, box: Box, sizes: Ints) -> None:
        self._box = box
        colours = [theme().cluster(j) for j in range(len(sizes))]
        self._parts = [Shape(fill=colour, stroke=theme().page, width=2) for colour in colours]
        self._counts = [
            Text("", box.centre, colour=theme().ink_on(colour), align="centre", middle=True)
            for colour in colours
        ]
        super().__init__(title, *self._parts, *self._counts)
        self.jump(sizes)

    def jump(self, sizes: Ints) -> None:
        box = self._box
        edges = box.left + box.width * np.append(0, sizes.cumsum()) / sizes.sum()
        for j, (part, count) in enumerate(zip(self._parts, self._counts, strict=True)):
            own = Box(edges[j], box.top, edges[j + 1], box.bottom)
            part.set_outline(outlines.rectangle(own))
            count.set_text(whole(int(sizes[j]))).place(own.centre)
            if count.span + 12 > own.width:
                count.set_text("")


def _count_width(largest: int, size: float) -> float:
    return Text(whole(largest), (0, 0), size=size, bold=True, tabular=True).span + 12
