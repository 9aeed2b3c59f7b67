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
from kmeans_scenes.parts.spokes import Tied, aims, spoke_lines
from kmeans_scenes.parts.stage import Stage


class Squares(Tied):
    """A square on the spoke of each of a few points in `pixels`, cut off at the stage's edge.

    `corners` are (m, 4, 2): the spot, its centroid, and the two beyond them; where the centroid is
    beyond the edge, they are those of the square on as much of the spoke as shows. Unless `solid`,
    only the spokes are drawn. In the plane a pinned point has only its dashed spoke, since its
    square would not touch it.
    """

    def __init__(
        self, stage: Stage, pixels: Floats, labels: Ints, positions: Floats, solid: bool = True
    ) -> None:
        self._stage, self._pixels, self._labels, self._solid = stage, pixels, labels, solid
        self._true = stage.true_pixels(pixels)
        self._pinned = (self._true != pixels).any(1)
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
        stage, pinned = self._stage, self._pinned
        targets = stage.place(positions)[self._labels]
        ends = stage.reach(self._pixels, aims(stage, targets, pinned))
        if stage.flat:
            targets[:, 1] = self._pixels[:, 1]
        height = height if self._solid else 0.0
        only_spoke = pinned & (not stage.flat or not self._solid)
        self.corners = self._corners(self._pixels, ends, np.where(only_spoke, 0, height)[:, None])
        squares = self._corners(self._true, targets, height)
        self._shown = [voronoi.inside_box(square, stage.box.bounds) for square in squares]
        self._draw(self._shown)
        for i in np.flatnonzero(only_spoke):
            self._shown[i] = self.corners[i]
            self._faces[i].set_outline(outlines.NOTHING)
            self._edges[i].set_outline(spoke_lines(self._pixels[[i]], ends[[i]], pinned[[i]]))

    @animation(1.0)
    def gather(self, at: Floats) -> Update:
        """Shrink into one place, such as the number that they add up to."""
        start = self._shown
        return lambda progress: self._draw(
            [between(each, each * 0 + at, progress) for each in start]
        )

    def _corners(self, starts: Floats, ends: Floats, height: Floats | float) -> Floats:
        turned = (ends - starts)[:, ::-1] * (1, -1) * self._sides
        up = height * (-np.abs(turned) if self._stage.flat else turned)
        return np.stack([starts, ends, ends + up, starts + up], axis=1)

    def _draw(self, polygons: list[Floats]) -> None:
        for face, edge, corners in zip(self._faces, self._edges, polygons, strict=True):
            face.set_outline(outlines.polygon(corners))
            # A square that the stage cuts off stays open there.
            ends = np.roll(corners, -1, axis=0)
            cut = (
                np.abs((corners + ends)[:, None] / 2 - np.reshape(self._stage.box.bounds, (2, 2)))
                < 1e-3
            )
            own = ~cut.any((1, 2))
            edge.set_outline(outlines.segments(corners[own], ends[own]))
