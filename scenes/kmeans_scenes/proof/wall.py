"""A wall of partitions: first the run's own, then others, and all of them if they fit."""

from collections.abc import Sequence

import numpy as np
from manim import linear

from kmeans_core.arrays import Ints
from kmeans_core.numbers import whole
from kmeans_core.stories.proof import ProofStory
from kmeans_core.stories.proof.partitions import log_partitions
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.motion import appear, dim, in_turn, phase, staggered, together, vanish
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.proof.grid import tiles
from kmeans_scenes.proof.partition_card import PartitionCard, card_of_round

_USED = 0.25  # the visibility of a partition that has been used up
_KEPT_FOR_OTHERS = 5  # places
_N_WIDTH = 40  # kept free after the last dots
_LABEL_HEIGHT = 44  # of the strip with a card's rounds
_TOO_WIDE_FOR_A_RANGE = 1000  # From this round on, a card has room for one number only.
_PILE_STEP = 5  # pixels between the edges of a pile's cards


class Wall:
    """Each method gives the next animation, in the order in which they are written here.

    `shown` indexes the stage's drawn points.
    """

    def __init__(self, story: ProofStory, stage: Stage, shown: Ints, box: Box) -> None:
        self._story, self._stage, self._shown = story, stage, shown
        self._places = tiles(box, *((4, 8) if stage.flat else (6, 5)), gap=10)
        self._complete = log_partitions(story.data.n, story.run.k) <= np.log10(len(self._places))
        self._stretches = story.stretches(len(self._places) - _KEPT_FOR_OTHERS)

    def gather(self, listed: dict[int, PartitionCard]) -> Tween:
        """The cards of these rounds shrink into their places, and the rest join them."""
        story, stage, shown = self._story, self._stage, self._shown
        homes = {each.start: at for each, at in zip(self._stretches, self._places, strict=False)}
        unlisted = {
            index: card_of_round(stage, shown, story.run.rounds[index], home)
            for index, home in homes.items()
            if index not in listed
        }
        self._own = [(listed | unlisted)[index] for index in homes]
        free = self._places[len(homes) : None if self._complete else -1]
        self._others = [
            PartitionCard(stage, shown, labels, place)
            for labels, place in zip(
                story.unvisited(stage.rows[shown], len(free)), free, strict=False
            )
        ]
        self._dots = [] if self._complete else [_dots(self._places[-1].trimmed(right=_N_WIDTH))]
        new: list[Shape | Part] = [*unlisted.values(), *self._others, *self._dots]
        moves = (card.move_into(homes[index]) for index, card in listed.items())
        arrivals = (appear(each).lasting(0.2) for each in new)
        return in_turn(together(*moves).lasting(0.7), staggered(*arrivals, lag=0.035))

    def step_through_the_run(self) -> Tween:
        """A mark hops over the run's own partitions, and leaves them as they were."""
        return _hop(self._own, seconds=2.4)

    def visit_all(self) -> Tween:
        """A mark hops over the whole wall, and counts off each partition that it uses up."""
        cards = [*self._own, *self._others]
        self._counts = [_count(whole(i), card.box) for i, card in enumerate(cards, 1)]
        hop = _hop(cards, seconds=2.8, counts=self._counts)
        if self._complete:
            return hop
        last = _count("N", self._places[-1].right_part(_N_WIDTH + 20))
        self._counts.append(last)
        return in_turn(hop, appear(last).lasting(0.3))

    def mark_the_run(self) -> Tween:
        """Every round's number is on its card, or within those on a pile of cards."""
        self._marks, steps = [], []
        for card, stretch in zip(self._own, self._stretches, strict=True):
            box = card.box
            if len(stretch) == 1:
                mark = Part(Shape(outlines.rectangle(box, 8), stroke=theme().text, width=4))
                change = together(dim(card, 1), card.move_into(box.trimmed(top=_LABEL_HEIGHT)))
            else:
                mark, change = _pile(box), dim(card, 0)
            at, room = (box.left + 8, box.top + _LABEL_HEIGHT - 10), box.width - 8
            mark.add(Text(self._rounds_of(stretch), at, bold=True, max_width=room))
            self._marks.append(mark)
            steps.append(together(change.lasting(0.4), appear(mark)))
        lag = min(0.3, 1.2 / len(steps))
        return in_turn(vanish(*self._counts).lasting(0.3), staggered(*steps, lag=lag))

    def clear(self) -> Tween:
        return vanish(*self._own, *self._others, *self._dots, *self._marks)

    def _rounds_of(self, stretch: range) -> str:
        first, last = stretch.start + 1, stretch.stop
        if last == self._story.visited:  # A settled run keeps this partition for one more round.
            last = len(self._story.run.rounds)
        if first == last or last >= _TOO_WIDE_FOR_A_RANGE:
            return whole(last)
        return f"{whole(first)}–{whole(last)}"


def _dots(box: Box) -> Shape:
    return Shape(
        outlines.circles(box.centre + np.outer([-26, 0, 26], [1, 0]), 6), fill=theme().text
    )


def _count(figure: str, box: Box) -> Text:
    return Text(figure, box.centre, size=46, bold=True, align="centre", middle=True, halo=4)


def _pile(box: Box) -> Part:
    """Stands for the cards of several rounds."""
    top = box.trimmed(right=2 * _PILE_STEP, bottom=2 * _PILE_STEP)
    cards = (
        Shape(
            outlines.rectangle(top.moved(depth * _PILE_STEP, depth * _PILE_STEP), 8),
            fill=theme().stage,
            stroke=theme().text,
            layer=Layer.CELLS,
        )
        for depth in (2, 1, 0)
    )
    return Part(*cards, _dots(top.trimmed(top=_LABEL_HEIGHT - 10)))


def _hop(cards: list[PartitionCard], seconds: float, counts: Sequence[Text] = ()) -> Tween:
    """A card that has a count fades behind it once the mark has passed."""
    mark = Shape(stroke=theme().text, width=4)

    def update(progress: float) -> None:
        reached = progress * len(cards)
        mark.set_outline(outlines.rectangle(cards[min(int(reached), len(cards) - 1)].box, 8))
        for i, (card, count) in enumerate(zip(cards, counts, strict=False)):
            passed = phase(reached - i, 0.5, 1)
            set_visibility(card, 1 - (1 - _USED) * passed)
            set_visibility(count, passed)

    hop = Tween(update, mark, *counts, seconds=seconds).eased(linear)
    return in_turn(hop, vanish(mark).lasting(0.3))
