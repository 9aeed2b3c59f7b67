"""`quiz`: a question, a pause, and the answer played out. These are the `intro` questions."""

from string import ascii_uppercase as LETTERS
from typing import Any

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.numbers import percent, whole
from kmeans_core.stories.quiz import IntroQuiz, QuizStory, TheoryQuiz
from kmeans_core.stories.quiz.questions import LikeliestPick
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.marks import boxes_round, note, ring
from kmeans_scenes.parts.motion import appear, draw, staggered, together, vanish
from kmeans_scenes.parts.panel import Readout
from kmeans_scenes.parts.spokes import Spokes
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.swelling import Swelling
from kmeans_scenes.parts.text import Text
from kmeans_scenes.quiz.base_scene import BaseQuizScene
from kmeans_scenes.quiz.theory import TheoryQuizScene
from kmeans_scenes.words import _

_BAR_ROW = 50


class QuizScene(BaseQuizScene[IntroQuiz]):
    @classmethod
    def suited_to(cls, story: QuizStory) -> type[ClipScene[Any]]:
        return TheoryQuizScene if isinstance(story, TheoryQuiz) else cls

    def construct(self) -> None:
        self.what_will_this_round_do()
        self.will_more_rounds_help()
        self.which_point_is_likeliest()

    def what_will_this_round_do(self) -> None:
        question = self.story.next_round
        first, j = question.run.rounds[0], question.cluster
        stage = self.stage_for(question.data, first.before)
        board = Board(stage, first.before)
        marks = _lettered(stage, stage.place(question.marks), board.centroids, 36)
        choices = [_("To ring {letter}").format(letter=each) for each in LETTERS[: len(marks)]]
        asked = _("Where does centroid {cluster}\ngo in this round?").format(cluster=whole(j + 1))
        card = self.card(asked, [*choices, _("Nowhere")], question.answer, question.data)
        caption = _("What will this round do to centroid {cluster}?")
        with self.beat("round", caption, core=True, cluster=j + 1):
            self.turn_to(question.data, question.run.k, stage, board.points, board.centroids)
            self.play(board.centroids.pulse([j]))
            self.play(card.pose(), staggered(*map(appear, marks), lag=0.22))
        self.think("round", card, core=True)
        with self.beat(
            "round-assign", _("First, every point joins its nearest centroid."), core=True
        ):
            self.play(board.first_assignment(first))
        spokes = Spokes(stage, np.where(first.labels == j, j, -1), first.before)
        caption = _("Then it moves to the mean of its points: {letter}.")
        if question.answer == len(marks):
            caption = _("It is on the mean of its points already: {letter}.")
        wrong = [mark for i, mark in enumerate(marks) if i != question.answer]
        with self.beat("round-answer", caption, core=True, rest=1.2, letter=card.letter):
            self.play(spokes.grow())
            self.play(board.update(first), spokes.follow(first.centroids))
            self.play(card.reveal(), vanish(*wrong))

    def will_more_rounds_help(self) -> None:
        choices = (_("Yes, within a few"), _("Yes, but very slowly"), _("No, never"))
        card = self.card(_("Will more rounds\nfix this run?"), choices, 2, self.story.stuck.data)
        self.ask_about_the_trap(card, _("This run has gone wrong. Will more rounds fix it?"))

    def which_point_is_likeliest(self) -> None:
        question = self.story.pick
        stage = self.stage_for(question.data)
        points, placed = Swelling(stage), len(question.placed)
        centroids = Centroids(
            stage, np.vstack([question.placed, stage.data.points[question.drawn]])
        )
        centroids.hide()
        pixels = np.array([stage.pixel_of(row) for row in question.rows])
        largest = max(map(stage.radius_of, question.rows))
        marks = _lettered(stage, pixels, centroids, largest + 12)
        for mark, pixel in zip(marks, pixels, strict=True):
            mark.add(Shape(outlines.circles(pixel, max(6, stage.radius)), fill=theme().text))
        choices = [_("Point {letter}").format(letter=each) for each in LETTERS[: len(marks)]]
        card = self.card(
            _("Which is k-means++\nlikeliest to pick next?"),
            choices,
            question.answer,
            question.data,
        )
        with self.beat("pick", _("Which of these points is k-means++ likeliest to pick?")):
            self.turn_to(question.data, None, stage, points)
            self.play(centroids.drop(range(placed)))
            self.play(card.pose(), staggered(*map(appear, marks), lag=0.22))
        self.think("pick", card)
        lines = [Shape(stroke=theme().text, width=3) for _pixel in pixels]
        ends = stage.reach(pixels, centroids.pixels[question.nearest])
        with self.beat(
            "pick-weights", _("Chances go by squared distance to the nearest centroid.")
        ):
            self.play(*map(draw, lines, zip(pixels, ends, strict=True)))
            bars = _squared_distances(question, card.below)
            if stage.key is not None:
                bars = together(bars, stage.key.change(_("area shows the chance")))
            self.play(points.swell(question.weights), bars)
        chances = [percent(chance) for chance in question.chances]
        caption = _("Answer {letter}: it is the farthest of them.")
        with self.beat("pick-answer", caption, letter=card.letter):
            values = (c.value.change(each) for c, each in zip(card.choices, chances, strict=True))
            self.play(staggered(*values, lag=0.3))
            self.play(card.reveal())
        caption = _("Likeliest is not certain: this draw lands elsewhere.")
        if question.drew_the_answer:
            caption = _("This draw does land there, but it was not certain.")
        row = card.below.top_part(36)
        rest = Readout(_("Any other point"), percent(1 - question.chances.sum()), row.bottom, row)
        with self.beat("pick-draw", caption, rest=2.2):
            self.play(appear(rest), vanish(*lines))
            self.play(centroids.drop([placed]))
            self.play(centroids.pulse([placed]))


def _squared_distances(question: LikeliestPick, box: Box) -> Tween:
    """A lettered bar for each choice, at the foot of the box. They rank as the chances do."""
    weights, name = question.chances, _("Squared distance")
    if question.copies.max() > 1:
        name = _("Squared distance × rows there")
    rows = Stack(box.bottom_part(_BAR_ROW * len(weights)))
    at = (box.left, rows.rest.top - 10)
    names = Part(Text(name, at, colour=theme().secondary, max_width=box.width))
    bars = []
    for letter in LETTERS[: len(weights)]:
        bar = rows.take(_BAR_ROW).trimmed(left=76, top=18, bottom=4)
        names.add(Text(letter, (box.left + 24, bar.centre[1]), bold=True, middle=True))
        bars.append(Bar(bar))
    return together(appear(names, *bars), *map(Bar.fill_to, bars, weights / weights.max()))


def _lettered(stage: Stage, pixels: Floats, centroids: Centroids, radius: float) -> list[Part]:
    """A ring round each pixel, with its letter beside it. Badges give way to both."""
    rings = boxes_round(pixels, radius)
    centroids.keep_clear_of(rings)
    centroids.cut_to(centroids.positions)
    badges = boxes_round([*centroids.pixels, *(badge.at for badge in centroids.badges)])
    taken, letters, marks = [*badges, *rings, *stage.notes], list[Box](), []
    for letter, pixel in zip(LETTERS, pixels, strict=False):
        # A letter may cover points: if it moved to avoid them, it could be read as another ring's.
        text = note(letter, pixel, stage.box, gap=radius, avoid=taken + letters, size=48)
        letters.append(text.box)
        marks.append(Part(ring(pixel, radius), text))
    # From here on a badge may land in a ring, as the answer's does.
    centroids.keep_clear_of(letters)
    return marks
