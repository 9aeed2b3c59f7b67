"""A method's match with the true groups, as a figure and a bar."""

from kmeans_core.numbers import percent
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.motion import staggered
from kmeans_scenes.parts.panel import Readout

SCORE_HEIGHT = 72
SCORE_BASELINE = 28  # above the bottom of its box
_BAR_HEIGHT = 14


class Score(Part):
    """It stands on the bottom of `box`, and is blank until it is `reveal`ed unless `known`."""

    def __init__(
        self, name: str, share: float, box: Box, *, poor: bool = False, known: bool = False
    ) -> None:
        self._share, self._colour = share, theme().warning if poor else theme().text
        figure = percent(share) if known else "–"
        self._readout = Readout(name, figure, box.bottom - SCORE_BASELINE, box, size=42)
        self._bar = Bar(box.bottom_part(_BAR_HEIGHT), share if known else 0, self._colour)
        if known:
            self._readout.value.paint(fill=self._colour)
        super().__init__(self._readout, self._bar)

    def reveal(self) -> Tween:
        figure = self._readout.value.change(percent(self._share), self._colour)
        return staggered(self._bar.fill_to(self._share), figure, lag=0.4)
