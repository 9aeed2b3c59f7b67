"""A grid with axes, centred on the midpoint of two means."""

import numpy as np

from kmeans_core.algorithm.line_equation import as_text
from kmeans_core.arrays import Floats
from kmeans_core.stories.bisector import BisectorStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _

GAP = 330  # pixels between the means
_LONGEST_TICK = 5  # characters
_LEFT_MARGIN, _BOTTOM_MARGIN = 84, 46  # for the numbers


class GraphPaper(Part):
    """`sheet` fills `box`; `numbers` lie round it. Long numbers give way to a note on the scale."""

    def __init__(self, story: BisectorStory, outer: Box) -> None:
        labels = [as_text(value) for lines in story.grid for value in lines]
        ticked = max(map(len, labels)) <= _LONGEST_TICK
        self.box = box = outer.trimmed(left=_LEFT_MARGIN if ticked else 0, bottom=_BOTTOM_MARGIN)
        grey, self.numbers = theme().secondary, Part()
        rules, axes = list[Floats](), list[Floats]()
        for axis, lines in enumerate(story.grid):
            for value, place in lines.items():
                at = box.centre[axis] + GAP * place * (1, -1)[axis]
                if not box.bounds[axis] + 4 < at < box.bounds[axis + 2] - 4:
                    continue
                ends = np.reshape(box.bounds, (2, 2))
                ends[:, axis] = at
                (rules if value else axes).append(outlines.polyline(ends))
                if ticked and value / story.square % 2 == 0:
                    self._tick(as_text(value), axis, at)
        if not ticked:
            note = _("Grid squares of side {length}").format(length=as_text(story.square))
            self.numbers.add(
                Text(note, (box.centre[0], outer.bottom - 2), colour=grey, align="centre")
            )
        edge = outlines.rectangle(box)
        self.sheet = Part(
            Shape(edge, fill=theme().stage, layer=Layer.STAGE),
            Shape(edge, stroke=theme().line, width=2, layer=Layer.BORDERS),
            Shape(
                outlines.joined(*rules), stroke=grey, width=1.5, opacity=0.16, layer=Layer.BORDERS
            ),
            Shape(
                outlines.joined(*axes), stroke=grey, width=2.5, opacity=0.55, layer=Layer.BORDERS
            ),
        )
        super().__init__(self.sheet, self.numbers)

    def _tick(self, words: str, axis: int, at: float) -> None:
        box, grey = self.box, theme().secondary
        if axis:
            text = Text(words, (box.left - 14, at), colour=grey, align="right", middle=True)
        else:
            text = Text(words, (at, box.bottom + 42), colour=grey, align="centre")
        if not any(text.box.inset(-6).overlaps(other) for other in self.numbers.boxes):
            self.numbers.add(text)
