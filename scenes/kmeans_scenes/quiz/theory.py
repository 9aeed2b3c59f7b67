"""`quiz --questions theory`."""

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats
from kmeans_core.numbers import Figures, list_separator, number
from kmeans_core.stories.proof.partitions import partitions_are_rounded, written_partitions
from kmeans_core.stories.quiz import TheoryQuiz
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.curve import InertiaCurve
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.marks import boxes_round, note, ring
from kmeans_scenes.parts.motion import appear, draw, staggered, vanish
from kmeans_scenes.parts.panel import Readout
from kmeans_scenes.parts.text import Text
from kmeans_scenes.quiz.base_scene import BaseQuizScene, TrapWording
from kmeans_scenes.words import _

_ROW = 70  # the height of a readout


class TheoryQuizScene(BaseQuizScene[TheoryQuiz]):
    def construct(self) -> None:
        with self.asking_about(self.story.border.data):
            self.where_is_the_border()
        self.why_must_it_stop()
        with self.asking_about(self.story.stuck.data):
            self.why_not_at_the_best()

    def subtitle(self) -> str:
        return _("Two means on a grid")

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
            _("Which line is the border\nbetween these means?"), choices, question.answer
        )
        with self.beat("border", _("Where is the border between these two means?"), core=True):
            first, second = map(_pair, question.means)
            given = _("First question: one mean is at {first}, and another is at {second}.")
            with self.saying(given, first=first, second=second):
                self.play(appear(stage, board.points, board.centroids, *map(label, question.means)))
                for end in ends:
                    self.point_at(end)
            with self.saying(_("Which of these lines is the border, where both are equally near?")):
                self.play(card.pose())
        self.think(
            "border", card, _("Pause here if you’d like to work it out on paper."), core=True
        )
        link, line = Shape(stroke=theme().secondary), Shape(stroke=theme().text, width=5)
        # Note: Labels the coordinates of the midpoint.
        names = (_("Halfway"), _("Slope between the means"), _("Slope of the border"))
        values = (_pair(question.means.mean(0)), *map(number, question.slopes))
        rows = Stack(card.below)
        halfway, *slopes = (
            Readout(name, value, rows.take(_ROW).bottom - 18, card.below)
            for name, value in zip(names, values, strict=True)
        )
        with self.beat("border-middle", _("It passes halfway between them…"), core=True):
            reason = _("The spot halfway is equally near to both, so the border passes through it.")
            with self.saying(reason):
                self.play(draw(link, ends, dashed=True))
                self.play(appear(ring(middle, 18)))
            with self.saying(
                _("Average the two means, and you find it at {place}."), place=values[0]
            ):
                self.play(appear(halfway))
                self.point_at(halfway, 2.4)
        sides = np.array([ends[1] - middle, border[border[:, 1].argmin()] - middle])
        along, up = 44 * sides / np.linalg.norm(sides, axis=1, keepdims=True)
        corner = outlines.polyline(middle + np.array([along, along + up, up]))
        caption = _("…at a right angle to the line that joins them: {letter}.")
        with self.beat("border-answer", caption, core=True, rest=1.2, letter=card.letter):
            reason = _(
                "The border crosses the dashed line at a right angle, "
                "because moving that way favours neither mean."
            )
            with self.saying(reason):
                right_angle = Shape(corner, stroke=theme().text)
                self.play(draw(line, border).lasting(0.9), appear(right_angle))
            rule = _(
                "Slopes at a right angle multiply to minus one, "
                "so from {between} we get a slope of {border}."
            )
            with self.saying(rule, between=values[1], border=values[2]):
                working = staggered(*map(appear, slopes), lag=0.5)
                self.play(board.cells.grow(), board.points.recolour(question.nearer), working)
                for slope in slopes:
                    self.point_at(slope, 2.2)
            answer = _("The answer is {letter}, the only line with that slope through that spot.")
            with self.saying(answer):
                self.play(card.reveal())

    def why_must_it_stop(self) -> None:
        data, run = self.story.data, self.story.run
        board = Board(self.stage_for(data, run.start), run.start)
        choices = (
            _("Inertia reaches zero"),
            _("Its steps get ever shorter"),
            _("No partition comes back"),
        )
        card = self.card(_("Why must the loop\nalways stop?"), choices, answer=2, data=data)
        with self.beat("stop", _("Why must the loop stop, from any start?")):
            with self.saying(_("Second question: on any data, the loop comes to a stop.")):
                self.turn_to(data, run.k, board.stage, board.points, board.centroids)
            with self.saying(_("Each way of sharing out the points is called a partition.")):
                self.play(card.pose(), board.first_assignment(run.rounds[0]))
            choice = _(
                "Does it stop because inertia reaches zero, because its steps get ever shorter, "
                "or because no partition comes back?"
            )
            self.read_the_choices(card, choice)
        self.think("stop", card, _("Look for the one that is true of every run."))
        box, figures = card.evidence, Figures(run.half_steps)
        rows = Stack(box)
        inertia = Readout(_("Inertia"), figures(run.half_steps[0]), rows.take(44).bottom, box)
        last_row = rows.take_last(_ROW, gap=6)
        partitions = Readout(_("Partitions"), _partitions(data.n, run.k), last_row.bottom, box)
        curve = InertiaCurve(rows.rest.trimmed(top=28, bottom=8), run.half_steps)

        def follow(progress: float) -> None:
            index = min(int(progress * len(run.rounds)), len(run.rounds) - 1)
            now = run.rounds[index].inertia_during_update(progress * len(run.rounds) - index)
            inertia.value.set_text(figures(now))
            curve.jump(1 + progress * (len(run.half_steps) - 1))

        caption = _("Answer {letter}: switches lower inertia, so there is no way back.")
        with self.beat("stop-answer", caption, letter=card.letter):
            with self.saying(_("The answer is {letter}: no partition ever comes back.")):
                self.play(card.reveal())
                self.play(card.keep_the_answer())
            falling = _(
                "A point switches only to a nearer centroid, "
                "so each new partition has a lower inertia than the last."
            )
            with self.saying(falling):
                self.play(appear(inertia, curve))
                race = board.fast_forward(run.rounds).lasting(min(4.0, 1.0 * len(run.rounds)))
                self.play(race, Tween(follow, seconds=race.run_time).eased(race.rate_func))
            self.say(
                _("To go back to an old one, inertia would have to rise, and it can’t."), curve
            )
        caption = _("There are only so many partitions, so it must end.")
        with self.beat("stop-count", caption, rest=1.5):
            with self.saying(
                _("And there are only so many ways to split {n} points into {k} clusters.")
            ):
                self.play(appear(partitions))
                self.point_at(partitions, 3.5)
            ending = _(
                "However many there are, a loop that never repeats one can’t go on for ever."
            )
            with self.saying(ending):
                self.play(vanish(board.centroids.trails))
                self.name_the_clusters(board, run)

    def why_not_at_the_best(self) -> None:
        choices = (
            _("Neither step can improve it"),
            _("It ran out of rounds"),
            _("Rounding errors have built up"),
        )
        card = self.card(
            _("Why did this run stop\nshort of the best?"),
            choices,
            answer=0,
            data=self.story.stuck.data,
        )
        wording = TrapWording(
            caption=_("This run has stopped, but not at the best answer. Why?"),
            setting=_(
                "Last question: this run stopped well above the lowest inertia that we found."
            ),
            question=_("Why did it stop there?"),
            choices=_(
                "Because neither step can improve it, because it ran out of rounds, "
                "or because of rounding errors?"
            ),
            hint=_("Choose one, and think how you could check it."),
            answer=_("The answer is {letter}: neither step can improve it."),
        )
        self.ask_about_the_trap(card, wording)


def _partitions(n: int, k: int) -> str:
    count = written_partitions(n, k)
    return _("about {count}").format(count=count) if partitions_are_rounded(n, k) else count


def _pair(position: Floats) -> str:
    return f"({list_separator().join(map(number, position))})"
