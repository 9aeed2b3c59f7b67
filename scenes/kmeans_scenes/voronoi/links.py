"""The lines that join neighbouring centroids across their border."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.stories.voronoi.neighbours import facing_pairs
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.bisection import is_inside, part_inside, right_angle
from kmeans_scenes.parts.motion import animation, between, phase
from kmeans_scenes.parts.stage import Stage


class Links(Part):
    """Dashed lines between centroids whose border they cross, with the right angle marked.

    With `only`, just the links of that centroid.
    """

    def __init__(self, stage: Stage, positions: Floats, only: int | None = None) -> None:
        super().__init__()
        self._stage, self._only = stage, only
        self.jump(positions)

    def jump(self, positions: Floats, drawn: float = 1.0) -> None:
        self._positions, pixels = positions, self._stage.place(positions)
        shapes = []
        for (i, j), lead in facing_pairs(pixels).items():
            if self._only not in (None, i, j):
                continue
            ends, middle = pixels[[i, j]], pixels[[i, j]].mean(0)
            if not is_inside(middle, self._stage.box):
                continue
            ends = np.array([part_inside(middle, end, self._stage.box)[1] for end in ends])
            length = float(np.hypot(*(ends[1] - ends[0])))
            halves = (outlines.dashed([end, between(end, middle, drawn)], 9, 9) for end in ends)
            size = min(24, length / 9) * phase(drawn, 0.7, 1)
            mark = (
                outlines.circles(middle, size / 6)
                if self._stage.flat
                else right_angle(pixels[i], pixels[j], size)
            )
            outline = outlines.joined(*halves, mark if size else outlines.NOTHING)
            # A link fades as its midpoint nears a third cell, rather than going out at once.
            opacity = min(1.0, lead / 12)
            shapes.append(
                Shape(
                    outline,
                    stroke=theme().secondary,
                    width=3,
                    opacity=opacity,
                    halo=1.5,
                    layer=Layer.MARKS,
                )
            )
        self.hold(*shapes)

    @animation(0.9)
    def grow(self) -> Update:
        return lambda progress: self.jump(self._positions, progress)
