"""Dots that follow their runs, a round at a time."""

from collections.abc import Sequence

import numpy as np
from manim import linear

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between, phase


class Walkers(Part):
    """Each of `paths` is (stops, 2) pixels. A walker that has arrived waits for the others."""

    def __init__(
        self, paths: Sequence[Floats], radius: float, colour: str | None = None, trails: bool = True
    ) -> None:
        self.steps = max(map(len, paths)) - 1
        padding = [((0, self.steps + 1 - len(path)), (0, 0)) for path in paths]
        self._stops = np.array([np.pad(*each, "edge") for each in zip(paths, padding, strict=True)])
        self._radius, self._with_trails, colour = radius, trails, colour or theme().text
        self._trails = Shape(stroke=colour, width=2.5, opacity=0.75)
        self._starts = Shape(fill=theme().page, stroke=colour, width=2.5)
        self._dots = Shape(fill=colour, halo=2, layer=Layer.CENTROIDS)
        super().__init__(self._trails, self._starts, self._dots)
        self.jump(0)

    def jump(self, steps: float) -> None:
        """Each step is eased by itself."""
        done = min(int(steps), self.steps)
        here, there = self._stops[:, done], self._stops[:, min(done + 1, self.steps)]
        pixels = between(here, there, phase(steps - done, 0, 1))
        self._dots.set_outline(outlines.circles(pixels, self._radius))
        if self._with_trails:
            corners = np.concatenate([self._stops[:, : done + 1], pixels[:, None]], axis=1)
            self._trails.set_outline(outlines.segments(corners[:, :-1], corners[:, 1:]))
            self._starts.set_outline(outlines.circles(self._stops[:, 0], 0.6 * self._radius))

    @animation(2.4, linear)
    def walk(self) -> Update:
        return lambda progress: self.jump(progress * self.steps)
