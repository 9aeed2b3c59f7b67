"""A run on a stage: its points, centroids and cells, and the two half-steps that move them."""

import numpy as np
from manim import linear
from manim.utils.rate_functions import smootherstep

from kmeans_core.algorithm.trace import Round, Trace
from kmeans_core.arrays import Floats
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.cells import Cells
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.motion import animation, between, in_turn, pause, phase, together
from kmeans_scenes.parts.points import Points
from kmeans_scenes.parts.stage import Stage

_MOST_STOPS = 3


class Board:
    """Each part joins the scene with its first animation, or through `scene.add`.

    Borders follow the centroids only in the next assignment, so a point is always in the cell of
    its own colour.
    """

    def __init__(self, stage: Stage, start: Floats, points: Points | None = None) -> None:
        self.stage = stage
        self.points = Points(stage) if points is None else points
        self.centroids = Centroids(stage, start)
        self.cells = Cells(stage, start)

    @classmethod
    def settled(cls, stage: Stage, run: Trace) -> "Board":
        return cls(stage, run.centroids, Points(stage, run.labels))

    @property
    def parts(self) -> tuple[Part, ...]:
        return (self.stage, self.cells, self.points, self.centroids)

    def first_assignment(self, first: Round) -> Tween:
        """Colour spreads out from the centroids, and the territories with it."""
        own = self.stage.place(first.before)[first.assigned[self.stage.rows]]
        distances = np.hypot(*(self.stage.reach(self.stage.pixels, own) - self.stage.pixels).T)
        spread = self.points.recolour(first.assigned, distances / (distances.max() or 1))
        return together(spread.lasting(1.4), in_turn(pause(0.3), self.cells.grow().lasting(1.4)))

    def assignment(self, later: Round, flash: bool = True) -> Tween:
        """The borders slide to the centroids; each point that they cross switches just then."""
        return _switch(self.points, self, later, flash).lasting(1.5)

    def update(self, each: Round, trail: bool = True) -> Tween:
        """The centroids glide to the means. An empty cluster's point changes colour on the way."""
        glide = self.centroids.glide(each.centroids, trail)
        if not each.rescues:
            return glide
        return together(glide, self.points.recolour(each.labels, flash=True).lasting(1.2))

    def fast_forward(self, rounds: tuple[Round, ...], trail: bool = True) -> Tween:
        """Whole rounds at an even rate, without half-steps."""
        return _race(self.points, self, rounds, trail)


@animation(1.5, linear)
def _switch(points: Points, board: Board, later: Round, flash: bool) -> Update:
    start, labels = board.cells.positions, later.assigned
    recolour = points.recolour(labels, _crossings(board, start, later), flash)
    recolour.begin()

    def update(progress: float) -> None:
        # A recolouring starts its last wave at 60%, which is when the borders arrive.
        board.cells.jump(between(start, later.before, smootherstep(min(1.0, progress / 0.6))))
        recolour.interpolate(progress)

    return update


def _crossings(board: Board, start: Floats, later: Round) -> Floats:
    """For each drawn point, the moment (0 to 1) at which its new centroid becomes the nearer."""
    rows, old = board.stage.rows, board.points.labels
    new = later.assigned[rows]
    switching = np.flatnonzero((old != new) & (old >= 0))
    points = board.stage.data.points[rows[switching]]
    moments = np.ones(len(rows))
    for moment in np.linspace(1, 0, 19):
        sites = between(start, later.before, smootherstep(moment))
        lead = ((points - sites[old[switching]]) ** 2 - (points - sites[new[switching]]) ** 2).sum(
            1
        )
        moments[switching[lead > 0]] = moment
    return moments


@animation(3.0, linear)
def _race(points: Points, board: Board, rounds: tuple[Round, ...], trail: bool) -> Update:
    reached = 0
    # Badges that chose a side for every round would flit about, so they choose at a few stops.
    stops = np.unique(np.ceil(np.linspace(0, len(rounds), _MOST_STOPS + 1)).astype(int))
    ends = [(rounds[stop - 1].centroids, rounds[stop - 1].before) for stop in stops[1:]]
    arrangements = board.centroids.arrangements(ends, trail)

    def update(progress: float) -> None:
        nonlocal reached
        index = min(int(progress * len(rounds)), len(rounds) - 1)
        if reached <= index:
            points.jump(rounds[index].labels)
            board.cells.jump(rounds[index].before)
        for passed in rounds[reached : index + 1] if trail else ():
            board.centroids.jump(passed.before)
            board.centroids.mark_stop()
        reached = index + 1
        now = rounds[index]
        leg = int(np.searchsorted(stops, index, side="right")) - 1
        share = phase(progress * len(rounds), stops[leg], stops[leg + 1])
        board.centroids.pose(
            between(now.before, now.centroids, progress * len(rounds) - index),
            arrangements[leg].towards(arrangements[leg + 1], share),
        )
        if trail:
            board.centroids.draw_trails()

    return update
