"""The lines between neighbours, on which spectral clustering works."""

from kmeans_core.arrays import Floats, Ints
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Shape


def links_shape(pixels: Floats, links: Ints) -> Shape:
    """`links` are (m, 2) rows of the (n, 2) `pixels`."""
    outline = outlines.segments(pixels[links[:, 0]], pixels[links[:, 1]])
    return Shape(outline, stroke=theme().secondary, width=2, opacity=0.5, layer=Layer.SPOKES)
