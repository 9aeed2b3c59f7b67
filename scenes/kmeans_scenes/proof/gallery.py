"""A run's partitions in order, and then among all the others."""

import math
from collections.abc import Callable

import numpy as np
from manim import linear

from kmeans_core.numbers import whole
from kmeans_core.stories.proof import ProofStory
from kmeans_core.stories.proof.partitions import log_partitions
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import (
    appear,
    between,
    dim,
    in_turn,
    phase,
    staggered,
    together,
    vanish,
)
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.proof.grid import tiles
from kmeans_scenes.proof.partition_card import PartitionCard, dots_of
from kmeans_scenes.words import _

_MOST_DOTS = 300
_USED = 0.25  # the visibility of a partition that has been used up


class Gallery:
    """Each method gives the next animation, in the order in which they are written here."""

    def __init__(
        self, story: ProofStory, stage: Stage, box: Box, written: Callable[[float], str]
    ) -> None:
        self._story, self._stage, self._box, self._written = story, stage, box, written
        self._shown = dots_of(stage, _MOST_DOTS)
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
            self._cards[index] = self._card(index, rows.rest.trimmed(top=16, bottom=10))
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

    def join_the_rest(self) -> Tween:
        """The cards shrink into a wall of partitions: all of them, if they fit."""
        story, stage = self._story, self._stage
        places = tiles(self._box, *((4, 8) if stage.flat else (6, 5)), gap=10)
        complete = log_partitions(story.data.n, story.run.k) <= np.log10(len(places))
        # The last round repeats the partition before it.
        repeated = [self._cards.pop(story.visited)] if story.run.converged else []
        visited = range(story.visited) if story.visited < len(places) - 4 else list(self._cards)
        homes = dict(zip(visited, places, strict=False))
        moves = [card.move_into(homes[index]) for index, card in self._cards.items()]
        unlisted = {i: self._card(i, home) for i, home in homes.items() if i not in self._cards}
        self._cards = dict(sorted((self._cards | unlisted).items()))
        free = places[len(homes) : None if complete else -1]
        others = story.unvisited(stage.rows[self._shown], len(free))
        self._others = [
            PartitionCard(stage, self._shown, labels, place)
            for labels, place in zip(others, free, strict=False)
        ]
        dots = outlines.circles(places[-1].centre + np.outer([-26, 0, 26], [1, 0]), 6)
        self._dots = [] if complete else [Shape(dots, fill=theme().text)]
        new: list[Shape | Part] = [*unlisted.values(), *self._others, *self._dots]
        arrivals = [appear(each).lasting(0.2) for each in new]
        return in_turn(
            vanish(*self._labels.values(), *repeated, *self._way_back).lasting(0.3),
            together(*moves).lasting(0.7),
            staggered(*arrivals, lag=0.035),
        )

    def step_through_the_run(self) -> Tween:
        """A mark hops over the run's own partitions, and leaves them as they were."""
        return _hop(list(self._cards.values()), 1.0, seconds=2.4)

    def visit_all(self) -> Tween:
        """A mark hops over the whole wall, and dims each partition that it has used up."""
        return _hop([*self._cards.values(), *self._others], _USED, seconds=2.8)

    def mark_the_run(self) -> Tween:
        self._marks = [
            Shape(outlines.rectangle(card.box, 8), stroke=theme().text, width=4)
            for card in self._cards.values()
        ]
        lag = min(0.3, 1.5 / len(self._cards))
        pairs = zip(self._cards.values(), self._marks, strict=True)
        return staggered(*(together(dim(card, 1), appear(mark)) for card, mark in pairs), lag=lag)

    def clear(self) -> Tween:
        return vanish(*self._cards.values(), *self._others, *self._dots, *self._marks)

    def _card(self, index: int, box: Box) -> PartitionCard:
        labels = self._story.run.rounds[index].labels[self._stage.rows[self._shown]]
        return PartitionCard(self._stage, self._shown, labels, box)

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


def _hop(cards: list[PartitionCard], left_at: float, seconds: float) -> Tween:
    """`left_at` is the visibility of a card once the mark has passed it."""
    mark = Shape(stroke=theme().text, width=4)

    def update(progress: float) -> None:
        reached = progress * len(cards)
        mark.set_outline(outlines.rectangle(cards[min(int(reached), len(cards) - 1)].box, 8))
        for i, card in enumerate(cards):
            set_visibility(card, 1 - (1 - left_at) * phase(reached - i, 0.5, 1))

    return in_turn(Tween(update, mark, seconds=seconds).eased(linear), vanish(mark).lasting(0.3))
