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

_BRUSH = 24  # pixels to each side of the path


def wash(j: int) -> str:
    """Stronger than a cell's tint, for a territory that has no points on it."""
    return mix(theme().stage, theme().cluster(j), 0.22)


class Paint(Part):
    """A brush stroke in the colour of the nearer of two centroids, with a bar on its `ties`.

    It is broad and unbroken, because dabs would be taken for data.
    """

    def __init__(self, clusters: Sequence[int], pixels: Floats) -> None:
        self._pixels, self.ties = pixels, outlines.NOTHING
        self._strokes = [
            Shape(fill=mix(theme().stage, theme().cluster(j), 0.4), layer=Layer.BORDERS)
            for j in clusters
        ]
        self._bars = Shape(stroke=theme().text, width=5, layer=Layer.SPOKES)
        super().__init__(*self._strokes, self._bars)

    def cover(self, path: Floats) -> None:
        stroke = _brush_stroke(path)
        for shape, pair in zip(self._strokes, (self._pixels, self._pixels[::-1]), strict=True):
            shape.set_outline(outlines.polygon(voronoi.nearer_part(stroke, *pair)))
        towards, along = axes_of(*self._pixels)
        beyond = (path - self._pixels.mean(0)) @ towards
        crossed = np.flatnonzero((beyond[:-1] < 0) != (beyond[1:] < 0))
        shares = beyond[crossed] / (beyond[crossed] - beyond[crossed + 1])
        self.ties = ties = path[crossed] + shares[:, None] * (path[crossed + 1] - path[crossed])
        self._bars.set_outline(outlines.segments(ties - _BRUSH * along, ties + _BRUSH * along))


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


def _brush_stroke(path: Floats) -> Floats:
    """The corners of the area that a round brush covers along a smooth path."""
    spots = path @ (1, 1j)
    spots = spots[np.append(True, np.abs(np.diff(spots)) > 1e-3)]
    if len(spots) < 2:
        return outlines.NOTHING
    side = 1j * _BRUSH * np.exp(1j * np.angle(np.gradient(spots)))
    cap = np.exp(-1j * np.linspace(0, np.pi, 12))
    corners = np.concatenate(
        [spots + side, spots[-1] + side[-1] * cap, (spots - side)[::-1], spots[0] - side[0] * cap]
    )
    return np.column_stack([corners.real, corners.imag])
