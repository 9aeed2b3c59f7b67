"""A group shown by its own points, where a line round it would hold other groups' centroids."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.arrays import Bools, Floats
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.marks import note, ring
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.seeding.group_outline import drawn_pixels

_RING = 34
_FEW, _SMALLEST = 150, 6  # So few points are drawn at least this large, to show in a cloud.


class GroupDots(Part):
    """The `rows` in a colour, and a ring round each of the badges in `holding`.

    Its words lead to those rings, or else to the point that is furthest from the badges `without`.
    """

    def __init__(
        self, stage: Stage, rows: Bools, colour: str, holding: Floats, without: Floats
    ) -> None:
        self._stage, self._colour = stage, colour
        shown = stage.one_of_each(rows[stage.rows])
        radii = np.maximum(stage.radii[shown], _SMALLEST if len(shown) <= _FEW else 0)
        dots, rims = (
            outlines.circles(stage.pixels[shown[each]], radii[each])
            for each in (~stage.pinned[shown], stage.pinned[shown])
        )
        # The rarer group goes on top.
        layer = Layer.POINTS + 0.5 - 0.4 * rows.mean()
        super().__init__(
            Shape(dots, fill=colour, layer=layer), Shape(rims, stroke=colour, layer=layer)
        )
        if len(holding):
            self.add(ring(holding, _RING, colour))
            self._targets, self._reach = holding, _RING
            self._taken = [Box.around(drawn_pixels(stage, rows))]
        else:
            # A point beyond the edge is not where it is drawn.
            inside = rows.copy()
            inside[stage.rows[stage.pinned]] = False
            pixels = drawn_pixels(stage, inside if inside[stage.rows].any() else rows)
            gaps = np.linalg.norm(pixels[:, None] - without, axis=2).min(1)
            self._targets, self._reach = pixels[[gaps.argmax()]], _SMALLEST + 2
            self._taken = []

    def labelled(self, words: str, avoid: Sequence[Box]) -> "GroupDots":
        stage, targets = self._stage, self._targets
        self.label = note(
            words,
            targets.mean(0),
            stage.box,
            gap=self._reach + 50,
            avoid=[*avoid, *stage.notes, *self._taken],
            pixels=stage.pixels,
            colour=self._colour,
            size=38,
        )
        ends = self.label.box.inset(-8).clamp(targets)
        ways = ends - targets
        starts = targets + ways * self._reach / np.maximum(np.hypot(*ways.T), self._reach)[:, None]
        leaders = Shape(outlines.segments(starts, ends), stroke=self._colour, width=3, halo=2)
        self.label.submobjects = [leaders]
        self.add(self.label)
        return self
