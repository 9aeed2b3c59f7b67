"""A run's inertia, one mark per half-step."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.numbers import percent
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.chart import Chart
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.parts.text import Text
from kmeans_scenes.parts.ticks import linear_ticks
from kmeans_scenes.words import _

_HEADROOM = 8  # keeps the highest mark inside the box
_NOTE, _NUMBERS = 34, 46  # the heights of the rows above and below the curve
# Shares of the highest inertia. Any less than the least may be rounding error.
_LEAST_FALL, _SLIGHT_FALL = 1e-6, 0.25


class InertiaCurve(Part):
    """A mark follows each assignment and each update.

    `reached` counts the half-steps drawn. The height runs from 0 to `top`, and the width holds
    `rounds`. If it is `numbered`, the rounds' numbers stand below, and under them the `name`.

    If the fall from `top` to `lowest` is too small to see, the curve is `zoomed` in on it and says
    so, provided that the box has room for the word. To let two curves share their scales, give
    both the same `top`, `lowest` and `rounds`. With a `top` alone, a curve starts at 0.
    """

    def __init__(
        self,
        box: Box,
        half_steps: Floats,
        *,
        top: float | None = None,
        lowest: float | None = None,
        rounds: int | None = None,
        colour: str | None = None,
        numbered: bool = True,
        name: str = "",
    ) -> None:
        rounds = rounds or len(half_steps) // 2
        if lowest is None:
            lowest = 0.0 if top else float(half_steps.min())
        top = top or float(half_steps.max())
        fall = top - lowest
        slight = _LEAST_FALL * top < fall < _SLIGHT_FALL * top
        room = box.trimmed(bottom=_NUMBERS) if numbered else box
        self._words = _zoom_words(fall / top, room) if slight else ""
        self.zoomed = bool(self._words)
        at = (box.right, box.top + 26)
        self._note = Text("", at, colour=theme().secondary, align="right")
        if self.zoomed:
            box = box.trimmed(top=_NOTE)
        self._chart = Chart(
            box.trimmed(top=_HEADROOM),
            (0.5, rounds + 0.5),
            (lowest - fall / 4 if self.zoomed else 0, top),
            name=name,
            ticks=(0, 0),
            labels=_round_numbers(rounds, box.width) if numbered else None,
        )
        # A round's two marks stand a quarter of a round to each side of its number.
        self.pixels = self._chart.place(0.75 + np.arange(len(half_steps)) / 2, half_steps)
        pitch = box.width / (2 * rounds)
        self._mark_radius = min(7.0, pitch / 2 - 2) if pitch > 10 else 0.0
        colour = colour or theme().text
        # A shaded area would suggest that the heights start at 0.
        self._area = Shape(fill=colour, opacity=0 if self.zoomed else 0.08, layer=Layer.CELLS)
        self._line = Shape(stroke=colour, width=3.5)
        self._marks = Shape(fill=colour, stroke=colour, width=2.5)
        super().__init__(self._chart, self._area, self._line, self._marks, self._note)
        self.jump(0)

    def jump(self, reached: float) -> None:
        """Change at once."""
        self.reached = reached
        if (reached >= 1 and self.zoomed) != bool(self._note.words):
            self._note.set_text(self._words if reached >= 1 else "")
        whole = self.pixels[: int(reached)]
        path = whole
        if 0 < len(whole) < len(self.pixels):
            path = np.vstack([whole, between(whole[-1], self.pixels[len(whole)], reached % 1)])
        self._line.set_outline(outlines.polyline(path))
        feet = [(x, self._chart.box.bottom) for x in (*path[-1:, 0], *path[:1, 0])]
        self._area.set_outline(outlines.polygon([*path.tolist(), *feet]))
        marks = whole if self._mark_radius else whole[:0]
        self._marks.set_outline(outlines.circles(marks, self._mark_radius))

    @animation(0.6)
    def extend(self, reached: float) -> Update:
        start = self.reached
        return lambda progress: self.jump(float(between(start, reached, progress)))


def _zoom_words(share: float, box: Box) -> str:
    """The fullest note that fits above a curve in the box, or "" if none does."""
    if box.height < 2 * _NOTE:
        return ""
    notes = (_("Zoomed: falls {share} in all").format(share=percent(share)), _("Zoomed"))
    return next((words for words in notes if Text(words, (0, 0)).span <= box.width), "")


def _round_numbers(rounds: int, width: float) -> dict[float, str]:
    most = int(width // (26 + 22 * len(str(rounds))))
    return linear_ticks(1, rounds, min(most, rounds))
