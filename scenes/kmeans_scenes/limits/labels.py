"""Words on the stage, which is busy in this clip, so they go wherever it has room for them."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from kmeans_core.arrays import Floats, sample_rows
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.crowding import distinct_marks, from_lines
from kmeans_scenes.parts.name_places import FORBIDDEN, Places
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text

_SIZE, _PADDING = 38, 12
_FURTHER = (0, 28, 55, 90, 130, 180, 240, 320, 420)  # pixels beyond the gap asked for
_MOST_ANCHORS, _MOST_POINTS = 12, 600
_COST_OF_A_PIXEL = 1 / 6  # of that further distance


class Label(Part):
    """Words for a mark, `gap` pixels from one of its `anchors`, or further off with a leader.

    They keep off the points, the `lines` and the boxes to `avoid`. Their plate, `box`, sets them
    off from the tinted cells and the spokes.
    """

    def __init__(
        self,
        stage: Stage,
        words: str,
        anchors: Floats,
        *,
        gap: float,
        avoid: Sequence[Box] = (),
        lines: Sequence[Floats] = (),
        colour: str | None = None,
        verbatim: bool = False,
    ) -> None:
        colour = colour or theme().text
        text = Text(
            words,
            (0, 0),
            size=_SIZE,
            colour=colour,
            bold=True,
            align="centre",
            middle=True,
            max_width=stage.box.width - 4 * _PADDING,
            verbatim=verbatim,
        )
        half = np.array([text.span / 2 + _PADDING, 0.7 * text.size])
        anchors = stage.box.clamp(np.reshape(anchors, (-1, 2)))
        anchors = anchors[sample_rows(len(anchors), _MOST_ANCHORS)]
        places = _Search(stage, gap, half, [*avoid, *stage.notes], lines).best_round(anchors)
        best = int(places.costs.argmin())
        self.box = places.box(best)
        plate = outlines.rectangle(self.box, 10)
        super().__init__(
            Shape(plate, fill=theme().page, opacity=0.85, layer=Layer.TEXT - 0.5),
            text.place(self.box.centre),
        )
        if places.led[best]:
            anchor, end = places.leaders[best]
            start = anchor + (end - anchor) * max(gap - 10, 0) / np.hypot(*(end - anchor))
            self.add(Shape(outlines.segments(start, end), stroke=colour, width=3, halo=2))


class _Search:
    """For a place for a plate of `half` width and height."""

    def __init__(
        self, stage: Stage, gap: float, half: Floats, avoid: Sequence[Box], lines: Sequence[Floats]
    ) -> None:
        self._room, self._gap, self._half, self._avoid = stage.box, gap, half, avoid
        marks = distinct_marks(stage)
        marks = marks[sample_rows(len(marks), _MOST_POINTS)]
        self._pixels, self._radii = stage.pixels[marks], stage.radii[marks]
        self._steps = [np.stack([path[:-1], path[1:]], axis=1) for path in lines]

    def best_round(self, anchors: Floats) -> Places:
        """The ring that holds the cheapest place. It works outwards, and stops when it can."""
        best = self._ring(anchors[0], 0)
        for further, anchor in list(product(_FURTHER, anchors))[1:]:
            if best.costs.min() <= further * _COST_OF_A_PIXEL:
                break
            best = min(best, self._ring(anchor, further), key=lambda ring: ring.costs.min())
        return best

    def _ring(self, anchor: Floats, further: float) -> Places:
        ring = Places(anchor, np.array([self._gap + further]), self._half[None])
        ring.led = np.full(len(ring.places), further > 0)
        # A wrong point's rim is wider than the point.
        covered = (ring.gaps_to(self._pixels) < 1.6 * self._radii + 8).sum(1)
        ring.costs = further * _COST_OF_A_PIXEL + 60 * np.sqrt(covered)
        ring.costs += FORBIDDEN * ring.blocked(self._room, self._avoid)
        # To leave the stage is worse than to run into anything on it.
        ring.costs += FORBIDDEN * ring.blocked(self._room, [])
        if self._steps:
            ring.costs += 40 * ring.touches(np.vstack(self._steps))
        if further:
            struck = from_lines(self._pixels, anchor, ring.leaders[:, 1:]) < self._radii + 3
            ring.costs += 3 * np.sqrt(struck.sum(1))
            for box in self._avoid:
                if (box.clamp(anchor) != anchor).any():
                    ring.costs += ring.struck_through * ring.leads_through(box)
        return ring
