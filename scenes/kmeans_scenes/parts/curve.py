"""A run's inertia, one mark per half-step."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.chart import Chart
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.parts.ticks import linear_ticks

_HEADROOM = 8  # keeps the highest mark inside the box


class InertiaCurve(Part):
    """Hollow marks follow an assignment and solid ones an update.

    `reached` counts the half-steps drawn. The height runs from 0 to `top`, and the width holds
    `rounds`: give both to let two curves share their scales. If it is `numbered`, the rounds'
    numbers stand below.
    """

    def __init__(
        self,
        box: Box,
        half_steps: Floats,
        *,
        top: float | None = None,
        rounds: int | None = None,
        colour: str | None = None,
        numbered: bool = True,
    ) -> None:
        rounds = rounds or len(half_steps) // 2
        self._chart = Chart(
            box.trimmed(top=_HEADROOM),
            (0.5, rounds + 0.5),
            (0, top or half_steps.max()),
            ticks=(0, 0),
            labels=_round_numbers(rounds, box.width) if numbered else None,
        )
        # A round's two marks stand a quarter of a round to each side of its number.
        self.pixels = self._chart.place(0.75 + np.arange(len(half_steps)) / 2, half_steps)
        pitch = box.width / (2 * rounds)
        self._mark_radius = min(7.0, pitch / 2 - 2) if pitch > 10 else 0.0
        colour = colour or theme().text
        self._area = Shape(fill=colour, opacity=0.08, layer=Layer.CELLS)
        self._line = Shape(stroke=colour, width=3.5)
        self._hollow = Shape(fill=theme().page, stroke=colour, width=2.5)
        self._solid = Shape(fill=colour, stroke=colour, width=2.5)
        super().__init__(self._chart, self._area, self._line, self._hollow, self._solid)
        self.jump(0)

    def jump(self, reached: float) -> None:
        """Change at once."""
        self.reached = reached
        whole = self.pixels[: int(reached)]
        path = whole
        if 0 < len(whole) < len(self.pixels):
            path = np.vstack([whole, between(whole[-1], self.pixels[len(whole)], reached % 1)])
        self._line.set_outline(outlines.polyline(path))
        feet = [(x, self._chart.box.bottom) for x in (*path[-1:, 0], *path[:1, 0])]
        self._area.set_outline(outlines.polygon([*path.tolist(), *feet]))
        marks = whole if self._mark_radius else whole[:0]
        self._hollow.set_outline(outlines.circles(marks[::2], self._mark_radius))
        self._solid.set_outline(outlines.circles(marks[1::2], self._mark_radius))

    @animation(0.6)
    def extend(self, reached: float) -> Update:
        start = self.reached
        return lambda progress: self.jump(float(between(start, reached, progress)))


def _round_numbers(rounds: int, width: float) -> dict[float, str]:
    most = int(width // (26 + 22 * len(str(rounds))))
    return linear_ticks(1, rounds, min(most, rounds))
