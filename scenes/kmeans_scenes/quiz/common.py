"""How every question is asked, and the question that both quizzes have."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import Figures
from kmeans_core.stories.quiz import QuizStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.chrome import Caption, Header
from kmeans_scenes.parts.layout import BODY
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.motion import appear, vanish
from kmeans_scenes.parts.panel import Readout, heading
from kmeans_scenes.parts.spokes import Spokes
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.quiz.question_card import Countdown, QuestionCard
from kmeans_scenes.subtitle import describe

Quiz = TypeVar("Quiz", bound=QuizStory)
_STAGE = Box(BODY.left, BODY.top, 1170, BODY.bottom)
_PANEL = Box(1226, BODY.top, BODY.right, BODY.bottom)
_QUESTIONS, _THINKING_SECONDS = 3, 5


class QuizBeats(ClipScene[Quiz]):
    title = "Quiz"
    _asked = 0

    def subtitle(self) -> str:
        return _described(self.story.data, self.story.run.k)

    def stage_for(self, data: Dataset, *include: Floats) -> Stage:
        return Stage(data, _STAGE, include=include)

    def card(self, lines: Sequence[str], choices: Sequence[str], answer: int) -> QuestionCard:
        self._asked += 1
        count = f"Question {self._asked} of {_QUESTIONS}"
        return QuestionCard(_PANEL, count, lines, choices, answer)

    def turn_to(self, data: Dataset, k: int | None, *parts: Shape | Part) -> None:
        """Clear the last question away, and bring these parts in."""
        borrowed = "Built-in data: " * (data is not self.story.data)
        header = Header(self.timeline.title, borrowed + _described(data, k), self.layout.header)
        if header.subtitle.words != self.header.subtitle.words:
            self.header, parts = header, (*parts, header)
        old = [each for each in self.mobjects if isinstance(each, Shape | Part)]
        if old := [m for m in old if m is not self.header and not isinstance(m, Caption)]:
            self.play(vanish(*old))
        self.play(appear(*parts))

    def think(self, name: str, card: QuestionCard, core: bool = False) -> None:
        clock = Countdown(card.below, _THINKING_SECONDS)
        with self.beat(f"{name}-think", "Make your choice.", core=core, rest=0):
            self.play(appear(clock).lasting(0.3))
            self.hold_still(0.1)
            self.play(clock.run())
            self.play(vanish(clock).lasting(0.2))

    def ask_about_the_trap(self, card: QuestionCard, question: str, answer: str) -> None:
        stuck = self.story.stuck
        unlucky = stuck.trap.unlucky
        board = Board.settled(self.stage_for(stuck.data), unlucky)
        borrowed = stuck.data is not self.story.data
        notice = "We found no trap in this data, so here is built-in data."
        with self.beat("trap-data", notice) if borrowed else self.beat("trap", question):
            self.turn_to(stuck.data, unlucky.k, *board.parts)
            self.play(card.pose())
        if borrowed:
            with self.beat("trap", question):
                self.play(board.centroids.pulse())
        self.think("trap", card)
        counts = self._run_more_rounds(card, board, answer)
        self._start_again(card, board, counts)

    def _run_more_rounds(self, card: QuestionCard, board: Board, answer: str) -> list[Readout]:
        further, box = self.story.stuck.further, card.evidence
        rounds = Readout("Extra rounds", "0", box.top + 50, box)
        switched = Readout("Points that switched", "–", box.top + 120, box)
        spokes = Spokes(board.stage, further.labels, further.start)
        with self.beat("trap-answer", answer, letter=card.letter):
            self.play(card.reveal())
            self.play(card.keep_the_answer())
            self.play(appear(rounds, switched))
            self.play(spokes.grow(), rounds.value.change("1"))
            self.play(switched.value.change(str(further.rounds[-1].switched)))
        with self.beat("trap-again", "Each centroid is on its mean already, so nothing moves."):
            for extra in "2345":
                self.play(rounds.value.change(extra), board.centroids.pulse())
            self.play(vanish(spokes))
        return [rounds, switched]

    def _start_again(self, card: QuestionCard, board: Board, counts: list[Readout]) -> None:
        trap, box = self.story.stuck.trap, card.evidence
        figures = Figures([trap.unlucky.inertia, trap.good.inertia])

        def score(name: str, inertia: float, y: float, colour: str) -> Part:
            bar = Bar(
                Box(box.left, y + 22, box.right, y + 46), inertia / trap.unlucky.inertia, colour
            )
            return Part(Readout(name, figures(inertia), y, box), bar)

        stuck = score(
            "Inertia, stuck at ○", trap.unlucky.inertia, box.bottom - 180, theme().warning
        )
        better = score("From a new start", trap.good.inertia, box.bottom - 50, theme().text)
        astray = squared_distances(board.centroids.pixels, board.stage.place(trap.good.centroids))
        ghosts = ring(board.centroids.pixels[astray.min(1) > 40**2], 24, theme().warning)
        moral = Text("and not more rounds", (card.box.left, card.box.top + 100), size=42)
        with self.beat("trap-cure", "A new start can reach the better answer.", rest=2):
            self.play(appear(stuck, ghosts))
            grey = board.points.recolour(np.full(board.stage.data.n, -1)).lasting(0.5)
            self.play(vanish(board.cells, board.centroids, *counts), grey, card.clear())
            self.play(appear(heading("A new start", card.box), moral))
            fresh = Board(board.stage, trap.good.start, board.points)
            self.play(fresh.centroids.drop().lasting(0.8))
            self.play(fresh.first_assignment(trap.good.rounds[0]).lasting(0.8))
            self.play(fresh.fast_forward(trap.good.rounds, trail=False).lasting(1.8))
            self.play(appear(better))


def _described(data: Dataset, k: int | None) -> str:
    return describe(data, k) + " · clustered in the view" * (data.flattened_from is not None)
