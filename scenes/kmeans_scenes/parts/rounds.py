"""A board and its panel, played in step."""

import numpy as np

from kmeans_core.algorithm.trace import Trace
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.motion import in_turn, staggered, together, vanish
from kmeans_scenes.parts.run_panel import ASSIGN, UPDATE, RunPanel
from kmeans_scenes.parts.spokes import Spokes


class Rounds:
    """Each method gives one animation for the round with that index, counted from 0."""

    def __init__(self, run: Trace, board: Board, panel: RunPanel) -> None:
        self.run, self.board, self.panel = run, board, panel

    def assign(self, index: int) -> Tween:
        each = self.run.rounds[index]
        move = self.board.assignment(each) if index else self.board.first_assignment(each)
        outcome = staggered(move, self.panel.assigned(index), lag=0.7 * move.run_time)
        return staggered(self.panel.heading.announce(index, ASSIGN), outcome, lag=0.15)

    def update(self, index: int) -> Tween:
        """Without spokes, for rounds that go by quickly."""
        move = together(self.board.update(self.run.rounds[index]), self.panel.updating(index))
        return staggered(self.panel.heading.announce(index, UPDATE), move, lag=0.15)

    def update_with_spokes(self, index: int) -> Tween:
        """The spokes stay until `clear_spokes`."""
        each = self.run.rounds[index]
        self._spokes = spokes = Spokes(self.board.stage, each.labels, each.before)
        return in_turn(
            together(self.panel.heading.announce(index, UPDATE), spokes.grow()),
            together(
                self.board.update(each), spokes.follow(each.centroids), self.panel.updating(index)
            ),
        )

    def clear_spokes(self) -> Tween:
        return vanish(self._spokes).lasting(0.3)

    def speeding_up(self, indices: range, seconds: float) -> Tween:
        """Whole rounds, each quicker than the last, in at most this long."""
        shares = 0.82 ** np.arange(len(indices))
        lengths = shares * min(2.6, seconds / (shares.sum() or 1))
        rounds = (in_turn(self.assign(index), self.update(index)) for index in indices)
        return in_turn(*map(Tween.lasting, rounds, lengths.tolist()))

    def fast_forward(self, indices: range) -> Tween:
        rounds = self.run.rounds[indices.start : indices.stop]
        return together(
            self.panel.heading.steps.light(None),
            self.board.fast_forward(rounds),
            self.panel.fast_forward(indices),
        )

    def settle(self) -> Tween:
        """The last round: nobody switches, so the centroids stay where they are."""
        return in_turn(self.assign(len(self.run.rounds) - 1), self.stay())

    def stay(self) -> Tween:
        """The second half of `settle`."""
        last = len(self.run.rounds) - 1
        return in_turn(
            together(self.update(last).lasting(0.7), self.board.centroids.pulse()),
            self.panel.heading.conclude(self.run),
        )
