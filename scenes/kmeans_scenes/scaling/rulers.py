"""Ticks and grid lines that stay with their values while a plot changes its scale."""

import math

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.parts.text import Text
from kmeans_scenes.parts.ticks import linear_ticks
from kmeans_scenes.theme import mix

TICK_ROW = 44
_CLEARANCE = 10  # pixels between a tick and the corner of the plot


class Ruler(Part):
    """The `ticks` of one axis, whose values are counted from `zero` in steps of `unit`."""

    def __init__(
        self, box: Box, axis: int, ticks: dict[float, str], zero: float = 0, unit: float = 1
    ) -> None:
        self._box, self.axis = box, axis
        self.values = zero + unit * np.array(list(ticks))  # as measured
        self._labels = [
            Text(
                words,
                (0, 0),
                colour=theme().secondary,
                align="right" if axis else "centre",
                middle=bool(axis),
            )
            for words in ticks.values()
        ]
        faint = mix(theme().stage, theme().line, 0.55)
        self._grid = Shape(stroke=faint, width=2, layer=Layer.STAGE + 0.5)
        super().__init__()

    def place(self, pixels: Floats) -> None:
        """One coordinate for each value. Those beyond the plot are left out."""
        box, shown, lines = self._box, [], []
        low, high = np.reshape(box.inset(_CLEARANCE).bounds, (2, 2))[:, self.axis]
        for label, at in zip(self._labels, pixels.tolist(), strict=True):
            if not low <= at <= high:
                continue
            if self.axis:
                shown.append(label.place((box.left - 14, at)))
                lines.append(outlines.segments((box.left, at), (box.right, at)))
            else:
                shown.append(label.place((at, box.bottom + TICK_ROW - 4)))
                lines.append(outlines.segments((at, box.top), (at, box.bottom)))
        self.hold(self._grid.set_outline(outlines.joined(*lines)), *shown)
        # A label that comes back may have been left out while it was faint.
        set_visibility(self, self.visibility)


def ticks_every(step: float, low: float, high: float) -> dict[float, str]:
    """The multiples of a round `step` from low to high, with their labels."""
    first, last = math.ceil(low / step), math.floor(high / step)
    # One more at each end lies beyond the plot, and leaves no doubt about the step.
    return linear_ticks((first - 1) * step, (last + 1) * step, last - first + 3)
