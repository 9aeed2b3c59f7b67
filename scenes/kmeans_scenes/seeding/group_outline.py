"""A line round a group of points, with a few words beside it."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.arrays import Bools, Floats
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.marks import boxes_round, note
from kmeans_scenes.parts.stage import Stage

_DIRECTIONS = outlines.ring_corners((0, 0), 1, sides=48)
_MARGIN, _CORE = 20, 0.93
_BESIDE = 24  # Words further than this from the line get a leader.


class GroupOutline(Part):
    """Round the `rows`, but for their few strays, and round the pixels in `holding`.

    It leaves room for discs of this `radius`.
    """

    def __init__(
        self,
        stage: Stage,
        rows: Bools,
        colour: str,
        holding: Floats = outlines.NOTHING,
        radius: float = 0,
    ) -> None:
        pixels = stage.pixels[rows[stage.rows]]
        if not len(pixels):
            pixels = stage.pixel_of(int(rows.argmax()))[None]
        gaps = np.hypot(*(pixels - np.median(pixels, axis=0)).T)
        pixels = np.vstack([pixels[gaps <= np.quantile(gaps, _CORE, method="higher")], holding])
        outermost = pixels[(pixels @ _DIRECTIONS.T).argmax(0)]
        self._corners = stage.box.clamp(outermost + max(_MARGIN, radius + 8) * _DIRECTIONS)
        self._stage, self._colour = stage, colour
        self.line = Shape(outlines.polygon(self._corners[:-1]), stroke=colour, width=4, halo=2)
        super().__init__(self.line)

    def labelled(self, words: str, avoid: Sequence[Box]) -> "GroupOutline":
        stage, box = self._stage, self.line.box
        self.label = note(
            words,
            box.centre,
            stage.box,
            gap=min(box.width, box.height) / 2 + 4,
            avoid=[*avoid, *stage.notes, *boxes_round(self._corners, 2)],
            pixels=stage.pixels,
            colour=self._colour,
            size=38,
        )
        # A note's own leader would go to the middle of the group, and seem to name one point.
        self.label.submobjects = []
        ends = self.label.box.inset(-6).clamp(self._corners)
        gaps = np.hypot(*(ends - self._corners).T)
        if gaps.min() > _BESIDE:
            leader = outlines.segments(self._corners[gaps.argmin()], ends[gaps.argmin()])
            self.label.add(Shape(leader, stroke=self._colour, width=3))
        self.add(self.label)
        return self
