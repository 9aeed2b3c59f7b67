"""Dots that stand for runs, and show which of them reached the best."""

from kmeans_core.arrays import Bools, Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape


class Outcomes(Part):
    """Solid if the run reached the best, and otherwise hollow in the warning colour."""

    def __init__(self, radius: float, layer: float = Layer.POINTS) -> None:
        self._radius, self._rim = radius, max(2.0, 0.26 * radius)
        self._good = Shape(fill=theme().cluster(2), layer=layer)
        self._bad = Shape(stroke=theme().warning, width=self._rim, layer=layer)
        super().__init__(self._good, self._bad)

    def jump(self, pixels: Floats, reached: Bools) -> None:
        self._good.set_outline(outlines.circles(pixels[reached], self._radius))
        self._bad.set_outline(outlines.circles(pixels[~reached], self._radius - self._rim / 2))
