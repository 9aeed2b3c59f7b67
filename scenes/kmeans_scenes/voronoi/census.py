"""How many points each cell holds."""

from kmeans_core.arrays import Ints
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.layout import PANEL
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.text import Text

_MOST_ROWS = 10


class Census(Part):
    """A row for each cluster: its badge, a bar that is full at `most`, and its count."""

    def __init__(self, title: str, sizes: Ints, most: int) -> None:
        super().__init__(heading(title))
        self._most = most
        area = Box(PANEL.left, PANEL.top + 76, PANEL.right, PANEL.bottom)
        columns = area.columns(-(-len(sizes) // _MOST_ROWS), gap=44)
        rows = -(-len(sizes) // len(columns))
        step, size = area.height / rows, 42 if len(columns) == 1 else 34
        digits = Text(f"{most:,}", (0, 0), size=size, bold=True, tabular=True).span
        self._bars, self._counts = [], []
        for j in range(len(sizes)):
            box, y = columns[j // rows], area.top + (j % rows + 0.5) * step
            half, left = min(0.26 * step, 48), box.left + 66
            track = Box(left, y - half, max(left, box.right - digits - 12), y + half)
            self._bars.append(Bar(track, colour=theme().cluster(j)))
            self._counts.append(
                Text(
                    "",
                    (box.right, y),
                    size=size,
                    bold=True,
                    align="right",
                    middle=True,
                    tabular=True,
                )
            )
            self.add(Badge(j, (box.left + 29, y)), self._bars[-1], self._counts[-1])
        self.jump(sizes)

    def jump(self, sizes: Ints) -> None:
        for bar, count, size in zip(self._bars, self._counts, sizes.tolist(), strict=True):
            bar.jump(min(1.0, size / self._most))
            count.set_text(f"{size:,}")
