"""What the two quizzes share: how a question is asked, and the question about the trap."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import Figures, whole
from kmeans_core.stories.quiz import QuizStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import directed, theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.caption import Caption
from kmeans_scenes.parts.chrome import Header
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.motion import appear, vanish
from kmeans_scenes.parts.panel import Readout, heading
from kmeans_scenes.parts.spokes import Spokes
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.quiz.question_card import Countdown, QuestionCard
from kmeans_scenes.subtitle import describe, spoken_noun
from kmeans_scenes.timeline import THINKING_TIME
from kmeans_scenes.words import N_, _

Quiz = TypeVar("Quiz", bound=QuizStory)
_CARD_WIDTH = 622
_FIRST_ROW, _ROW, _INERTIA_ROW = 50, 70, 130  # heights
_QUESTIONS = 3
_SILENT_THINKING_TIME = 5  # seconds


class TrapWording(NamedTuple):
    """The two quizzes ask different things about the same trapped run."""

    caption: str
    setting: str
    question: str
    choices: str  # all of them, in one sentence
    hint: str
    answer: str  # It takes the right choice's {letter}.


class BaseQuizScene(ClipScene[Quiz]):
    title = N_("Quiz")

    def setup(self) -> None:
        super().setup()
        self._stage_box, self._card_box = self.layout.body.split(_CARD_WIDTH)
        self._asked, self._data_shown = 0, self.story.data

    def subtitle(self) -> str:
        return _described(self.story.data, self.story.run.k)

    @contextmanager
    def asking_about(self, data: Dataset) -> Iterator[None]:
        """Rows that are not the lecturer's must not go by the lecturer's noun."""
        usual, self._data_shown = self.direction, data
        if data is not self.story.data:
            self.direction = replace(usual, noun=None)
        with directed(self.direction):
            yield
        self.direction, self._data_shown = usual, self.story.data

    def in_spoken_terms(self, text: str) -> str:
        return replace(self.direction, noun=spoken_noun(self._data_shown)).in_course_terms(text)

    def stage_for(self, data: Dataset, *include: Floats) -> Stage:
        return Stage(data, self._stage_box, include=include)

    def card(
        self, question: str, choices: Sequence[str], answer: int, data: Dataset | None = None
    ) -> QuestionCard:
        """Without a header, the card says what that would about the question's `data`."""
        self._asked += 1
        count = _("Question {number} of {total}").format(
            number=whole(self._asked), total=whole(_QUESTIONS)
        )
        if self.direction.bare and data is not None:
            if data is not self.story.data:
                count = " · ".join([count, _("built-in data")])
            elif data.flattened_from is not None:
                count = " · ".join([count, _("in this flat view")])
        return QuestionCard(self._card_box, count, question, choices, answer)

    def turn_to(self, data: Dataset, k: int | None, *parts: Shape | Part) -> None:
        """Clear the last question away, and bring these parts in."""
        subtitle = _described(data, k)
        if data is not self.story.data:
            subtitle = _("Built-in data: {description}").format(description=subtitle)
        header = Header(self.timeline.title, subtitle, self.layout.header)
        if header.subtitle.words != self.header.subtitle.words:
            self.header, parts = header, (*parts, header)
        old = [each for each in self.mobjects if isinstance(each, Shape | Part)]
        if old := [m for m in old if m is not self.header and not isinstance(m, Caption)]:
            self.play(vanish(*old))
        self.play(appear(*parts))

    def think(self, name: str, card: QuestionCard, hint: str, core: bool = False) -> None:
        """The hint names no number of seconds, since a silent clip gives fewer."""
        is_spoken = bool(self.direction.voiceovers)
        clock = Countdown(card.below, round(THINKING_TIME) if is_spoken else _SILENT_THINKING_TIME)
        with self.beat(f"{name}-think", _("Make your choice."), core=core, rest=0):
            with self.saying(hint):
                self.play(appear(clock).lasting(0.3))
            self.hold_still(0.1)
            running = clock.run()
            # Like a voice, the time to think keeps its length at any pace.
            self.play(
                running.lasting(THINKING_TIME * self.direction.pace) if is_spoken else running
            )
            self.play(vanish(clock).lasting(0.2))

    def read_the_choices(self, card: QuestionCard, sentence: str) -> None:
        self.say(sentence, *(choice.box.inset(8) for choice in card.choices))

    def ask_about_the_trap(self, card: QuestionCard, wording: TrapWording) -> None:
        stuck = self.story.stuck
        board = Board.settled(self.stage_for(stuck.data), stuck.trap.unlucky)
        borrowed = stuck.data is not self.story.data
        if borrowed:
            notice = _("We found no trap in this data, so here is built-in data.")
            reason = _(
                "Next we need a run that goes wrong, and we found no clear case in our data, "
                "so we borrow some built-in points."
            )
            with self.beat("trap-data", notice), self.saying(reason):
                self.turn_to(stuck.data, stuck.trap.unlucky.k, *board.parts)
                self.point_at(self.header.subtitle, 4)
        with self.beat("trap", wording.caption):
            with self.saying(wording.setting):
                if not borrowed:
                    self.turn_to(stuck.data, stuck.trap.unlucky.k, *board.parts)
                if borrowed or self.is_narrated:
                    self.play(board.centroids.pulse())
            with self.saying(wording.question):
                self.play(card.pose())
            self.read_the_choices(card, wording.choices)
        self.think("trap", card, wording.hint)
        counts = self._run_more_rounds(card, board, wording.answer)
        self._start_again(card, board, counts)

    def _run_more_rounds(self, card: QuestionCard, board: Board, answer: str) -> list[Readout]:
        further, box = self.story.stuck.further, card.evidence
        rows = Stack(box)
        rounds = Readout(_("Extra rounds"), whole(0), rows.take(_FIRST_ROW).bottom, box)
        switched = Readout(_("Points that switched"), "–", rows.take(_ROW).bottom, box)
        spokes = Spokes(board.stage, further.labels, further.start)
        caption = _("Answer {letter}: no point is nearer to another centroid.")
        with self.beat("trap-answer", caption, letter=card.letter):
            with self.saying(answer):
                self.play(card.reveal())
                self.play(card.keep_the_answer())
            with self.saying(_("To see why, let’s give it one more round.")):
                self.play(appear(rounds, switched))
                self.play(spokes.grow(), rounds.value.change(whole(1)))
            with self.saying(_("No point switches, because none has a nearer centroid to go to.")):
                self.play(switched.value.change(whole(further.rounds[-1].switched)))
                self.point_at(switched, 3)
        with self.beat("trap-again", _("Each centroid is on its mean already, so nothing moves.")):
            reason = _(
                "The same members give the same means, so every extra round is a copy of the last."
            )
            with self.saying(reason):
                for extra in range(2, 6):
                    self.play(rounds.value.change(whole(extra)), board.centroids.pulse())
            with self.saying(_("A resting place like this is what we call a local optimum.")):
                self.play(vanish(spokes))
        return [rounds, switched]

    def _start_again(self, card: QuestionCard, board: Board, counts: list[Readout]) -> None:
        trap, rows = self.story.stuck.trap, Stack(card.evidence)
        figures = Figures([trap.unlucky.inertia, trap.good.inertia])

        def score(name: str, inertia: float, colour: str) -> Part:
            row = Stack(rows.take_last(_INERTIA_ROW))
            bar = Bar(row.take_last(24, gap=4), inertia / trap.unlucky.inertia, colour)
            return Part(Readout(name, figures(inertia), bar.box.top - 22, row.rest), bar)

        better = score(_("From a new start"), trap.good.inertia, theme().text)
        stuck = score(_("Inertia, stuck at ○"), trap.unlucky.inertia, theme().warning)
        astray = squared_distances(board.centroids.pixels, board.stage.place(trap.good.centroids))
        ghosts = ring(
            board.stage.box.inset(26).clamp(board.centroids.pixels[astray.min(1) > 40**2]),
            24,
            theme().warning,
        )
        moral = _moral(card.box)
        with self.beat("trap-cure", _("A new start can reach the better answer."), rest=2):
            with self.saying(_("So let’s note this inertia, and try again from a new start.")):
                self.play(appear(stuck, ghosts))
                self.point_at(stuck, 1.4)
                grey = board.points.recolour(np.full(board.stage.data.n, -1)).lasting(0.5)
                self.play(vanish(board.cells, board.centroids, *counts), grey, card.clear())
                self.play(appear(moral))
            fresh = Board(board.stage, trap.good.start, board.points)
            with self.saying(_("It’s the very same loop, but the centroids begin somewhere else.")):
                self.play(fresh.centroids.drop().lasting(0.8))
                self.play(fresh.first_assignment(trap.good.rounds[0]).lasting(0.8))
                self.play(fresh.fast_forward(trap.good.rounds, trail=False).lasting(1.8))
            lesson = _("This one ends lower, which is why we try several starts and keep the best.")
            with self.saying(lesson):
                self.play(appear(better))
                if self.story.stuck.data is self.story.data:
                    self.name_the_clusters(fresh, trap.good, ghosts)
                self.point_at(better, 3)

    def name_the_clusters(self, board: Board, run: Trace, *drawn: Shape) -> None:
        words = self.story.cluster_names(run)
        if names := ClusterNames(board.stage, board.centroids, words, drawn=drawn):
            self.play(appear(names))


def _moral(box: Box) -> Part:
    """The first line of the message is set as a heading."""
    # Note: A heading and the line under it. Keep one line break.
    first, *others = _("A new start\nand not more rounds").splitlines()
    rows = Stack(box)
    title = heading(first, rows.take(40))
    return Part(title, *(Text(line, (box.left, rows.take(60).bottom), size=42) for line in others))


def _described(data: Dataset, k: int | None) -> str:
    facts = [describe(data, k)]
    if data.flattened_from is not None:
        facts.append(_("clustered in the view"))
    return " · ".join(facts)
