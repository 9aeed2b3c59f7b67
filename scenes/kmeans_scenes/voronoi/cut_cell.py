"""One cell, cut out of the stage by one half-plane after another."""

from collections.abc import Mapping

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.bisection import Bisection
from kmeans_scenes.parts.motion import animation, appear, dim, in_turn, together
from kmeans_scenes.parts.paint import wash
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.voronoi.half_planes import HalfPlaneThumbnail


class CutCell(Part):
    """Cell `own` starts as the whole stage. `corners` are what the cuts so far have left.

    `thumbnails` has one for each rival centroid, which takes that rival's half-plane.
    """

    def __init__(
        self, stage: Stage, pixels: Floats, own: int, thumbnails: Mapping[int, HalfPlaneThumbnail]
    ) -> None:
        self._stage, self._pixels, self._own = stage, pixels, own
        self._thumbnails = thumbnails
        self.corners = voronoi.box_corners(stage.box.bounds)
        self._fill = Shape(outlines.polygon(self.corners), fill=wash(own), layer=Layer.CELLS + 0.2)
        self._offcut = Shape(fill=wash(own), layer=Layer.CELLS + 0.2)
        self._rim = Shape(stroke=theme().cluster(own), width=5, layer=Layer.SPOKES + 0.6)
        self.bisections = {
            j: Bisection(pixels[own], pixels[j], stage.box, stage.flat) for j in thumbnails
        }
        super().__init__(self._fill, self._offcut, self._rim)

    def cut(self, rival: int) -> Tween:
        """Draw the bisector with a neighbour, and take away what lies beyond it."""
        bisection = self.bisections[rival]
        if not bisection.is_in_view:
            return self._thumbnails[rival].fill_slot(fly=False)
        return in_turn(
            bisection.join().lasting(0.35),
            together(bisection.spread().lasting(0.45), bisection.square().lasting(0.45)),
            self._trim(rival),
            together(
                self._thumbnails[rival].fill_slot(),
                dim(bisection.marks, 0),
                dim(bisection.line, 0.25),
            ),
        )

    def miss(self, rival: int) -> Tween:
        """Draw a bisector that passes the cell by."""
        bisection = self.bisections[rival]
        shown = together(bisection.spread(), self._thumbnails[rival].fill_slot(fly=False))
        return in_turn(shown, dim(bisection.line, 0.25))

    def outline(self) -> Tween:
        """Draw only its real sides, since the cell goes on beyond the stage's edge."""
        ends = np.roll(self.corners, -1, axis=0)
        middles = (self.corners + ends) / 2
        real = (self._stage.box.inset(0.01).clamp(middles) == middles).all(1)
        self._rim.set_outline(outlines.segments(self.corners[real], ends[real]))
        return appear(self._rim)

    def along_the_sides(self) -> Floats:
        """Pixels all the way round it, for words to keep clear of."""
        return np.linspace(self.corners, np.roll(self.corners, -1, axis=0), 25).reshape(-1, 2)

    @animation(0.55)
    def _trim(self, rival: int) -> Update:
        """The part that is nearer to the rival comes loose and fades."""
        own, other = self._pixels[self._own], self._pixels[rival]
        lost = voronoi.nearer_part(self.corners, other, own)
        self.corners = voronoi.nearer_part(self.corners, own, other)
        self._fill.set_outline(outlines.polygon(self.corners))
        away = 70 * (other - own) / np.hypot(*(other - own))

        def update(progress: float) -> None:
            shown = voronoi.inside_box(lost + away * progress, self._stage.box.bounds)
            self._offcut.set_outline(outlines.polygon(shown)).paint(opacity=1 - progress)

        return update
