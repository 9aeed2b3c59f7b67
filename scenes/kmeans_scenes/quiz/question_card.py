"""A question with lettered choices and a countdown."""

import math
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase as LETTERS

from manim import linear

from kmeans_core.numbers import whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import (
    animation,
    appear,
    between,
    dim,
    in_turn,
    staggered,
    together,
    vanish,
)
from kmeans_scenes.parts.text import Text
from kmeans_scenes.theme import mix

_COUNT_ROW, _QUESTION_ROW, _CHOICE_ROW = 28, 58, 76  # heights
_GAP = 14


class Choice(Part):
    def __init__(self, letter: str, words: str, box: Box) -> None:
        self.box, y = box, box.centre[1]
        self._plate = Shape(fill=theme().stage, stroke=theme().line, width=2)
        self._letter = Text(letter, (box.left + 24, y), size=38, bold=True, middle=True)
        self._words = Text(
            words, (box.left + 76, y), size=38, middle=True, max_width=box.width - 92
        )
        self.value = Text("", (box.right - 24, y), size=38, bold=True, align="right", middle=True)
        self._texts = (self._letter, self._words, self.value)
        super().__init__(self._plate, *self._texts)
        self._place(box.top)

    @animation(0.4)
    def light(self) -> Update:
        def update(progress: float) -> None:
            self._plate.paint(fill=mix(theme().stage, theme().text, progress))
            for text in self._texts:
                text.paint(fill=mix(theme().text, theme().page, progress))

        return update

    @animation(0.6)
    def slide(self, top: float) -> Update:
        start = self.box.top
        return lambda progress: self._place(float(between(start, top, progress)))

    def _place(self, top: float) -> None:
        self.box = self.box.moved(0, top - self.box.top)
        self._plate.set_outline(outlines.rectangle(self.box, 12))
        for text in self._texts:
            text.place((text.at[0], self.box.centre[1]))


class Countdown(Part):
    """A ring that runs out, round the seconds that are left."""

    def __init__(self, box: Box, seconds: int) -> None:
        self._seconds = seconds
        self._path = outlines.ring_corners(box.centre, min(96, box.height / 2 - 8))
        self._ring = Shape(outlines.polyline(self._path), stroke=theme().warning, width=10)
        self._digit = Text(
            whole(seconds), box.centre, size=92, bold=True, align="centre", middle=True
        )
        track = Shape(outlines.polyline(self._path), stroke=theme().line, width=4)
        super().__init__(track, self._ring, self._digit)

    def run(self) -> Tween:
        def update(progress: float) -> None:
            left = 1 - progress
            self._ring.set_outline(outlines.polyline(outlines.leading(self._path[::-1], left)))
            self._digit.set_text(whole(math.ceil(self._seconds * left)))

        return Tween(update, self, seconds=self._seconds).eased(linear)


class QuestionCard:
    """The question breaks into lines where its message does.

    `below` is the room under the choices, and `evidence` the room that `keep_the_answer` leaves.
    """

    def __init__(
        self, box: Box, count: str, question: str, choices: Sequence[str], answer: int
    ) -> None:
        self.box, self.answer, self.letter = box, answer, LETTERS[answer]
        rows = Stack(box)
        at = (box.left, rows.take(_COUNT_ROW).bottom)
        self._question = Part(Text(count, at, colour=theme().secondary))
        rows.take(_GAP)
        for line in question.splitlines():
            at = (box.left, rows.take(_QUESTION_ROW).bottom)
            self._question.add(Text(line, at, size=46, bold=True, max_width=box.width))
        rows.take(24)
        self.choices = [
            Choice(letter, words, rows.take(_CHOICE_ROW, _GAP))
            for letter, words in zip(LETTERS, choices, strict=False)
        ]
        first = self.choices[0].box
        self._top = first.top
        self.below = rows.rest.trimmed(top=30)
        self.evidence = replace(box, top=first.bottom).trimmed(top=30)
        self._wrong = [choice for i, choice in enumerate(self.choices) if i != answer]

    def pose(self) -> Tween:
        return staggered(appear(self._question), *map(appear, self.choices), lag=0.22)

    def reveal(self) -> Tween:
        return together(self.choices[self.answer].light(), *(dim(c, 0.55) for c in self._wrong))

    def clear(self) -> Tween:
        return vanish(self._question, *self.choices)

    def keep_the_answer(self) -> Tween:
        gone = together(*(dim(choice, 0) for choice in self._wrong))
        return in_turn(gone, self.choices[self.answer].slide(self._top))
