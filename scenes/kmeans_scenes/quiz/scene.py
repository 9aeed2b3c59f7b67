"""`quiz`: a question, a pause, and the answer played out. These are the `intro` questions."""

from string import ascii_uppercase as LETTERS
from typing import Any

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.numbers import percent, whole
from kmeans_core.stories.quiz import IntroQuiz, QuizStory, TheoryQuiz
from kmeans_core.stories.quiz.questions import LikeliestPick, NextRound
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
from kmeans_scenes.quiz.base_scene import BaseQuizScene, TrapWording
from kmeans_scenes.quiz.question_card import QuestionCard
from kmeans_scenes.quiz.theory import TheoryQuizScene
from kmeans_scenes.words import _, ngettext

_BAR_ROW = 50


class QuizScene(BaseQuizScene[IntroQuiz]):
    @classmethod
    def suited_to(cls, story: QuizStory) -> type[ClipScene[Any]]:
        return TheoryQuizScene if isinstance(story, TheoryQuiz) else cls

    def construct(self) -> None:
        self.what_will_this_round_do()
        with self.asking_about(self.story.stuck.data):
            self.will_more_rounds_help()
        with self.asking_about(self.story.pick.data):
            self.which_point_is_likeliest()

    def what_will_this_round_do(self) -> None:
        question = self.story.next_round
        first, j = question.run.rounds[0], question.cluster
        stage = self.stage_for(question.data, first.before)
        board = Board(stage, first.before)
        marks = _lettered(stage, stage.place(question.marks), board.centroids, 36)
        # Note: An answer: the centroid goes to the circle with this letter.
        choices = [_("To ring {letter}").format(letter=each) for each in LETTERS[: len(marks)]]
        asked = _("Where does centroid {cluster}\ngo in this round?").format(cluster=whole(j + 1))
        card = self.card(asked, [*choices, _("Nowhere")], question.answer, question.data)
        caption = _("What will this round do to centroid {cluster}?")
        with self.beat("round", caption, core=True, cluster=j + 1):
            with self.saying(_("First question: the centroids have only just been placed.")):
                self.turn_to(question.data, question.run.k, stage, board.points, board.centroids)
            if question.data.flattened_from is not None:
                flat = _("We work in this flat view of the columns, so you can judge by eye.")
                self.say(flat, stage.box.inset(16))
            where = _("After one round, where will centroid {cluster} be: in a ring, or unmoved?")
            with self.saying(where):
                self.play(board.centroids.pulse([j]))
                self.play(card.pose(), staggered(*map(appear, marks), lag=0.22))
        self.think("round", card, _("Picture both steps of the round, then choose."), core=True)
        self._assign(question, board)
        self._update(question, board, card, marks)

    def _assign(self, question: NextRound, board: Board) -> None:
        first, j = question.run.rounds[0], question.cluster
        caption = _("First, every point joins its nearest centroid.")
        with self.beat("round-assign", caption, core=True):
            with self.saying(_("A round begins with assign, which shares out the points.")):
                self.play(board.first_assignment(first))
            own = first.labels == j
            count = int(own.sum())
            if (own != (first.assigned == j)).any():
                members = _("A centroid that is left with none takes one from another cluster.")
            else:
                members = ngettext(
                    "Centroid {cluster} gets just one, and that alone decides where it goes.",
                    "Centroid {cluster} gets {count} of them, and only they decide where it goes.",
                    count,
                )
            with self.saying(members, cluster=j + 1, count=count):
                if self.is_narrated:
                    self.play(board.points.spotlight(own))
                    # A pointer would pass for one of the lettered rings.
                    self.play(board.centroids.pulse([j]))
                    self.wait(2.5)
                    self.play(board.points.spotlight(None))

    def _update(
        self, question: NextRound, board: Board, card: QuestionCard, marks: list[Part]
    ) -> None:
        first, j = question.run.rounds[0], question.cluster
        spokes = Spokes(board.stage, np.where(first.labels == j, j, -1), first.before)
        if question.answer == len(marks):
            caption = _("It is on the mean of its points already: {letter}.")
            reason = _("Update would move it to the mean of its points, but it is there already.")
        else:
            caption = _("Then it moves to the mean of its points: {letter}.")
            reason = _(
                "Update takes it to its cluster’s mean, "
                "because there the squared distances add up to the least."
            )
        wrong = [mark for i, mark in enumerate(marks) if i != question.answer]
        with self.beat("round-answer", caption, core=True, rest=1.2, letter=card.letter):
            with self.saying(reason):
                self.play(spokes.grow())
                self.play(board.update(first), spokes.follow(first.centroids))
            if (later := question.reached_later) is not None:
                tempting = _("It does reach ring {ring} in the end, but not in this round.")
                self.say(tempting, marks[later], ring=LETTERS[later])
            with self.saying(_("So the answer is {letter}.")):
                self.play(card.reveal(), vanish(*wrong))

    def will_more_rounds_help(self) -> None:
        choices = (_("Yes, within a few"), _("Yes, but very slowly"), _("No, never"))
        card = self.card(_("Will more rounds\nfix this run?"), choices, 2, self.story.stuck.data)
        wording = TrapWording(
            caption=_("This run has gone wrong. Will more rounds fix it?"),
            setting=_(
                "Second question: this run has an inertia well above the best that we found."
            ),
            question=_("If we let it go on, will more rounds fix it?"),
            choices=_("Yes, within a few; yes, but very slowly; or no, never?"),
            hint=_("Ask yourself what each step would do next."),
            answer=_("The answer is {letter}: they never will."),
        )
        self.ask_about_the_trap(card, wording)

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
            with self.saying(self._last_question()):
                self.turn_to(question.data, None, stage, points)
            so_far = ngettext(
                "k-means++ is choosing a start, and has placed one centroid so far.",
                "k-means++ is choosing a start, and has placed {placed} centroids so far.",
                placed,
            )
            with self.saying(so_far, placed=placed):
                self.play(centroids.drop(range(placed)))
            with self.saying(_("Which of the ringed points is it likeliest to pick next?")):
                self.play(card.pose(), staggered(*map(appear, marks), lag=0.22))
        self.think("pick", card, _("Think about what k-means++ is trying to do."))
        lines = [Shape(stroke=theme().text, width=3) for _pixel in pixels]
        ends = stage.reach(pixels, centroids.pixels[question.nearest])
        caption = _("Chances go by squared distance to the nearest centroid.")
        with self.beat("pick-weights", caption):
            with self.saying(_("Measure from each of them to its nearest centroid.")):
                self.play(*map(draw, lines, zip(pixels, ends, strict=True)))
            rule = _(
                "A point’s chance goes by that distance squared, so the likelier ones swell up."
            )
            with self.saying(rule):
                bars = _squared_distances(question, card.below)
                if stage.key is not None:
                    bars = together(bars, stage.key.change(_("area shows the chance")))
                self.play(points.swell(question.weights), bars)
            if question.copies.max() > 1:
                copies = _("Where several points share one place, their chances add up.")
                self.say(copies, pixels[question.copies > 1])
        self._give_the_chances(question, card, marks[question.answer])
        self._draw(question, card, centroids, lines)

    def _last_question(self) -> str:
        if self.story.pick.data is not self.story.data:
            return _(
                "Too few of our rows lie apart for the last question, so we use built-in points."
            )
        if self.story.stuck.data is not self.story.data:
            return _("For the last question, we go back to our own data.")
        return _("Now for the last question.")

    def _give_the_chances(self, question: LikeliestPick, card: QuestionCard, mark: Part) -> None:
        chances = [percent(chance) for chance in question.chances]
        caption = _("Answer {letter}: it is the farthest of them.")
        with self.beat("pick-answer", caption, letter=card.letter):
            reason = _("So the answer is {letter}, because its nearest centroid is farthest away.")
            with self.saying(reason):
                pairs = zip(card.choices, chances, strict=True)
                self.play(
                    staggered(*(choice.value.change(each) for choice, each in pairs), lag=0.3)
                )
                self.play(card.reveal())
            self.say(_("That is how k-means++ tends to spread its centroids out."), mark)

    def _draw(
        self, question: LikeliestPick, card: QuestionCard, centroids: Centroids, lines: list[Shape]
    ) -> None:
        if question.drew_the_answer:
            caption = _("This draw does land there, but it was not certain.")
            outcome = _("This time the favourite does win, but another time it might not.")
        else:
            caption = _("Likeliest is not certain: this draw lands elsewhere.")
            outcome = _("And this time, the favourite doesn’t win.")
        row, drawn = card.below.top_part(36), len(question.placed)
        rest = Readout(_("Any other point"), percent(1 - question.chances.sum()), row.bottom, row)
        with self.beat("pick-draw", caption, rest=2.2):
            with self.saying(_("Still, it’s a lottery, and other points hold tickets too.")):
                self.play(appear(rest), vanish(*lines))
                self.point_at(rest, 2.4)
            with self.saying(outcome):
                self.play(centroids.drop([drawn]))
                self.play(centroids.pulse([drawn]))
                self.point_at(centroids.badges[drawn].at)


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
