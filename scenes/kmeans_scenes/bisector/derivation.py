"""Lines of algebra whose terms come out of the line before, or out of the picture."""

from collections.abc import Mapping

import numpy as np
from manim import linear
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.shape import Shape, set_visibility
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.formula import Formula
from kmeans_scenes.parts.motion import animation, appear, between, draw, phase
from kmeans_scenes.theme import mix


class Step(Formula):
    """A formula whose term `is` (its relation) is centred on `at`. All its terms start hidden."""

    def __init__(
        self, source: str, at: ArrayLike, size: float, colours: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(source, at, size=size, colours=colours)
        shift = (np.asarray(at)[0] - self.terms["is"].box.centre[0], 0)
        for term in self.terms.values():
            term.set_outline(term.outline + shift)
            set_visibility(term, 0)

    def reveal(self, *names: str) -> Tween:
        return appear(*(self.terms[name] for name in names)).lasting(0.3)

    def bring(self, name: str, source: Shape, arc: float = 0) -> Tween:
        return emerge(self.terms[name], source.box.centre, arc=arc)

    def strike(self, name: str) -> tuple[Shape, Tween]:
        box = self.terms[name].box.inset(-3)
        stroke = Shape(stroke=theme().warning, width=4, layer=self.terms[name].z_index + 0.5)
        return stroke, draw(stroke, [(box.left, box.bottom), (box.right, box.top)]).lasting(0.35)


@animation(0.9, linear)
def emerge(shape: Shape, source: Floats, scale: float = 1.0, arc: float = 0) -> Update:
    """Fly from `source` to its place, starting at `scale` times its size and sagging by `arc`."""
    home, centre = shape.outline, shape.box.centre
    start = (home - centre) * scale + source
    sag = np.array([0, 4 * arc])

    def update(progress: float) -> None:
        way = phase(progress, 0, 1)
        shape.set_outline(between(start, home, way) + sag * way * (1 - way))
        set_visibility(shape, phase(progress, 0, 0.3))

    return update


def frame_round(formula: Formula) -> Shape:
    return Shape(outlines.rectangle(formula.box.inset(-18), 14), stroke=theme().text, width=2.5)


@animation(0.5)
def tint(shape: Shape, before: str, after: str) -> Update:
    return lambda progress: shape.paint(fill=mix(before, after, progress))
