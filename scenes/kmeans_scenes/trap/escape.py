"""The moves of `trap` in which centroids are carried or nudged by hand."""

from collections.abc import Callable

import numpy as np

from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats
from kmeans_core.numbers import Figures
from kmeans_core.stories.trap.carry import Carry
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.crowding import MARK, Arrangement, pinned
from kmeans_scenes.parts.motion import animation, appear, between, dim, in_turn, together, vanish
from kmeans_scenes.trap.hill import Hill
from kmeans_scenes.trap.lane import Lane, play_rounds
from kmeans_scenes.words import N_, _

UNLUCKY = N_("Unlucky start")
_SHORTEST_ARROW = 24  # pixels; any less is a head without a shaft


def nudging(lane: Lane, run: Trace) -> Tween:
    """From where the lane's own run settled to the start of this one."""
    first = run.rounds[0]
    return in_turn(
        lane.board.centroids.glide(run.start, trail=False),
        together(
            lane.board.assignment(first, flash=False).lasting(0.8),
            lane.inertia.value.change(lane.figures(first.inertia_assigned)),
        ),
    )


def replaying(lane: Lane, run: Trace, plot: Callable[[float], None] = lambda _steps: None) -> Tween:
    """The loop from where a hand has left the centroids."""
    rounds = play_rounds(lane, run, len(run.rounds), plot, assigned=True)
    return rounds.lasting(min(rounds.run_time, 3.6))


def restoring(lane: Lane, ending: Arrangement) -> Tween:
    """Back to the lane's own run, as it ended."""
    run = lane.run
    return together(
        _gliding(lane.board.centroids, run.centroids, ending),
        lane.board.cells.slide(run.centroids),
        lane.board.points.recolour(run.labels),
        lane.inertia.value.change(lane.figures(run.inertia)),
        lane.status.change(lane.settled),
    )


@animation(1.0)
def _gliding(centroids: Centroids, positions: Floats, ending: Arrangement) -> Update:
    start, first = centroids.positions, centroids.arrangement

    def update(progress: float) -> None:
        centroids.pose(between(start, positions, progress), first.towards(ending, progress))

    return update


class Escape:
    """A chart of the inertia takes the good run's place until `undo`."""

    def __init__(self, carry: Carry, good: Lane, unlucky: Lane) -> None:
        self.carry, self._good, self._lane = carry, good, unlucky
        self.hill = Hill(good.room, carry, good.run.inertia, unlucky.figures)
        self._cluster = carry.route.cluster
        self._goal = unlucky.stage.place(carry.run.start)[self._cluster]
        self._arrow = Shape(stroke=theme().text, width=4, halo=2)
        self._grip = Shape(stroke=theme().warning, width=5, halo=2, layer=Layer.CENTROIDS)
        self._figures = unlucky.figures
        if self._figures(carry.profile.max()) == self._figures(unlucky.run.inertia):
            self._figures = Figures([carry.profile[0], carry.profile.max()])

    def take_hold(self) -> Tween:
        lane = self._lane
        return together(
            Tween(lambda _progress: self._point_the_way(), seconds=0.01),
            appear(self._grip, self._arrow),
            lane.board.centroids.pulse([self._cluster]),
            # Note: Of a centroid that we drag across the picture.
            lane.status.change(_("carried by hand"), theme().warning),
        )

    def show_the_chart(self) -> Tween:
        return in_turn(together(self._fade_good_run(0), vanish(self._lane.bar)), appear(self.hill))

    def climb(self) -> Tween:
        return self._carrying(0, self.carry.summit).lasting(2.6)

    def cross(self) -> Tween:
        rest = self._carrying(self.carry.summit, 1).lasting(0.5 + 1.0 * (1 - self.carry.summit))
        let_go = together(
            vanish(self._grip, self._arrow).lasting(0.3),
            self._lane.title.change(_("After the carry")),
            self._lane.status.change("", theme().secondary),
        )
        return in_turn(rest, let_go)

    def descend(self) -> Tween:
        rounds = replaying(self._lane, self.carry.run, self.hill.looped)
        # Note: Of a run that has converged.
        return in_turn(rounds, self._lane.status.change(_("settled")))

    def undo(self, ending: Arrangement) -> Tween:
        """Back to the two runs as they ended."""
        lane = self._lane
        return together(
            in_turn(vanish(self.hill), together(self._fade_good_run(1), appear(lane.bar))),
            restoring(lane, ending),
            lane.title.change(_(UNLUCKY)),
        )

    def _fade_good_run(self, visibility: float) -> Tween:
        good = self._good
        parts = (good, good.inertia, good.bar, *good.board.parts)
        return together(*(dim(part, visibility) for part in parts))

    def _carrying(self, first: float, last: float) -> Tween:
        route, lane = self.carry.route, self._lane
        board = lane.board
        board.centroids.head_for(route.centroids(last))

        def update(progress: float) -> None:
            share = float(between(first, last, progress))
            board.centroids.jump(route.centroids(share))
            board.cells.jump(route.centroids(share))
            labels = route.labels(share)
            if (labels[lane.stage.rows] != board.points.labels).any():
                board.points.jump(labels)
            lane.inertia.value.set_text(self._figures(route.inertia(share)))
            self.hill.carried(share)
            self._point_the_way()

        return Tween(update)

    def _point_the_way(self) -> None:
        stage, centroids = self._lane.stage, self._lane.board.centroids
        marker = centroids.markers[self._cluster]
        # The hand holds the centroid itself, which is a cross while its badge stands aside.
        # A far one has no cross, so there the hand holds the badge.
        badge, farness = marker.badge, pinned(stage.box, centroids.pixels)[1][self._cluster]
        at = between(marker.spot, badge.at, farness)
        reach = 11 + max(MARK, badge.radius - float(np.hypot(*(badge.at - at))) / 2)
        self._grip.set_outline(outlines.circles(at, reach))
        tip = stage.reach(at, self._goal)
        way = tip - at
        tail = at + way * min(1.0, (reach + 8) / (np.hypot(*way) or 1))
        has_room = np.hypot(*(tip - tail)) >= _SHORTEST_ARROW
        self._arrow.set_outline(outlines.arrow(tail, tip) if has_room else outlines.NOTHING)
