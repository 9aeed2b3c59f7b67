"""A run's partitions in order, each with its round and its inertia."""

import math
from collections.abc import Callable

import numpy as np

from kmeans_core.arrays import Ints
from kmeans_core.numbers import whole
from kmeans_core.stories.proof import ProofStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import (
    appear,
    between,
    in_turn,
    staggered,
    vanish,
)
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.proof.grid import tiles
from kmeans_scenes.proof.partition_card import PartitionCard, card_of_round
from kmeans_scenes.proof.wall import Wall
from kmeans_scenes.words import _


class Gallery:
    """Each method gives the next animation, in the order in which they are written here.

    `shown` indexes the stage's drawn points.
    """

    def __init__(
        self,
        story: ProofStory,
        stage: Stage,
        shown: Ints,
        box: Box,
        written: Callable[[float], str],
    ) -> None:
        self._story, self._written = story, written
        listed = story.listed
        if stage.flat:
            across, down = (1, 3) if len(listed) <= 3 else (2, math.ceil(len(listed) / 2))
        else:
            across, down = (2, 2) if len(listed) <= 4 else (3, 2)
        self._cards: dict[int, PartitionCard] = {}
        self._labels: dict[int, Part] = {}
        for index, tile in zip(listed, tiles(box, across, down, 32), strict=False):
            rows = Stack(tile)
            name, value, bar = rows.take(30), rows.take_last(48, gap=8), rows.take_last(18)
            place = rows.rest.trimmed(top=16, bottom=10)
            self._cards[index] = card_of_round(stage, shown, story.run.rounds[index], place)
            self._labels[index] = self._label(index, name, bar, value)

    def shrink(self) -> Tween:
        """The stage's points become the card of the round that was taken apart."""
        card = self._cards[self._story.index]
        place = card.box
        card.jump(card.home)
        return in_turn(appear(card).lasting(0.3), card.move_into(place).lasting(0.7))

    def list_rounds(self) -> Tween:
        entries = (
            appear(label) if index == self._story.index else appear(label, self._cards[index])
            for index, label in self._labels.items()
        )
        return staggered(*entries, lag=1.2 / len(self._labels))

    def try_going_back(self) -> Tween:
        """An arrow from the second card to the first, whose inertia is higher."""
        first, second = (card.box.centre for card in list(self._cards.values())[:2])
        start, end = between(second, first, 0.12), between(second, first, 0.88)
        arrow, self._half_way = Shape(stroke=theme().text, width=7, halo=5), (start + end) / 2
        self._way_back = [arrow]

        def update(progress: float) -> None:
            arrow.set_outline(outlines.arrow(start, between(start, end, progress), head=26))

        return Tween(update, arrow, seconds=0.6)

    @property
    def first_inertia(self) -> Part:
        """The first card's bar and figure."""
        return Part(*next(iter(self._labels.values())).members[1:])

    def rule_it_out(self) -> Tween:
        arms = 28 * np.array([[1, 1], [1, -1]])
        outline = outlines.segments(self._half_way - arms, self._half_way + arms)
        cross = Shape(outline, stroke=theme().warning, width=11, halo=4, layer=Layer.TEXT)
        self._way_back.append(cross)
        return appear(cross)

    def join(self, wall: Wall) -> Tween:
        """The labels go, and the cards become the first of the wall."""
        story = self._story
        # The last round repeats the partition before it.
        repeated = [self._cards.pop(story.visited)] if story.run.converged else []
        leave = vanish(*self._labels.values(), *repeated, *self._way_back).lasting(0.3)
        return in_turn(leave, wall.gather(self._cards))

    def _label(self, index: int, name: Box, bar: Box, value: Box) -> Part:
        rounds = self._story.run.rounds
        inertia, highest = rounds[index].inertia, rounds[self._story.listed[0]].inertia
        if rounds[index].switched:
            template = _("Round {number}")
        elif index < 99:
            template = _("Round {number}: no switch")
        else:  # Three digits leave no room for the word.
            # Note: {number} is a round's.
            template = _("{number}: no switch")
        words, figure = template.format(number=whole(index + 1)), self._written(inertia)
        grey = theme().secondary
        return Part(
            Text(words, (name.left, name.bottom), colour=grey, max_width=name.width + 24),
            Bar(bar, inertia / highest),
            Text(figure, (value.left, value.bottom), size=42, bold=True, max_width=value.width),
        )
