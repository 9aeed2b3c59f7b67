"""Dashed loops round groups of points, with a few words on what is wrong there."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.arrays import Bools, Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts import outlines
from kmeans_scenes.parts.layout import Box
from kmeans_scenes.parts.marks import note
from kmeans_scenes.parts.motion import appear, draw, staggered, together
from kmeans_scenes.parts.shape import Part, Shape, set_visibility
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text

_DIRECTIONS = outlines.ring_corners((0, 0), 1, sides=72)


class Lassos(Part):
    """One loop for each of `groups`, which mark rows of the data."""

    def __init__(self, stage: Stage, groups: Sequence[Bools]) -> None:
        self._stage = stage
        self.paths = [stage.box.inset(5).clamp(_loop_round(_spots(stage, g))) for g in groups]
        self._loops = [Shape(stroke=theme().warning, width=4, halo=1.5) for _ in groups]
        self.label = Text("", (0, 0))
        super().__init__(*self._loops)

    def label_with(
        self, words: str, avoid: Sequence[Box], others: Floats = outlines.NOTHING
    ) -> None:
        """Put the words where they hide least. `others` are the corners of other loops."""
        around, stage = Box.around(np.vstack(self.paths)), self._stage
        low = around.centre[1] > stage.box.centre[1] and not stage.flat
        room = stage.box.bottom - around.bottom if low else around.top - stage.box.top
        below = low == (room > 56)
        self.label = note(
            words,
            (around.centre[0], around.bottom if below else around.top),
            stage.box,
            gap=6,
            avoid=avoid,
            spots=np.vstack([stage.spots[:: 1 + len(stage.spots) // 300], *self.paths, others]),
            colour=theme().warning,
            side="below" if below else "above",
        )
        set_visibility(self.label, 0)
        self.add(self.label)

    def throw(self) -> Tween:
        pairs = zip(self._loops, self.paths, strict=True)
        loops = together(*(draw(loop, path, dashed=True).lasting(0.9) for loop, path in pairs))
        return staggered(loops, appear(self.label), lag=0.6)


def _spots(stage: Stage, group: Bools) -> Floats:
    """The drawn sample may hold none of a small group."""
    drawn = stage.spots[group[stage.rows]]
    return drawn if len(drawn) else np.array([stage.spot_of(int(group.argmax()))])


def _loop_round(spots: Floats) -> Floats:
    """An ellipse round all but the stragglers."""
    centre = spots.mean(0)
    variances, axes = np.linalg.eigh(np.cov(spots.T, bias=True) + 9 * np.eye(2))
    spreads = np.sqrt(variances)
    reach = np.quantile(np.hypot(*((spots - centre) @ axes / spreads).T), 0.9, method="higher")
    radii = np.maximum(reach * spreads + 12, 30)
    return np.asarray(_DIRECTIONS @ (axes * radii) @ axes.T + centre)
