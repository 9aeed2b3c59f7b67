"""Runs as dots on two shelves: the lower one is for those that reach the best."""

from functools import partial

import numpy as np
from manim import linear

from kmeans_core.arrays import Bools, Floats
from kmeans_core.numbers import number
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, phase
from kmeans_scenes.parts.outcomes import Outcomes
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _

_MARGIN, _GAP, _LINE = 10, 16, 44


class Shelves(Part):
    """Two kinds of ending, which piles share. It draws its labels along the right edge of `box`.

    They stand apart, so that they do not read as an axis: runs that miss the best may end a
    little above it or many times as high.
    """

    def __init__(self, box: Box, best: float, worst: float) -> None:
        self.each_height = (box.height - _GAP) / 2
        label = partial(Text, align="right", middle=True, max_width=box.width + 45)
        # Note: Three short lines: best found / an inertia / or within 1%.
        lower = [_("best found"), number(best), _("or within 1%")]
        # Note: Three short lines: ends higher / up to / an inertia.
        upper = [_("ends higher"), _("up to"), number(worst)]
        super().__init__()
        for lines, colour, shelf in zip(
            (lower, upper), (theme().cluster(2), theme().warning), self.within(box), strict=True
        ):
            for i, words in enumerate(lines):
                at = (box.right, shelf.centre[1] + (i - 1) * _LINE)
                self.add(label(words, at, colour=colour, bold=i == 0))

    def within(self, box: Box) -> tuple[Box, Box]:
        """The lower shelf of a column, and the upper."""
        return box.bottom_part(self.each_height), box.top_part(self.each_height)


class Pile(Part):
    """One dot for each trial. They fill their shelves from the left, those in `first` first."""

    def __init__(self, box: Box, shelves: Shelves, reached: Bools, first: tuple[int, ...]) -> None:
        self.box, self.reached, self._landed = box, reached, 0
        count = len(reached)
        self._order = np.array([*first, *(i for i in range(count) if i not in first)])
        pitch, deep = max(
            (
                min(
                    (shelves.each_height - 2 * _MARGIN) / d,
                    (box.width - 2 * _MARGIN) / -(-count // d),
                ),
                d,
            )
            for d in range(3, 16)
        )
        self.lower, self.upper = shelves.within(box)
        self.pixels, self.radius = np.empty((count, 2)), 0.44 * pitch
        for shelf, holds in ((self.lower, reached), (self.upper, ~reached)):
            trials = self._order[holds[self._order]]
            across, up = np.divmod(np.arange(len(trials)), deep)
            self.pixels[trials, 0] = box.left + _MARGIN + (across + 0.5) * pitch
            self.pixels[trials, 1] = shelf.centre[1] + (deep / 2 - up - 0.5) * pitch
        self._still, self._moving = Outcomes(self.radius), Outcomes(self.radius, Layer.MARKS)
        super().__init__(
            Shape(outlines.rectangle(self.upper, 10), fill=theme().stage, layer=Layer.STAGE),
            Shape(outlines.rectangle(self.lower, 10), fill=theme().tint(2), layer=Layer.CELLS),
            self._still,
            self._moving,
        )

    @animation(2.0, linear)
    def fill(self, count: int | None = None, sources: Floats | None = None) -> Update:
        """The next `count` dots, or all that are left, come from `sources` or fall from the top."""
        before = self._landed
        self._landed = len(self._order) if count is None else before + count
        trials = self._order[before : self._landed]
        ends = self.pixels[trials]
        starts = np.column_stack([ends[:, 0], np.full(len(ends), self.box.top + self.radius)])
        if sources is not None:
            starts = np.broadcast_to(sources, self.pixels.shape)[trials]
        flight = 1.0 if len(trials) == 1 else 0.3
        departures = np.linspace(0, 1 - flight, len(trials))

        def update(progress: float) -> None:
            ways = np.array([phase(progress, each, each + flight) for each in departures])
            landed = (ways >= 1) | (progress == 1)
            moving = (ways > 0) & ~landed
            pixels = starts + ways[:, None] * (ends - starts)
            self._moving.jump(pixels[moving], self.reached[trials[moving]])
            still = self._order[: before + landed.sum()]
            self._still.jump(self.pixels[still], self.reached[still])

        return update
