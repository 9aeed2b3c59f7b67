"""The lines that `bisector` writes, and where they stand."""

import numpy as np

from kmeans_core.stories.bisector import BisectorStory
from kmeans_scenes.bisector.derivation import Step
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.formula import Formula
from kmeans_scenes.parts.layout import BODY

COLUMN = Box(900, BODY.top, BODY.right, BODY.bottom)
_CENTRE = COLUMN.centre[0]
_SYMBOLS = {"X": "bold(x)", "A": "bold(mu)_1", "B": "bold(mu)_2", "'": "^top"}

# A term whose name ends in 1 or 2 takes that mean's colour.
_COMPARED = "{{far1: norm(X - A)^2}} {{is: <=}} {{far2: norm(X - B)^2}}"
_EXPANDED = (
    "{{left: norm(X)^2}} {{cross1: - thin 2 X' A}} {{own1: + thin norm(A)^2}} {{is: <=}} "
    "{{right: norm(X)^2}} {{cross2: - thin 2 X' B}} {{own2: + thin norm(B)^2}}"
)
_COLLECTED = (
    "{{cross2: 2 X' B}} {{cross1: - thin 2 X' A}} {{is: <=}} "
    "{{own2: norm(B)^2}} {{own1: - thin norm(A)^2}}"
)
_HALF = "frac({{own2: norm(B)^2}} {{own1: - thin norm(A)^2}}, 2)"
_LINEAR = "{{point: X'}} {{normal: (B - A)}} {{is: <=}} " + _HALF
_AT_MIDPOINT = "{{point: frac((A + B)', 2)}} {{normal: (B - A)}} {{is: =}} " + _HALF


class Algebra:
    def __init__(self, story: BisectorStory) -> None:
        self.means = _means(story)
        self.compared = _step(_COMPARED, 288, 50)
        self.expanded = _step(_EXPANDED, 378, 43)
        self.collected = _step(_COLLECTED, 466, 46)
        self.linear = _step(_LINEAR, 612, 50)
        self.at_midpoint = _step(_AT_MIDPOINT, 780, 44)
        self.result = _result(story)
        self.overhangs = any(mean.box.left < COLUMN.left - 30 for mean in self.means)
        self.marks: list[Shape] = []  # strikes and frames, which scroll with the lines
        self._lowered = 0.0
        self.scroll(250).finish()

    def scroll(self, lowered: float) -> Tween:
        """While there are few lines they stand lower down, in the middle of the column."""
        lines = (*self.means, self.compared, self.expanded, self.collected, self.linear)
        shapes = [*self.marks, *(term for line in lines for term in line.terms.values())]
        starts = [shape.outline for shape in shapes]
        shift = np.array([0, 0 if self.overhangs else lowered - self._lowered])
        self._lowered = lowered

        def update(progress: float) -> None:
            for shape, start in zip(shapes, starts, strict=True):
                shape.set_outline(start + shift * progress)

        return Tween(update, seconds=0.5)


def _step(source: str, y: float, size: float) -> Step:
    kinds = ("far", "cross", "own")
    colours = {f"{kind}{j + 1}": theme().cluster(j) for kind in kinds for j in (0, 1)}
    source = source.replace("}} {{c", "}} thin {{c").replace("}} {{own1", "}} thin {{own1")
    return Step(source.translate(str.maketrans(_SYMBOLS)), (_CENTRE, y), size, colours)


def _means(story: BisectorStory) -> list[Formula]:
    """Side by side, or one above the other if they are long."""
    sources = [f"bold(mu)_{j + 1} {written}" for j, written in enumerate(story.means)]
    colours = [theme().cluster(j) for j in (0, 1)]
    beside = [
        Formula(sources[0], (_CENTRE - 36, 190), size=46, colour=colours[0], align="right"),
        Formula(sources[1], (_CENTRE + 36, 190), size=46, colour=colours[1]),
    ]
    if max(each.span for each in beside) < COLUMN.width / 2 - 36:
        return beside
    stacked = []
    for source, colour, y in zip(sources, colours, (172, 220), strict=True):
        span = Formula(source, (0, 0), size=36).span
        at = (min(COLUMN.right, _CENTRE + span / 2), y)
        stacked.append(Formula(source, at, size=36, colour=colour, align="right"))
    return stacked


def _result(story: BisectorStory) -> Formula:
    """The equation in lowest terms, after as much of the way to it as fits."""
    lowest, at = f"{{{{lowest: {story.equation.maths()}}}}}", (_CENTRE, 912)
    given = "{{given: bold(x) = (x, y) thin :}} quad "
    sources = [given + lowest]
    if story.substituted != story.equation and not story.equation.rounded:
        sources.insert(0, f"{given}{{{{raw: {story.substituted.maths()}}}}} <==> {lowest}")
    for source in sources:
        if (formula := Formula(source, at, size=46, align="centre")).span <= COLUMN.width:
            return formula
    return Formula(lowest, at, size=46, align="centre", max_width=COLUMN.width)
