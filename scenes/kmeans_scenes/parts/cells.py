"""Each centroid's territory."""

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between, phase
from kmeans_scenes.parts.stage import Stage


class Cells(Part):
    """The Voronoi cells of (k, d) `positions`; `polygons` are their corners in pixels.

    In a PCA view it draws nothing, because borders there would put points in the wrong cell.
    """

    def __init__(self, stage: Stage, positions: Floats) -> None:
        self._stage = stage
        self.fills = [Shape(fill=theme().tint(j), layer=Layer.CELLS) for j in range(len(positions))]
        self.borders = Shape(stroke=theme().border, width=2, layer=Layer.BORDERS)
        super().__init__(*self.fills, self.borders)
        self.jump(positions)

    def jump(self, positions: Floats) -> None:
        """Change at once."""
        self.positions = positions
        if self._stage.data.view.exact:
            self.polygons = voronoi.cells(self._stage.place(positions), self._stage.box.bounds)
        else:
            self.polygons = [outlines.NOTHING] * len(positions)
        for fill, corners in zip(self.fills, self.polygons, strict=True):
            fill.set_outline(outlines.polygon(corners))
        self.borders.set_outline(outlines.joined(*map(self._inner_edges, self.polygons)))

    @animation(1.0)
    def slide(self, positions: Floats) -> Update:
        start = self.positions
        return lambda progress: self.jump(between(start, positions, progress))

    @animation(1.2)
    def grow(self) -> Update:
        """Spread from all centroids at one speed, until they meet. A far one starts at the edge."""
        pixels = self._stage.box.clamp(self._stage.place(self.positions))
        cells = [
            (fill, corners, pixel)
            for fill, corners, pixel in zip(self.fills, self.polygons, pixels, strict=True)
            if len(corners)
        ]
        farthest = max((np.hypot(*(c - pixel).T).max() for _, c, pixel in cells), default=0)

        def update(progress: float) -> None:
            for fill, corners, pixel in cells:
                if progress < 1 and self._stage.flat:
                    reach = farthest * progress * np.array([1, 1e6])
                    corners = np.clip(corners, pixel - reach, pixel + reach)
                elif progress < 1:
                    corners = voronoi.within(corners, pixel, farthest * progress)
                fill.set_outline(outlines.polygon(corners))
            self.borders.paint(opacity=phase(progress, 0.5, 1))

        return update

    def _inner_edges(self, corners: Floats) -> Floats:
        """Edges that are not the stage's own. Of an edge's two cells, only one draws it."""
        ends = np.roll(corners, -1, axis=0)
        middles, steps = (corners + ends) / 2, ends - corners
        inner = (self._stage.box.inset(0.01).clamp(middles) == middles).all(1)
        chosen = inner & (steps @ (0.6, 0.8001) > 0)
        return outlines.segments(corners[chosen], ends[chosen])
