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
_CLEARANCE = 40  # from the line to the middle of a badge that it leaves out
_LEAST_KEPT = 0.75  # of the points that it would hold if no badge were in the way


class GroupOutline(Part):
    """Round the `rows`, but for their few strays, and round the pixels in `holding`.

    It leaves room for discs of this `radius`. It gives up some points to keep clear of badges
    at the pixels in `without`, and `is_faithful` unless that cannot be done or takes too many.
    """

    def __init__(
        self,
        stage: Stage,
        rows: Bools,
        colour: str,
        holding: Floats = outlines.NOTHING,
        radius: float = 0,
        without: Floats = outlines.NOTHING,
    ) -> None:
        pixels, margin = drawn_pixels(stage, rows), max(_MARGIN, radius + 8)
        gaps = np.hypot(*(pixels - np.median(pixels, axis=0)).T)
        pixels = pixels[gaps <= np.quantile(gaps, _CORE, method="higher")]
        kept = _clear_of(without, pixels, holding, margin + _CLEARANCE)
        self.is_faithful = len(kept) >= _LEAST_KEPT * len(pixels)
        pixels = np.vstack([kept if self.is_faithful else pixels, holding])
        self._outermost = outermost = pixels[(pixels @ _DIRECTIONS.T).argmax(0)]
        self._corners = stage.box.clamp(outermost + margin * _DIRECTIONS)
        self._stage, self._colour = stage, colour
        self.line = Shape(outlines.polygon(self._corners[:-1]), stroke=colour, width=4, halo=2)
        super().__init__(self.line)

    def surrounds_any(self, pixels: Floats) -> bool:
        """Whether any of these lies among its points, and not just in the margin round them."""
        beyond = ((pixels[:, None] - self._outermost) * _DIRECTIONS).sum(2)
        return bool((beyond <= 0).all(1).any())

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


def drawn_pixels(stage: Stage, rows: Bools) -> Floats:
    """Where the `rows` are drawn, or where the first would be if the stage's sample has none."""
    pixels = stage.pixels[rows[stage.rows]]
    return pixels if len(pixels) else stage.pixel_of(int(rows.argmax()))[None]


def _clear_of(badges: Floats, pixels: Floats, holding: Floats, gap: float) -> Floats:
    """The pixels left by a straight cut `gap` short of each badge, which must spare `holding`."""
    for badge in badges:
        behind, held = ((badge - each) @ _DIRECTIONS.T > gap for each in (pixels, holding))
        behind &= held.all(0)
        pixels = pixels[behind[:, behind.sum(0).argmax()]]
    return pixels
