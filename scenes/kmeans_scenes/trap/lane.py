"""One of two runs that are shown side by side: its heading, its board and its inertia."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import linear

from kmeans_core.algorithm.trace import Trace
from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import Figures, whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.crowding import crowded, shrink_if_crowded
from kmeans_scenes.parts.curve import InertiaCurve
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import animation, in_turn, pause, staggered, together
from kmeans_scenes.parts.panel import Readout
from kmeans_scenes.parts.spokes import Spokes
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _

TITLE, TITLE_GAP = 48, 24  # The title stands on the bottom edge of its row.
_READOUT, _BAR, _CURVE = 80, 26, 108
_FIGURE_SIZE = 68
_MOST_PLAYED = 8
_PLAYED_BEFORE_SKIPPING = 2


class Lane(Part):
    """Holds the words round the stage. `pair` are both runs, whose scales the lanes share."""

    def __init__(
        self, data: Dataset, run: Trace, pair: Sequence[Trace], box: Box, name: str
    ) -> None:
        self.run, self.box = run, box
        stack = Stack(box)
        title = stack.take(TITLE)
        bar = stack.take_last(_BAR)
        readout = stack.take_last(_READOUT, gap=22)
        room = stack.rest.trimmed(top=TITLE_GAP)
        self.crowded = crowded(run.k)
        starts = [each.start for each in pair]
        self.stage = Stage(data, room, include=starts, ticks=not self.crowded, margin=32)
        self.board = Board(self.stage, run.start)
        shrink_if_crowded(self.board.centroids)
        self.figures = Figures(v for each in pair for v in (*each.half_steps[:2], each.inertia))
        self.title = Text(name, (title.left, title.bottom), size=44, bold=True)
        self.status = Text("", (title.right, title.bottom), colour=theme().secondary, align="right")
        self.inertia = Readout(_("Inertia"), "–", readout.bottom, readout, size=_FIGURE_SIZE)
        super().__init__(self.title, self.status, self.inertia)
        self.bar = Bar(bar)
        self.curve = self._small_curve(pair)

    @property
    def settled(self) -> str:
        if self.run.converged:
            words = _("settled in round {number}")
        else:
            words = _("stopped in round {number}")
        return words.format(number=whole(len(self.run.rounds)))

    def running(self, longest: int) -> Tween:
        """The whole run, in step with another of `longest` rounds."""
        rounds = play_rounds(self, self.run, longest, self.curve.jump)
        return in_turn(rounds, self.status.change(self.settled))

    def spokes(self) -> Spokes:
        """Of the run as it ended, strong enough to be seen on half a frame."""
        spokes = Spokes(self.stage, self.run.labels, self.run.centroids)
        for fan in spokes.members:
            if isinstance(fan, Shape):
                fan.paint(opacity=0.85)
        return spokes

    def _small_curve(self, pair: Sequence[Trace]) -> InertiaCurve:
        """It stands between the readout's name and its value, with no room to number rounds."""
        top = max(float(each.half_steps[0]) for each in pair)
        widest = Text(self.figures(top), (0, 0), size=_FIGURE_SIZE, bold=True, tabular=True).span
        room = self.box.bottom_part(_CURVE).trimmed(left=self.inertia.label.span + 28)
        return InertiaCurve(
            room.left_part(max(60, room.width - widest - 28)),
            self.run.half_steps,
            top=top,
            rounds=max(len(each.rounds) for each in pair),
            numbered=False,
        )


def play_rounds(
    lane: Lane, run: Trace, longest: int, plot: Callable[[float], None], assigned: bool = False
) -> Tween:
    """Rounds that speed up, on a timetable that depends only on `longest`.

    `plot` gets the count of half-steps made. `assigned` says that the first one shows already.
    """
    played = longest if longest <= _MOST_PLAYED else _PLAYED_BEFORE_SKIPPING
    lengths = 2.4 * 0.72 ** np.minimum(np.arange(played), 4)
    rounds = [
        _round(lane, run, index, plot, assigned and not index).lasting(float(seconds))
        for index, seconds in enumerate(lengths[: len(run.rounds)])
    ]
    if rest := range(played, len(run.rounds)):
        race = together(
            lane.board.fast_forward(run.rounds[played:], trail=False),
            _count_rounds(lane, run, rest, plot),
        )
        rounds.append(race.lasting(3.0 * len(rest) / (longest - played)))
    return in_turn(*rounds)


def _round(
    lane: Lane, run: Trace, index: int, plot: Callable[[float], None], assigned: bool
) -> Tween:
    each, board, value = run.rounds[index], lane.board, lane.inertia.value

    def assigning(progress: float) -> None:
        if progress:
            value.set_text(lane.figures(each.inertia_assigned))
            plot(2 * index + progress)

    def updating(progress: float) -> None:
        value.set_text(lane.figures(each.inertia_during_update(progress)))
        plot(2 * index + 1 + progress)

    if assigned:
        move = pause(0.5)
    else:
        move = board.assignment(each, flash=False) if index else board.first_assignment(each)
    assign = staggered(move, Tween(assigning, seconds=0.5), lag=move.run_time - 0.5)
    update = together(board.update(each, trail=False), Tween(updating, seconds=1.2))
    status = _("round {number}").format(number=whole(index + 1))
    announce = Tween(lambda _progress: lane.status.set_text(status), seconds=0.01)
    return in_turn(announce, assign, update)


@animation(3.0, linear)
def _count_rounds(lane: Lane, run: Trace, indices: range, plot: Callable[[float], None]) -> Update:
    def update(progress: float) -> None:
        index = indices[min(int(progress * len(indices)), len(indices) - 1)]
        status = _("round {number} ▶▶") if progress < 1 else _("round {number}")
        lane.status.set_text(status.format(number=whole(index + 1)))
        lane.inertia.value.set_text(lane.figures(run.rounds[index].inertia))
        plot(2 * (indices.start + progress * len(indices)))

    return update
