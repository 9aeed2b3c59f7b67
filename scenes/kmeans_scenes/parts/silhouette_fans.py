"""One point's lines to its own cluster and to the next, and the silhouette that they give."""

import numpy as np

from kmeans_core.arrays import Floats, Ints, sample_rows
from kmeans_core.stories.choose_k import Example
from kmeans_core.wording import fixed, number
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts import outlines
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.layout import Layer
from kmeans_scenes.parts.marks import boxes_round, note, ring
from kmeans_scenes.parts.motion import appear, in_turn, morph, together, vanish
from kmeans_scenes.parts.shape import Shape
from kmeans_scenes.parts.text import Text

_MOST_LINES = 80


class SilhouetteFans:
    def __init__(self, board: Board, labels: Ints, example: Example) -> None:
        self._board, self._stage, self._labels, self._example = board, board.stage, labels, example
        self._spot = board.stage.spot_of(example.row)
        self._own = int(labels[example.row])
        self._shown = [ring(self._spot, board.stage.radius + 12)]
        self._taken = boxes_round([self._spot, *board.centroids.spots])
        ends = self._stage.spots[np.isin(labels[self._stage.rows], [self._own, example.neighbour])]
        lines = self._lines(ends[sample_rows(len(ends), 40)])
        # Words keep off the lines and the lit points, and may cover the faint ones.
        self._inked = np.repeat(lines, 2, axis=0)

    def to_own(self) -> Tween:
        pair = np.isin(self._labels, [self._own, self._example.neighbour])
        point = together(appear(self._shown[0]), self._board.points.spotlight(pair))
        return in_turn(point, self._fan(self._own, f"own: {number(self._example.own, 3)}"))

    def to_next(self) -> Tween:
        return self._fan(self._example.neighbour, f"next: {number(self._example.other, 3)}")

    def work_out(self) -> Tween:
        example = self._example
        own, other = number(example.own, 3), number(example.other, 3)
        larger = other if example.other >= example.own else own
        words = f"({other} − {own}) / {larger} = {fixed(example.score, 2)}"
        if (self._labels == self._own).sum() == 1:
            words = "alone, which counts as 0"
        return appear(self._note(words, self._spot, theme().text, size=42))

    def clear(self) -> Tween:
        return together(vanish(*self._shown), self._board.points.spotlight(None))

    def _fan(self, cluster: int, words: str) -> Tween:
        stage, colour = self._stage, theme().cluster(cluster)
        members = stage.spots[self._labels[stage.rows] == cluster]
        ends = members[sample_rows(len(members), _MOST_LINES)]
        width, opacity = (3.0, 0.9) if len(ends) < 15 else (1.5, 0.55)
        folded = outlines.segments(self._spot, np.broadcast_to(self._spot, ends.shape))
        fan = Shape(folded, stroke=colour, width=width, opacity=opacity, layer=Layer.SPOKES)
        self._shown.append(fan)
        label = self._note(words, self._board.centroids.spots[cluster], colour)
        return in_turn(morph(fan, self._lines(ends)).lasting(1.1), appear(label))

    def _lines(self, ends: Floats) -> Floats:
        curves = outlines.segments(self._spot, ends).reshape(-1, 4, 2)
        if self._stage.flat:
            # Level lines would hide each other, so they hang.
            room = self._stage.box.bottom - curves[:, :, 1].max(1)
            curves[:, 1:3, 1] += np.minimum(0.3 * abs(ends[:, 0] - self._spot[0]), room)[:, None]
        return curves.reshape(-1, 2)

    def _note(self, words: str, near: Floats, colour: str, size: float = 38) -> Text:
        text = note(
            words,
            near,
            self._stage.box,
            gap=40,
            avoid=self._taken,
            spots=self._inked,
            colour=colour,
            size=size,
        )
        self._taken.append(text.box.inset(-6))
        self._shown.append(text)
        return text
