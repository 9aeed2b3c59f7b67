"""A segment that moves about in a cell and never leaves it, since the cell is convex."""

from collections.abc import Iterable

import numpy as np
from manim.utils.rate_functions import ease_in_out_sine

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between, phase
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.voronoi.half_planes import HalfPlaneThumbnail


class Chord(Part):
    """A segment between two spots of the cell with these `corners`, copied in each thumbnail."""

    def __init__(
        self, stage: Stage, corners: Floats, thumbnails: Iterable[HalfPlaneThumbnail]
    ) -> None:
        self._thumbnails = list(thumbnails)
        # The ends run on a track a little inside the cell's outline.
        centre = (corners.min(0) + corners.max(0)) / 4 + corners.mean(0) / 2
        self._track = between(centre, np.vstack([corners, corners[:1]]), 0.86)
        if stage.flat:
            ends = [self._track[:, 0].min(), self._track[:, 0].max()]
            self._track = np.array([(x, stage.line_y) for x in (*ends, ends[0])])
        top = Layer.CENTROIDS - 0.5
        self._line = Shape(stroke=theme().text, width=5, layer=top)
        self._copies = Shape(stroke=theme().text, width=3, layer=top)
        self._ends = Shape(fill=theme().text, halo=3, layer=top)
        self._flat = stage.flat
        super().__init__(self._line, self._copies, self._ends)

    @animation(0.7)
    def grow(self) -> Update:
        return lambda progress: self._show(0.0, progress)

    @animation(2.8, ease_in_out_sine)
    def roam(self) -> Update:
        """The two ends go round the cell, each at a speed of its own."""
        return lambda progress: self._show(progress, 1.0)

    def _show(self, progress: float, drawn: float) -> None:
        # How far round the track each end is.
        if self._flat:
            shares = (0.2 * np.sin(np.pi * progress), 0.5 - 0.2 * np.sin(2 * np.pi * progress) ** 2)
        else:
            shares = (0.05 + 0.55 * progress, 0.42 + 0.68 * progress)
        ends = np.array([outlines.leading(self._track, share % 1)[-1] for share in shares])
        line = np.array([ends[0], between(ends[0], ends[1], drawn)])
        self.ends, swell = ends, phase(drawn, 0, 0.3)
        self._line.set_outline(outlines.polyline(line))
        small = (outlines.circles(each.shrunk(ends), 5 * swell) for each in self._thumbnails)
        self._ends.set_outline(outlines.joined(outlines.circles(ends, 11 * swell), *small))
        copies = (outlines.polyline(each.shrunk(line)) for each in self._thumbnails)
        self._copies.set_outline(outlines.joined(*copies)).paint(opacity=min(1.0, 9 * drawn))
