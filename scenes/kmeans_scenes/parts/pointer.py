"""An outline round whatever the voice is naming."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between

# Something on screen, a box, or (2,) or (m, 2) pixels, each of which gets a ring.
Target = Shape | Part | Box | Floats | list["Target"]

_RING, _MARGIN, _ROUNDING = 36, 12, 12
_APPROACH = 26  # It closes in from this much further out, which catches the eye.


class Pointer(Shape):
    def __init__(self, target: Target) -> None:
        super().__init__(stroke=theme().text, width=4, halo=2, layer=Layer.TEXT)
        self._target = target

    @animation(0.5)
    def close_in(self) -> Update:
        wide, tight = _outline(self._target, _APPROACH), _outline(self._target, 0)

        def update(progress: float) -> None:
            set_visibility(self.set_outline(between(wide, tight, progress)), progress)

        return update


def _outline(target: Target, extra: float) -> Floats:
    if isinstance(target, list):
        return outlines.joined(*(_outline(each, extra) for each in target))
    if isinstance(target, np.ndarray):
        return outlines.circles(target, _RING + extra)
    boxes: Sequence[Box] = [target] if isinstance(target, Box) else Part(target).boxes
    if not boxes:
        return outlines.NOTHING
    around = Box.around(np.reshape([box.bounds for box in boxes], (-1, 2)))
    return outlines.rectangle(around.inset(-_MARGIN - extra), _ROUNDING)
