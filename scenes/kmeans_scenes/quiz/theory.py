"""`quiz --questions theory`."""

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats
from kmeans_core.numbers import Figures, number
from kmeans_core.stories.proof.partitions import partitions_in_words
from kmeans_core.stories.quiz import TheoryQuiz
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.curve import InertiaCurve
from kmeans_scenes.parts.marks import boxes_round, note, ring
from kmeans_scenes.parts.motion import appear, draw, staggered, vanish
from kmeans_scenes.parts.panel import Readout
from kmeans_scenes.parts.text import Text
from kmeans_scenes.quiz.common import QuizBeats


class TheoryQuizScene(QuizBeats[TheoryQuiz]):
    def construct(self) -> None:
        self.where_is_the_border()
        self.why_must_it_stop()
        self.why_not_at_the_best()

    def subtitle(self) -> str:
        return "Two means on a grid"

    def where_is_the_border(self) -> None:
        question = self.story.border
        stage = self.stage_for(question.data)
        board = Board(stage, question.means)
        ends, middle = board.centroids.pixels, board.centroids.pixels.mean(0)
        border = voronoi.bisector(ends[0], ends[1], stage.box.bounds)
        avoid = boxes_round([np.linspace(start, end, 30) for start, end in (ends, border)], 20)

        def label(position: Floats) -> Text:
            return note(
                _pair(position), stage.place(position), stage.box, gap=30, avoid=avoid, size=40
            )

        choices = [line.text() for line in question.lines]
        card = self.card(
            ("Which line is the border", "between these means?"), choices, question.answer
        )
        with self.beat("border", "Where is the border between these two means?", core=True):
            self.play(appear(stage, board.points, board.centroids, *map(label, question.means)))
            self.play(card.pose())
        self.think("border", card, core=True)
        link, line = Shape(stroke=theme().secondary), Shape(stroke=theme().text, width=5)
        names = ("Halfway", "Slope between the means", "Slope of the border")
        values = (_pair(question.means.mean(0)), *map(number, question.slopes))
        halfway, *slopes = (
            Readout(name, value, card.below.top + 52 + 70 * i, card.below)
            for i, (name, value) in enumerate(zip(names, values, strict=True))
        )
        with self.beat("border-middle", "It passes halfway between them…", core=True):
            self.play(draw(link, ends, dashed=True))
            self.play(appear(ring(middle, 18), halfway))
        sides = np.array([ends[1] - middle, border[border[:, 1].argmin()] - middle])
        along, up = 44 * sides / np.linalg.norm(sides, axis=1, keepdims=True)
        corner = outlines.polyline(middle + np.array([along, along + up, up]))
        caption = "…at a right angle to the line that joins them: {letter}."
        with self.beat("border-answer", caption, core=True, rest=1.2, letter=card.letter):
            self.play(draw(line, border).lasting(0.9), appear(Shape(corner, stroke=theme().text)))
            working = staggered(*map(appear, slopes), lag=0.5)
            self.play(board.cells.grow(), board.points.recolour(question.nearer), working)
            self.play(card.reveal())

    def why_must_it_stop(self) -> None:
        data, run = self.story.data, self.story.run
        board = Board(self.stage_for(data, run.start), run.start)
        choices = ("Inertia reaches zero", "Its steps get ever shorter", "No partition comes back")
        card = self.card(("Why must the loop", "always stop?"), choices, answer=2)
        with self.beat("stop", "Why must the loop stop, from any start?"):
            self.turn_to(data, run.k, board.stage, board.points, board.centroids)
            self.play(card.pose(), board.first_assignment(run.rounds[0]))
        self.think("stop", card)
        box, figures = card.evidence, Figures(run.half_steps)
        inertia = Readout("Inertia", figures(run.half_steps[0]), box.top + 44, box)
        plot = Box(box.left, box.top + 72, box.right, box.bottom - 84)
        curve = InertiaCurve(plot, run.half_steps)

        def follow(progress: float) -> None:
            index = min(int(progress * len(run.rounds)), len(run.rounds) - 1)
            now = run.rounds[index].inertia_during_update(progress * len(run.rounds) - index)
            inertia.value.set_text(figures(now))
            curve.jump(1 + progress * (len(run.half_steps) - 1))

        caption = "Answer {letter}: switches lower inertia, so there is no way back."
        with self.beat("stop-answer", caption, letter=card.letter):
            self.play(card.reveal())
            self.play(card.keep_the_answer())
            self.play(appear(inertia, curve))
            race = board.fast_forward(run.rounds).lasting(min(4.0, 1.0 * len(run.rounds)))
            self.play(race, Tween(follow, seconds=race.run_time).eased(race.rate_func))
        count = partitions_in_words(data.n, run.k)
        with self.beat(
            "stop-count", "There are only so many partitions, so it must end.", rest=1.5
        ):
            self.play(appear(Readout("Partitions", count, box.bottom - 6, box)))
            self.play(vanish(board.centroids.trails))

    def why_not_at_the_best(self) -> None:
        choices = (
            "Neither step can improve it",
            "It ran out of rounds",
            "Rounding errors have built up",
        )
        self.ask_about_the_trap(
            self.card(("Why did this run stop", "short of the best?"), choices, answer=0),
            "This run has stopped, but not at the best answer. Why?",
            "Answer {letter}: no point is nearer to another centroid.",
        )


def _pair(position: Floats) -> str:
    return f"({', '.join(map(number, position))})"
