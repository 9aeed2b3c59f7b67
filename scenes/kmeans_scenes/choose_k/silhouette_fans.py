"""One point's lines to its own cluster and to the next, and the silhouette that they give."""

import numpy as np

from kmeans_core.arrays import Floats, Ints, sample_rows
from kmeans_core.numbers import fixed, number
from kmeans_core.stories.choose_k import Example
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.motion import appear, in_turn, morph, together, vanish
from kmeans_scenes.parts.panel import Readout
from kmeans_scenes.parts.text import Text
from kmeans_scenes.subtitle import distance_unit
from kmeans_scenes.words import _

_MOST_LINES = 80
# Heights of the panel's rows. Words stand on the bottom edge of theirs.
_TITLE, _UNIT, _READOUT, _BAR = 64, 46, 80, 36
_FORMULA, _SCORE, _SCALE_ENDS = 74, 72, 46
_MOST_WORKING = 400  # keeps the scale near the score in a high panel


class SilhouetteFans:
    """The lines are on the board; their average lengths, and the working, are in `box`."""

    def __init__(self, board: Board, labels: Ints, example: Example, box: Box) -> None:
        self._board, self._stage, self._labels, self._example = board, board.stage, labels, example
        self._pixel = board.stage.pixel_of(example.row)
        self._clusters = (int(labels[example.row]), example.neighbour)
        self._lengths = (example.own, example.other)
        stack = Stack(box)
        title = _title(_("One point’s average distance"), stack.take(_TITLE))
        unit = distance_unit(board.stage.data)
        at = (box.left, stack.take(_UNIT if unit else 6).bottom)
        unit_line = Text(unit, at, colour=theme().secondary, max_width=box.width)
        readout_height = _READOUT - 10 if unit else _READOUT
        self._names, self._bars = [], []
        # Note: Labels for a point's average distance to the members of a cluster.
        names = (_("To its own cluster"), _("To the next nearest"))
        for name, cluster in zip(names, self._clusters, strict=True):
            self._names.append(Readout(name, "–", stack.take(readout_height).bottom, box))
            self._bars.append(Bar(stack.take(_BAR, gap=24), colour=theme().cluster(cluster)))
        self._working_box = stack.rest
        mark = ring(self._pixel, board.stage.radius_of(example.row) + 12)
        self._shown: list[Shape | Part] = [mark, title, unit_line, *self._names, *self._bars]

    @property
    def is_alone(self) -> bool:
        """Whether the point is its cluster's only member."""
        return bool((self._labels == self._clusters[0]).sum() == 1)

    @property
    def other_length(self) -> Text:
        return self._names[1].value

    def pick(self) -> Tween:
        pair = np.isin(self._labels, self._clusters)
        return together(appear(*self._shown), self._board.points.spotlight(pair))

    def to_own(self) -> Tween:
        return self._fan(0)

    def to_next(self) -> Tween:
        return self._fan(1)

    def work_out(self) -> Tween:
        example, box, grey = self._example, self._working_box, theme().secondary
        own, other = number(example.own, 3), number(example.other, 3)
        words = f"({other} − {own}) / {other if example.other >= example.own else own}"
        if self.is_alone:
            words = _("alone, which counts as 0")
        stack = Stack(box.top_part(min(box.height, _MOST_WORKING)))
        spare = box.height - (_TITLE + _FORMULA + _SCORE + _BAR + _SCALE_ENDS)
        working = Part(
            _title(_("Its silhouette"), stack.take(_TITLE, gap=min(36, spare / 2))),
            Text(words, (box.left, stack.take(_FORMULA).bottom), size=46, max_width=box.width),
        )
        at = (box.left, stack.take(_SCORE).bottom)
        score = Text(f"= {fixed(example.score, 2)}", at, size=52, bold=True)
        row = stack.take_last(_SCALE_ENDS)
        # Note: The end of a scale: a silhouette of 0 is between two clusters.
        self.fence = Text(_("0: on the fence"), (row.left, row.bottom), colour=grey)
        # Note: The end of a scale: a silhouette of 1 fits its cluster well.
        self.snug = Text(_("1: snug"), (row.right, row.bottom), colour=grey, align="right")
        ends = Part(self.fence, self.snug)
        scale = Bar(stack.take_last(_BAR))
        self._shown += [working, scale, score, ends]
        filling = together(appear(score), scale.fill_to(max(0.0, example.score)))
        return in_turn(appear(working, scale, ends), filling)

    def clear(self) -> Tween:
        return together(vanish(*self._shown), self._board.points.spotlight(None))

    def _fan(self, index: int) -> Tween:
        stage, cluster, length = self._stage, self._clusters[index], self._lengths[index]
        members = stage.pixels[stage.one_of_each(self._labels[stage.rows] == cluster)]
        colour = theme().cluster(cluster)
        ends = members[sample_rows(len(members), _MOST_LINES)]
        width, opacity = (3.0, 0.9) if len(ends) < 15 else (1.5, 0.55)
        folded = outlines.segments(self._pixel, np.broadcast_to(self._pixel, ends.shape))
        fan = Shape(folded, stroke=colour, width=width, opacity=opacity, layer=Layer.SPOKES)
        self._shown.append(fan)
        bar = self._bars[index].fill_to(length / (max(self._lengths) or 1))
        growing = together(morph(fan, self._lines(ends)), bar).lasting(1.1)
        return in_turn(growing, self._names[index].value.change(number(length, 3), colour))

    def _lines(self, ends: Floats) -> Floats:
        curves = outlines.segments(self._pixel, ends).reshape(-1, 4, 2)
        if self._stage.flat:
            # Level lines would hide each other, so they hang.
            room = self._stage.box.bottom - curves[:, :, 1].max(1)
            curves[:, 1:3, 1] += np.minimum(0.3 * abs(ends[:, 0] - self._pixel[0]), room)[:, None]
        return curves.reshape(-1, 2)


def _title(words: str, row: Box) -> Text:
    return Text(words, (row.left, row.bottom), size=40, bold=True, max_width=row.width)
