"""The lines that `bisector` writes, and where they stand."""

from collections.abc import Iterable

import numpy as np

from kmeans_core.algorithm.line_equation import as_maths
from kmeans_core.numbers import list_separator
from kmeans_core.stories.bisector import BisectorStory, Mean
from kmeans_scenes.bisector.derivation import Step
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.formula import Formula
from kmeans_scenes.parts.layout import Stack

_LEAST_HEIGHT = 790
_BETWEEN_MEANS = 72
_MOST_OVERHANG = 30  # A mean can stick out of the column by this much and still miss the picture.
_SYMBOLS = {"X": "bold(x)", "A": "bold(mu)_1", "B": "bold(mu)_2", "'": "^top"}

# A term whose name ends in 1 or 2 takes that mean's colour.
_COMPARED = "{{far1: norm(X - A)^2}} {{is: <=}} {{far2: norm(X - B)^2}}"  # not shown as words
_EXPANDED = (
    "{{left: norm(X)^2}} thin {{cross1: - thin 2 X' A}} thin "  # not shown as words
    "{{own1: + thin norm(A)^2}} {{is: <=}} "
    "{{right: norm(X)^2}} thin {{cross2: - thin 2 X' B}} {{own2: + thin norm(B)^2}}"
)
_DIFFERENCE = "{{own2: norm(B)^2}} thin {{own1: - thin norm(A)^2}}"  # not shown as words
_COLLECTED = "{{cross2: 2 X' B}} thin {{cross1: - thin 2 X' A}} {{is: <=}} " + _DIFFERENCE
_HALF = f"frac({_DIFFERENCE}, 2)"
_LINEAR = "{{point: X'}} {{normal: (B - A)}} {{is: <=}} " + _HALF
_AT_MIDPOINT = (
    "{{point: frac((A + B)', 2)}} {{normal: (B - A)}} {{is: =}} " + _HALF  # not shown as words
)


class Algebra:
    """The lines in a column. Long means may stick out to its left: see `overhangs`."""

    def __init__(self, story: BisectorStory, box: Box) -> None:
        rows = Stack(box)
        gap = (box.height - _LEAST_HEIGHT) / 6  # A higher column spreads its lines out.
        self.means = _means(story, rows.take(76))
        self.compared = _step(_COMPARED, rows.take(68, gap), size=50)
        self.expanded = _step(_EXPANDED, rows.take(90, gap), size=43)
        self.collected = _step(_COLLECTED, rows.take(88, gap), size=46)
        self.linear = _step(_LINEAR, rows.take(146, gap), size=50)
        self.at_midpoint = _step(_AT_MIDPOINT, rows.take(168, gap), size=44)
        self.result = _result(story, rows.take_last(46, gap=22))
        self.overhangs = any(mean.box.left < box.left - _MOST_OVERHANG for mean in self.means)
        self.marks: list[Shape] = []  # strikes and frames, which scroll with the lines
        self._lowered = 0.0
        self._scroll(250).finish()

    def make_room_to_collect(self) -> Tween:
        return self._scroll(110)

    def make_room_for_the_rest(self) -> Tween:
        return self._scroll(0)

    def _scroll(self, lowered: float) -> Tween:
        """While there are few lines they stand lower down, in the middle of the column.

        Means that overhang stay at the top, or they would run into the picture.
        """
        lines = (*self.means, self.compared, self.expanded, self.collected, self.linear)
        shapes = [*self.marks, *(term for line in lines for term in line.terms.values())]
        starts = [shape.outline for shape in shapes]
        shift = np.array([0, 0 if self.overhangs else lowered - self._lowered])
        self._lowered = lowered

        def update(progress: float) -> None:
            for shape, start in zip(shapes, starts, strict=True):
                shape.set_outline(start + shift * progress)

        return Tween(update, seconds=0.5)


def _step(source: str, row: Box, size: float) -> Step:
    """A line that stands on the bottom edge of its row."""
    kinds = ("far", "cross", "own")
    colours = {f"{kind}{j + 1}": theme().cluster(j) for kind in kinds for j in (0, 1)}
    at = (row.centre[0], row.bottom)
    return Step(source.translate(str.maketrans(_SYMBOLS)), at, size, colours)


def _means(story: BisectorStory, row: Box) -> list[Formula]:
    """Side by side, or one above the other if they are long."""
    sources = [_mean_source(j, mean) for j, mean in enumerate(story.means)]
    colours = [theme().cluster(j) for j in (0, 1)]
    left, right = row.top_part(46).columns(2, gap=_BETWEEN_MEANS)
    beside = [
        Formula(sources[0], (left.right, left.bottom), size=46, colour=colours[0], align="right"),
        Formula(sources[1], (right.left, right.bottom), size=46, colour=colours[1]),
    ]
    if max(each.span for each in beside) < left.width:
        return beside
    stacked = []
    for source, colour, line in zip(sources, colours, (row.top_part(28), row), strict=True):
        span = Formula(source, (0, 0), size=36).span
        at = (min(line.right, line.centre[0] + span / 2), line.bottom)
        stacked.append(Formula(source, at, size=36, colour=colour, align="right"))
    return stacked


def _mean_source(j: int, mean: Mean) -> str:
    relation = "≈" if mean.rounded else "="
    return f"bold(mu)_{j + 1} {relation} {_vector(map(as_maths, mean.coordinates))}"


def _vector(coordinates: Iterable[str]) -> str:
    return f"({list_separator().join(coordinates)})"


def _result(story: BisectorStory, row: Box) -> Formula:
    """The equation in lowest terms, after as much of the way to it as fits."""
    lowest, at = f"{{{{lowest: {story.equation.maths()}}}}}", (row.centre[0], row.bottom)
    given = f"{{{{given: bold(x) = {_vector('xy')} thin :}}}} quad "  # not shown as words
    sources = [given + lowest]
    if story.substituted != story.equation and not story.equation.rounded:
        sources.insert(0, f"{given}{{{{raw: {story.substituted.maths()}}}}} <==> {lowest}")
    for source in sources:
        if (formula := Formula(source, at, size=46, align="centre")).span <= row.width:
            return formula
    return Formula(lowest, at, size=46, align="centre", max_width=row.width)
