"""Final inertias as dots, piled on shelves: the lowest shelf is for runs that reach the best."""

from functools import partial
from itertools import pairwise

import numpy as np
from manim import linear

from kmeans_core.arrays import Bools, Floats, Ints
from kmeans_core.numbers import number
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, phase
from kmeans_scenes.parts.outcomes import Outcomes
from kmeans_scenes.parts.text import Text
from kmeans_scenes.parts.ticks import linear_ticks
from kmeans_scenes.words import _

_MARGIN = 10
_LONGEST_NAME = 15
_TWO_LINES = 100  # A taller shelf has room for a second line in its label.


class Shelves(Part):
    """The scale that piles share. It draws its labels along the right edge of `box`.

    The lowest holds inertias from `best` to `near`. Each other holds a round range; ranges in
    which no run ends get none, and the top one is open, so that a few wild runs squeeze nothing.
    """

    def __init__(self, box: Box, best: float, near: float, missed: Floats) -> None:
        ticks = linear_ticks(near, float(np.quantile(missed, 0.95)), 4)
        self._edges = np.array(list(ticks))
        ranges = np.searchsorted(self._edges, missed, side="right")
        self._ranges = np.unique(ranges)
        self.pitch = box.height / (len(self._ranges) + 1)
        self.floors = box.bottom - self.pitch * np.arange(len(self._ranges) + 1)
        names = [_span(missed[ranges == each]) for each in self._ranges]
        if max(map(len, names)) > _LONGEST_NAME:
            names = [_round_names(list(ticks.values()))[each] for each in self._ranges]
        label = partial(Text, align="right", middle=True, max_width=box.width + 45)
        lowest, *middles = self.floors - self.pitch / 2
        green = theme().cluster(2)
        lift = 22 if self.pitch > _TWO_LINES else 0
        super().__init__(
            label(_("best found"), (box.right, lowest - lift), colour=green, bold=True)
        )
        if lift:
            span = _span(np.array([best, near]))
            words = span if len(span) <= _LONGEST_NAME else number(best)
            self.add(label(words, (box.right, lowest + lift), colour=green))
        for name, y in zip(names, middles, strict=True):
            self.add(label(name, (box.right, y), colour=theme().warning))

    def of(self, inertias: Floats, reached: Bools) -> Ints:
        """Each run's shelf, counted from the lowest."""
        ranges = np.searchsorted(self._edges, inertias, side="right")
        return np.where(reached, 0, 1 + np.searchsorted(self._ranges, ranges))


class Pile(Part):
    """One dot for each trial. They fill their shelves from the left, those in `first` first."""

    def __init__(
        self, box: Box, shelves: Shelves, inertias: Floats, reached: Bools, first: tuple[int, ...]
    ) -> None:
        self.box, self.reached, self._landed = box, reached, 0
        count = len(reached)
        self._order = np.array([*first, *(i for i in range(count) if i not in first)])
        pitch, deep = max(
            (min((shelves.pitch - 12) / d, (box.width - 2 * _MARGIN) / -(-count // d)), d)
            for d in range(3, 16)
        )
        levels = shelves.of(inertias, reached)
        self.pixels, self.radius = np.empty((count, 2)), 0.44 * pitch
        for level, floor in enumerate(shelves.floors):
            trials = self._order[levels[self._order] == level]
            across, up = np.divmod(np.arange(len(trials)), deep)
            self.pixels[trials, 0] = box.left + _MARGIN + (across + 0.5) * pitch
            self.pixels[trials, 1] = floor - (shelves.pitch - deep * pitch) / 2 - (up + 0.5) * pitch
        self._still, self._moving = Outcomes(self.radius), Outcomes(self.radius, Layer.MARKS)
        lowest = Box(box.left, shelves.floors[1], box.right, box.bottom)
        ends = [
            np.column_stack(np.broadcast_arrays(x, shelves.floors)) for x in (box.left, box.right)
        ]
        super().__init__(
            Shape(outlines.rectangle(box), fill=theme().stage, layer=Layer.STAGE),
            Shape(outlines.rectangle(lowest), fill=theme().tint(2), layer=Layer.CELLS),
            Shape(outlines.segments(*ends), stroke=theme().line, width=2, layer=Layer.BORDERS),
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


def _span(inertias: Floats) -> str:
    return "–".join(dict.fromkeys([number(inertias.min()), number(inertias.max())]))


def _round_names(edges: list[str]) -> list[str]:
    """Shorter names for the ranges that these edges separate."""
    if not edges:
        return [_("higher")]
    between = [f"{low}–{high}" for low, high in pairwise(edges)]
    lowest = _("under {inertia}").format(inertia=edges[0])
    highest = _("{inertia} or more").format(inertia=edges[-1])
    return [lowest, *between, highest]
