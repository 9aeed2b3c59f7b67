"""The picture folds along a bisector, which lays one centroid on the other."""

import numpy as np
from manim.utils.rate_functions import ease_in_out_sine

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.bisection import axes_of
from kmeans_scenes.parts.motion import animation, phase

_RING = 34  # wider than a badge, so that both show when one lies on the other


class Fold(Part):
    """The side of the first of two centroids at `pixels`, as a flap in the colour of `cluster`.

    It carries a ring on that centroid, and a ruler from there to the `spot` on the bisector.
    """

    def __init__(self, box: Box, pixels: Floats, cluster: int, spot: Floats) -> None:
        self._box, self._pixels, self._spot = box, pixels, spot
        self._corners = voronoi.nearer_part(voronoi.box_corners(box.bounds), *pixels)
        colour = theme().cluster(cluster)
        self._flap = Shape(fill=colour, opacity=0.18, layer=Layer.SPOKES)
        self._edge = Shape(stroke=colour, width=2, layer=Layer.SPOKES)
        self._ruler = Shape(stroke=colour, width=7, layer=Layer.MARKS + 0.6)
        self._ring = Shape(stroke=colour, width=6, layer=Layer.MARKS + 0.6)
        super().__init__(self._flap, self._edge, self._ruler, self._ring)

    @animation(1.5, ease_in_out_sine)
    def close(self) -> Update:
        def update(progress: float) -> None:
            flap = voronoi.inside_box(self._turned(self._corners, progress), self._box.bounds)
            centroid = self._turned(self._pixels[:1], progress)
            self._flap.set_outline(outlines.polygon(flap))
            self._edge.set_outline(outlines.polygon(flap))
            self._ruler.set_outline(outlines.dashed([self._spot, centroid[0]], 10, 20))
            self._ring.set_outline(outlines.circles(centroid, _RING))
            set_visibility(self, phase(progress, 0, 0.1))

        return update

    def _turned(self, pixels: Floats, progress: float) -> Floats:
        """Seen from above, a flap narrows to the fold and then widens on the other side."""
        towards = axes_of(*self._pixels)[0]
        beyond = (pixels - self._spot) @ towards
        return np.asarray(pixels - 2 * progress * np.outer(beyond, towards))
