"""What the two quizzes share: how a question is asked, and the question about the trap."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import Figures, whole
from kmeans_core.stories.quiz import QuizStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.chrome import Caption, Header
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.motion import appear, vanish
from kmeans_scenes.parts.panel import Readout, heading
from kmeans_scenes.parts.spokes import Spokes
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.quiz.question_card import Countdown, QuestionCard
from kmeans_scenes.subtitle import describe
from kmeans_scenes.words import N_, _

Quiz = TypeVar("Quiz", bound=QuizStory)
_CARD_WIDTH = 622
_FIRST_ROW, _ROW, _INERTIA_ROW = 50, 70, 130  # heights
_QUESTIONS, _THINKING_SECONDS = 3, 5


class BaseQuizScene(ClipScene[Quiz]):
    title = N_("Quiz")

    def setup(self) -> None:
        super().setup()
        self._stage_box, self._card_box = self.layout.body.split(_CARD_WIDTH)
        self._asked = 0

    def subtitle(self) -> str:
        return _described(self.story.data, self.story.run.k)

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

    def think(self, name: str, card: QuestionCard, core: bool = False) -> None:
        clock = Countdown(card.below, _THINKING_SECONDS)
        with self.beat(f"{name}-think", _("Make your choice."), core=core, rest=0):
            self.play(appear(clock).lasting(0.3))
            self.hold_still(0.1)
            self.play(clock.run())
            self.play(vanish(clock).lasting(0.2))

    def ask_about_the_trap(self, card: QuestionCard, question: str) -> None:
        stuck = self.story.stuck
        unlucky = stuck.trap.unlucky
        board = Board.settled(self.stage_for(stuck.data), unlucky)
        borrowed = stuck.data is not self.story.data
        notice = _("We found no trap in this data, so here is built-in data.")
        with self.beat("trap-data", notice) if borrowed else self.beat("trap", question):
            self.turn_to(stuck.data, unlucky.k, *board.parts)
            self.play(card.pose())
        if borrowed:
            with self.beat("trap", question):
                self.play(board.centroids.pulse())
        self.think("trap", card)
        counts = self._run_more_rounds(card, board)
        self._start_again(card, board, counts)

    def _run_more_rounds(self, card: QuestionCard, board: Board) -> list[Readout]:
        further, box = self.story.stuck.further, card.evidence
        rows = Stack(box)
        rounds = Readout(_("Extra rounds"), whole(0), rows.take(_FIRST_ROW).bottom, box)
        switched = Readout(_("Points that switched"), "–", rows.take(_ROW).bottom, box)
        spokes = Spokes(board.stage, further.labels, further.start)
        caption = _("Answer {letter}: no point is nearer to another centroid.")
        with self.beat("trap-answer", caption, letter=card.letter):
            self.play(card.reveal())
            self.play(card.keep_the_answer())
            self.play(appear(rounds, switched))
            self.play(spokes.grow(), rounds.value.change(whole(1)))
            self.play(switched.value.change(whole(further.rounds[-1].switched)))
        with self.beat("trap-again", _("Each centroid is on its mean already, so nothing moves.")):
            for extra in range(2, 6):
                self.play(rounds.value.change(whole(extra)), board.centroids.pulse())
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
            self.play(appear(stuck, ghosts))
            grey = board.points.recolour(np.full(board.stage.data.n, -1)).lasting(0.5)
            self.play(vanish(board.cells, board.centroids, *counts), grey, card.clear())
            self.play(appear(moral))
            fresh = Board(board.stage, trap.good.start, board.points)
            self.play(fresh.centroids.drop().lasting(0.8))
            self.play(fresh.first_assignment(trap.good.rounds[0]).lasting(0.8))
            self.play(fresh.fast_forward(trap.good.rounds, trail=False).lasting(1.8))
            self.play(appear(better))
            if self.story.stuck.data is self.story.data:
                self.name_the_clusters(fresh, trap.good, ghosts)

    def name_the_clusters(self, board: Board, run: Trace, *drawn: Shape) -> None:
        words = self.story.cluster_names(run)
        if names := ClusterNames(board.stage, board.centroids, words, drawn=drawn):
            self.play(appear(names))


def _moral(box: Box) -> Part:
    """The first line of the message is set as a heading."""
    first, *others = _("A new start\nand not more rounds").splitlines()
    rows = Stack(box)
    title = heading(first, rows.take(40))
    return Part(title, *(Text(line, (box.left, rows.take(60).bottom), size=42) for line in others))


def _described(data: Dataset, k: int | None) -> str:
    facts = [describe(data, k)]
    if data.flattened_from is not None:
        facts.append(_("clustered in the view"))
    return " · ".join(facts)
