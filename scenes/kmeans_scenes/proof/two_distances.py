"""A switching point's old and new distance, for where the picture's lines cannot carry numbers."""

from collections.abc import Sequence

from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import together
from kmeans_scenes.parts.panel import Readout, heading
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _

_HEADING, _LINE, _READOUT, _BAR = 44, 48, 76, 36  # heights


class TwoDistances(Part):
    """The old one comes first in each pair. `remarks` stand below the heading."""

    def __init__(
        self,
        box: Box,
        clusters: Sequence[int],
        distances: Sequence[float],
        figures: Sequence[str],
        remarks: Sequence[str],
    ) -> None:
        rows = Stack(box)
        super().__init__(heading(_("Its distances"), rows.take(_HEADING)))
        for remark in remarks:
            at = (box.left, rows.take(_LINE).bottom)
            self.add(Text(remark, at, colour=theme().secondary, max_width=box.width))
        self._shares = [distance / max(distances) for distance in distances]
        self._figures, self._colours = figures, [theme().cluster(j) for j in clusters]
        self._readouts, self.bars = [], []
        names = (_("To its old centroid"), _("To its new centroid"))
        for name, colour in zip(names, self._colours, strict=True):
            self._readouts.append(Readout(name, "–", rows.take(_READOUT).bottom, box))
            self.bars.append(Bar(rows.take(_BAR, gap=20), colour=colour))
        self.add(*self._readouts, *self.bars)

    def measure(self, index: int) -> Tween:
        figure = self._readouts[index].value.change(self._figures[index], self._colours[index])
        return together(self.bars[index].fill_to(self._shares[index]).lasting(0.6), figure)
