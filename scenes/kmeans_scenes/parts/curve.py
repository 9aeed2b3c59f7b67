"""A run's inertia, one mark per half-step."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.parts.text import Text
from kmeans_scenes.parts.ticks import linear_ticks


class InertiaCurve(Part):
    """Hollow marks follow an assignment and solid ones an update; round numbers stand below.

    `reached` counts the half-steps drawn. The height runs from 0 to `top`, and the width holds
    `rounds`: give both to let two curves share their scales.
    """

    def __init__(
        self,
        box: Box,
        half_steps: Floats,
        *,
        top: float | None = None,
        rounds: int | None = None,
        colour: str | None = None,
    ) -> None:
        rounds = rounds or len(half_steps) // 2
        self._floor = box.bottom - 46
        pitch = box.width / (2 * rounds)
        heights = half_steps / (top or half_steps.max() or 1) * (self._floor - box.top - 8)
        across = box.left + pitch * (np.arange(len(half_steps)) + 0.5)
        self.pixels = np.column_stack([across, self._floor - heights])
        self._mark_radius = min(7.0, pitch / 2 - 2) if pitch > 10 else 0.0
        colour = colour or theme().text
        self._area = Shape(fill=colour, opacity=0.08, layer=Layer.CELLS)
        self._line = Shape(stroke=colour, width=3.5)
        self._hollow = Shape(fill=theme().page, stroke=colour, width=2.5)
        self._solid = Shape(fill=colour, stroke=colour, width=2.5)
        axis = outlines.segments((box.left, self._floor), (box.right, self._floor))
        super().__init__(Shape(axis, stroke=theme().line, width=2, layer=Layer.BORDERS))
        self.add(self._area, self._line, self._hollow, self._solid)
        most = int(box.width // (26 + 22 * len(str(rounds))))
        ticks = linear_ticks(1, rounds, min(most, rounds))
        for tick, label in ticks.items():
            at = (box.left + pitch * (2 * tick - 1), box.bottom)
            self.add(Text(label, at, colour=theme().secondary, align="centre"))
        self.jump(0)

    def jump(self, reached: float) -> None:
        """Change at once."""
        self.reached = reached
        whole = self.pixels[: int(reached)]
        path = whole
        if 0 < len(whole) < len(self.pixels):
            path = np.vstack([whole, between(whole[-1], self.pixels[len(whole)], reached % 1)])
        self._line.set_outline(outlines.polyline(path))
        feet = [(x, self._floor) for x in (*path[-1:, 0], *path[:1, 0])]
        self._area.set_outline(outlines.polygon([*path.tolist(), *feet]))
        marks = whole if self._mark_radius else whole[:0]
        self._hollow.set_outline(outlines.circles(marks[::2], self._mark_radius))
        self._solid.set_outline(outlines.circles(marks[1::2], self._mark_radius))

    @animation(0.6)
    def extend(self, reached: float) -> Update:
        start = self.reached
        return lambda progress: self.jump(float(between(start, reached, progress)))
