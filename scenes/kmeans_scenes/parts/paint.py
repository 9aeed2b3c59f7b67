"""The paint that a probe leaves behind it."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.bisection import axes_of
from kmeans_scenes.theme import mix

_DAB_SPACING = 22


def wash(j: int) -> str:
    """Stronger than a cell's tint, for a territory that has no points on it."""
    return mix(theme().stage, theme().cluster(j), 0.22)


class Paint(Part):
    """Dabs along a path in the colour of the nearer of two centroids, and a ring at each tie."""

    def __init__(self, clusters: Sequence[int], pixels: Floats) -> None:
        self._middle, self._towards = pixels.mean(0), axes_of(*pixels)[0]
        self._dabs = [
            Shape(fill=mix(theme().stage, theme().cluster(j), 0.8), layer=Layer.SPOKES)
            for j in clusters
        ]
        self._ties = Shape(fill=theme().stage, stroke=theme().text, layer=Layer.POINTS)
        super().__init__(*self._dabs, self._ties)

    def cover(self, path: Floats) -> None:
        dabs = outlines.dashed(path, 0, _DAB_SPACING)[::4]
        beyond = (dabs - self._middle) @ self._towards
        for shape, side in zip(self._dabs, (beyond < 0, beyond > 0), strict=True):
            shape.set_outline(outlines.circles(dabs[side], 7))
        beyond = (path - self._middle) @ self._towards
        crossed = np.flatnonzero((beyond[:-1] < 0) != (beyond[1:] < 0))
        shares = beyond[crossed] / (beyond[crossed] - beyond[crossed + 1])
        ties = path[crossed] + shares[:, None] * (path[crossed + 1] - path[crossed])
        self._ties.set_outline(outlines.circles(ties, 11))


class LinePaint(Part):
    """On a number line, the stretch that a path has covered, in the nearer centroid's colour."""

    def __init__(self, clusters: Sequence[int], pixels: Floats, box: Box) -> None:
        self._pixels, self._box = pixels, box
        self._bands = [Shape(fill=wash(j), layer=Layer.CELLS) for j in clusters]
        super().__init__(*self._bands)

    def cover(self, path: Floats) -> None:
        covered = (path[:, 0].min(), self._box.top, path[:, 0].max(), self._box.bottom)
        for band, corners in zip(self._bands, voronoi.cells(self._pixels, covered), strict=True):
            band.set_outline(outlines.polygon(corners))
