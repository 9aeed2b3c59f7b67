"""One of two runs that are shown together: its heading, its board and its inertia."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import linear

from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Bools
from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import Figures, whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.crowding import crowded
from kmeans_scenes.parts.motion import animation, dim, in_turn, pause, staggered, together
from kmeans_scenes.parts.panel import Readout
from kmeans_scenes.parts.spokes import Spokes
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.trap.boxes import LaneBoxes
from kmeans_scenes.words import _

_BAR = 26
_LONGEST_BAR = 2.5  # times the higher last inertia, so that both bars end long enough to compare
_GAP = 28  # to each side of what stands between the readout's name and its value
_LEAST_FOR_TICKS = {1: (600, 300), 2: (600, 500)}  # a picture's size, by the number of columns
_MOST_PLAYED = 8
_PLAYED_BEFORE_SKIPPING = 2


class Lane(Part):
    """Holds the words above the stage. `pair` are both runs, whose scales the lanes share."""

    def __init__(
        self, data: Dataset, run: Trace, pair: Sequence[Trace], boxes: LaneBoxes, name: str
    ) -> None:
        self.run, self.room, self.crowded = run, boxes, crowded(run.k)
        starts = [each.start for each in pair]
        ticks = not self.crowded and _has_room_for_ticks(data, boxes.picture)
        self.stage = Stage(data, boxes.picture, include=starts, ticks=ticks, margin=boxes.margin)
        self.board = Board(self.stage, run.start)
        self.figures = Figures(v for each in pair for v in (*each.half_steps[:2], each.inertia))
        self.title, self.status = heading(name, "", boxes)
        super().__init__(self.title, self.status)
        row = boxes.readout
        self.inertia = Readout(_("Inertia"), "", row.bottom, row, size=boxes.figure_size)
        top = max(float(each.half_steps[0]) for each in pair)
        self.bar = Bar(boxes.bar or self._within_the_readout(top).bottom_part(_BAR))
        self._full_bar = min(top, _LONGEST_BAR * max(each.inertia for each in pair))
        self._plot(0)

    @property
    def settled(self) -> str:
        if self.run.converged:
            words = _("settled in round {number}")
        else:
            words = _("stopped in round {number}")
        return words.format(number=whole(len(self.run.rounds)))

    @property
    def status_width(self) -> float:
        """The room that the title leaves."""
        return self.room.status.width - (0 if self.room.is_narrow else self.title.span + _GAP)

    def running(self, longest: int) -> Tween:
        """The whole run, in step with another of `longest` rounds."""
        rounds = play_rounds(self, self.run, longest, self._plot)
        return in_turn(rounds, self.status.change(self.settled))

    def spotlight(self, lit: Bools | None) -> Tween:
        """Fade the other rows. Among many clusters their centroids fade too."""
        fades = [self.board.points.spotlight(lit)]
        if self.crowded:
            for j, marker in enumerate(self.board.centroids.markers):
                stays = lit is None or lit[self.run.labels == j].mean() > 0.3
                fades.append(dim(marker, 1 if stays else 0.35))
        return together(*fades)

    def spokes(self, cluster: int | None = None) -> Spokes:
        """Of the run as it ended, strong enough to be seen on half a frame."""
        labels = self.run.labels
        if cluster is not None:
            labels = np.where(labels == cluster, cluster, -1)
        spokes = Spokes(self.stage, labels, self.run.centroids)
        for fan in spokes.members:
            if isinstance(fan, Shape):
                fan.paint(opacity=0.85)
        return spokes

    def box_round(self, rows: Bools) -> Box:
        """Without the stragglers."""
        pixels = self.stage.pixels[rows[self.stage.rows]]
        if not len(pixels):  # The drawn sample may hold none of a few rows.
            pixels = np.array([self.stage.pixel_of(int(rows.argmax()))])
        return Box.around(np.quantile(pixels, [0.05, 0.95], axis=0)).inset(-6)

    def _plot(self, half_steps: float) -> None:
        steps = self.run.half_steps
        inertia = float(np.interp(half_steps - 1, np.arange(len(steps)), steps))
        self.bar.jump(min(1.0, inertia / self._full_bar))

    def _within_the_readout(self, highest: float) -> Box:
        """The room between its name and its widest value."""
        size = self.room.figure_size
        widest = Text(self.figures(highest), (0, 0), size=size, bold=True, tabular=True).span
        room = self.room.readout.trimmed(left=self.inertia.label.span + _GAP)
        return room.left_part(max(60, room.width - widest - _GAP))


def heading(name: str, status: str, boxes: LaneBoxes, verbatim: bool = False) -> tuple[Text, Text]:
    """A bold name, and a grey status beside it or below it."""
    row, grey = boxes.status, theme().secondary
    title = Text(name, (row.left, boxes.title.bottom), size=44, bold=True, max_width=row.width)
    if boxes.is_narrow:
        at = (row.left, row.bottom)
        return title, Text(status, at, colour=grey, max_width=row.width, verbatim=verbatim)
    at = (row.right, row.bottom)
    return title, Text(status, at, colour=grey, align="right", verbatim=verbatim)


def _has_room_for_ticks(data: Dataset, picture: Box) -> bool:
    width, height = _LEAST_FOR_TICKS[min(data.dimensions, 2)]
    return picture.width >= width and picture.height >= height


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
