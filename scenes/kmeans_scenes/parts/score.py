"""A method's match with the true groups, as a figure and a bar."""

from kmeans_core.numbers import percent
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.layout import PANEL
from kmeans_scenes.parts.motion import staggered
from kmeans_scenes.parts.panel import Readout

ROW = 88  # from one score to the next


class Score(Part):
    """On the baseline `y`, and blank until it is `reveal`ed unless it is `known`."""

    def __init__(
        self,
        name: str,
        share: float,
        y: float,
        box: Box = PANEL,
        *,
        poor: bool = False,
        known: bool = False,
    ) -> None:
        self._share, self._colour = share, theme().warning if poor else theme().text
        self._readout = Readout(name, percent(share) if known else "–", y, box, size=42)
        self._bar = Bar(Box(box.left, y + 14, box.right, y + 28), share * known, self._colour)
        if known:
            self._readout.value.paint(fill=self._colour)
        super().__init__(self._readout, self._bar)

    def reveal(self) -> Tween:
        figure = self._readout.value.change(percent(self._share), self._colour)
        return staggered(self._bar.fill_to(self._share), figure, lag=0.4)
