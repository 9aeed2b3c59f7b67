"""Squared distances, drawn as squares."""

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats, Ints
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.parts.spokes import Tied
from kmeans_scenes.parts.stage import Stage


class Squares(Tied):
    """A square on the spoke of each of a few points in `pixels`, cut off at the stage's edge.

    `corners` are (m, 4, 2): the spot, its centroid, and the two beyond them. Unless `solid`, only
    the spokes are drawn.
    """

    def __init__(
        self, stage: Stage, pixels: Floats, labels: Ints, positions: Floats, solid: bool = True
    ) -> None:
        self._stage, self._pixels, self._labels, self._solid = stage, pixels, labels, solid
        colours = [theme().cluster(j) for j in labels]
        self._faces = [Shape(fill=c, opacity=0.16, layer=Layer.SPOKES) for c in colours]
        self._edges = [Shape(stroke=c, width=2.5, layer=Layer.SPOKES) for c in colours]
        super().__init__(*self._faces, *self._edges)
        # Each square keeps to the side that has more room, and so never flips as it moves.
        self._sides = np.ones((len(pixels), 1))
        self.jump(positions)
        outwards = self.corners[:, 3] - self.corners[:, 0]
        self._sides = np.where(((stage.box.centre - pixels) * outwards).sum(1) < 0, -1, 1)[:, None]
        self.jump(positions)

    def jump(self, positions: Floats, height: float = 1.0, /) -> None:
        """Change at once. At a `height` of 0 a square is only its spoke."""
        self.positions = positions
        ends = self._stage.reach(self._pixels, self._stage.place(positions)[self._labels])
        along = ends - self._pixels
        turned = along[:, ::-1] * (1, -1) * self._sides
        height = height if self._solid else 0.0
        up = height * (-np.abs(turned) if self._stage.flat else turned)
        self._draw(np.stack([self._pixels, ends, ends + up, self._pixels + up], axis=1), clip=True)

    @animation(1.0)
    def gather(self, at: Floats) -> Update:
        """Shrink into one place, such as the number that they add up to."""
        start = self.corners
        return lambda progress: self._draw(between(start, start * 0 + at, progress), progress == 0)

    def _draw(self, corners: Floats, clip: bool) -> None:
        self.corners = corners
        for face, edge, square in zip(self._faces, self._edges, corners, strict=True):
            shown = voronoi.inside_box(square, self._stage.box.bounds) if clip else square
            face.set_outline(outlines.polygon(shown))
            edge.set_outline(outlines.polygon(shown))
