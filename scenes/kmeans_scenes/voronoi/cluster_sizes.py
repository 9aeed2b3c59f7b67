"""How many points each cell holds."""

import math

from kmeans_core.arrays import Ints
from kmeans_core.numbers import whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _

_HEADING_HEIGHT = 76
_MOST_ROWS = 10  # More clusters go into further columns.
_BADGE_WIDTH = 66


class ClusterSizes(Part):
    """A row for each cluster: its badge, a bar that is full at `largest`, and its count."""

    def __init__(self, box: Box, sizes: Ints, largest: int) -> None:
        stack = Stack(box)
        super().__init__(heading(_("Cluster sizes"), stack.take(_HEADING_HEIGHT)))
        self._largest = largest
        columns = stack.rest.columns(math.ceil(len(sizes) / _MOST_ROWS), gap=44)
        rows = math.ceil(len(sizes) / len(columns))
        row_height, size = stack.rest.height / rows, 42 if len(columns) == 1 else 34
        count_width = Text(whole(largest), (0, 0), size=size, bold=True, tabular=True).span + 12
        self._bars, self._counts = [], []
        for j in range(len(sizes)):
            column = columns[j // rows]
            y = column.top + (j % rows + 0.5) * row_height
            half, left = min(0.26 * row_height, 48), column.left + _BADGE_WIDTH
            track = Box(left, y - half, max(left, column.right - count_width), y + half)
            bar = Bar(track, colour=theme().cluster(j))
            at = (column.right, y)
            count = Text("", at, size=size, bold=True, align="right", middle=True, tabular=True)
            self._bars.append(bar)
            self._counts.append(count)
            self.add(Badge(j, (column.left + 29, y)), bar, count)
        self.jump(sizes)

    def jump(self, sizes: Ints) -> None:
        for bar, count, size in zip(self._bars, self._counts, sizes.tolist(), strict=True):
            bar.jump(min(1.0, size / self._largest))
            count.set_text(whole(size))
