"""A straight line across the bowl, and the hump that it rules out."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.mean.bowl import Bowl
from kmeans_scenes.parts.motion import between
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _

_DROPS = 9
# A curve with a second dip: offsets across, and heights as shares of the bowl's own depth.
_TURNS, _HEIGHTS = (0.0, 0.36, 0.7, 1.0), (0.0, 0.46, 0.05, 1.0)


class Chord(Part):
    """It joins two places on the bowl's section. Arrows drop from it to the bowl below."""

    def __init__(self, bowl: Bowl, ends: tuple[float, float]) -> None:
        self._bowl, ink = bowl, theme().text
        self._line = Shape(stroke=ink, width=5, halo=2)
        self._knots = Shape(fill=ink)
        self._gap = Shape(fill=ink, opacity=0.12, layer=Layer.SPOKES)
        self._drops = Shape(stroke=ink, width=2, opacity=0.7, layer=Layer.SPOKES)
        self._name = Text(_("straight line"), (0, 0), bold=True, align="right", halo=6)
        super().__init__(self._gap, self._drops, self._line, self._knots, self._name)
        self.jump(np.array(ends))

    def jump(self, ends: Floats) -> None:
        self._ends = ends
        curve = _section(self._bowl, np.linspace(ends[0], ends[1], 4 * (_DROPS + 1) + 1))
        line = np.linspace(curve[0], curve[-1], len(curve))
        self._line.set_outline(outlines.segments(line[0], line[-1]))
        self._knots.set_outline(outlines.circles(line[[0, -1]], 9))
        self._gap.set_outline(outlines.polygon(curve))
        self._drops.set_outline(outlines.joined(*map(outlines.arrow, line[4:-1:4], curve[4:-1:4])))
        # The words stand clear of the line, whichever way it slopes.
        right = self._bowl.place(np.zeros(2))[0] + self._name.span / 2
        below = np.interp([right - self._name.span, right], *line.T)
        self._name.place((right, below.min() - 16))

    def slide(self, ends: tuple[float, float]) -> Tween:
        start = self._ends
        return Tween(lambda progress: self.jump(between(start, ends, progress)), seconds=1.4)


class Hump(Part):
    """What a second dip would look like: the line between the two dips passes under a hump."""

    def __init__(self, bowl: Bowl) -> None:
        across = np.linspace(0, 1, 81)
        self._true = _section(bowl, across)
        leg = np.interp(across, _TURNS, range(len(_TURNS)))
        eased = np.floor(leg) + (1 - np.cos(np.pi * (leg % 1))) / 2
        heights = np.interp(eased, range(len(_TURNS)), _HEIGHTS)
        bottom, rim = self._true[[0, -1], 1]
        self._false = np.column_stack([self._true[:, 0], bottom + heights * (rim - bottom)])
        top, dip = self._false[np.searchsorted(across, _TURNS[1:3])]
        warning, ends = theme().warning, np.array([self._true[0], dip])
        self._curve = Shape(stroke=warning, width=5, halo=2)
        self._marks = Part(
            Shape(outlines.polyline(ends), stroke=theme().text, width=5, halo=2),
            Shape(outlines.circles(ends, 9), fill=theme().text),
            Text(_("impossible"), top - (0, 22), colour=warning, bold=True, align="centre", halo=6),
        )
        super().__init__(self._curve, self._marks)

    def rise(self) -> Tween:
        return Tween(self._bend, self, seconds=1.0)

    def flatten(self) -> Tween:
        return Tween(lambda progress: self._bend(1 - progress), self, seconds=0.6).removing()

    def _bend(self, share: float) -> None:
        self._curve.set_outline(outlines.polyline(between(self._true, self._false, share)))
        set_visibility(self._curve, min(1, 5 * share))
        set_visibility(self._marks, max(0, 5 * share - 4))


def _section(bowl: Bowl, across: Floats) -> Floats:
    return bowl.place(np.outer(across, [1, 0]))
