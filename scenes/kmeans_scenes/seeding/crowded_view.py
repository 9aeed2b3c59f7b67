"""The crowded random start that k-means++ is meant to prevent."""

import numpy as np

from kmeans_core.arrays import Bools, Floats, Ints
from kmeans_core.numbers import whole
from kmeans_core.search.crowded_start import CrowdedStart
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.marks import boxes_round
from kmeans_scenes.parts.motion import appear, in_turn, together, vanish
from kmeans_scenes.parts.rounds import Rounds
from kmeans_scenes.parts.run_panel import RunPanel
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.seeding.blank_badges import keep_on_their_points, spread_out
from kmeans_scenes.seeding.group_dots import GroupDots
from kmeans_scenes.seeding.group_outline import GroupOutline
from kmeans_scenes.words import _, ngettext


class CrowdedView:
    """`shared` and `empty` mark the group with too many centroids, and one with none."""

    def __init__(self, stage: Stage, start: CrowdedStart, groups: Ints, panel: Box) -> None:
        self._run, count = start.run, len(start.crowd)
        self.board, self.panel = Board(stage, start.run.start), RunPanel(start.run, panel)
        centroids = self.board.centroids
        self._numbered = keep_on_their_points(centroids, start.run.start)
        self._numbers = [badge.number.paint(opacity=0) for badge in centroids.badges]
        spots = np.array([badge.at for badge in centroids.badges])
        crowd, others = spots[start.crowd], np.delete(spots, start.crowd, axis=0)
        self.shared = _group_mark(stage, groups == start.shared, theme().text, crowd, others)
        self.empty = _group_mark(stage, groups == start.empty, theme().warning, spots[:0], spots)
        outlined = [mark for mark in (self.shared, self.empty) if isinstance(mark, GroupOutline)]
        # Once the loop begins, coloured dots would pass for a cluster, and a line that meant
        # "none" must not come to hold a centroid.
        ends = stage.place(start.run.centroids)
        self.lasting = [
            mark for mark in outlined if mark is self.shared or not mark.surrounds_any(ends)
        ]
        avoid = [*boxes_round(spots), *(outline.line.box for outline in outlined)]
        words = ngettext("{count} centroid", "{count} centroids", count)
        self.shared.labelled(words.format(count=whole(count)), avoid)
        # Note: Labels a group that has no centroid.
        self.empty.labelled(_("none"), [*avoid, self.shared.label.box])

    @property
    def parts(self) -> list[Part]:
        """What is left on screen when the loop has ended."""
        board = self.board
        return [board.cells, board.points, board.centroids, self.panel, *self.lasting]

    def hand_over(self) -> Tween:
        """To the loop, whose centroids have numbers and need the labels' room."""
        for number in self._numbers:
            number.paint(opacity=1)
        going = [mark.label if mark in self.lasting else mark for mark in (self.shared, self.empty)]
        for outline in self.lasting:
            outline.remove(outline.label)
        return together(
            vanish(*going),
            appear(self.panel, self.board.points, *self._numbers),
            spread_out(self.board.centroids, self._numbered),
        )

    def run_the_loop(self) -> Tween:
        rounds, every = Rounds(self._run, self.board, self.panel), range(len(self._run.rounds))
        racing = together(
            self.panel.heading.steps.light(None),
            self.board.fast_forward(self._run.rounds, trail=False).lasting(1.5),
            self.panel.fast_forward(every).lasting(1.5),
        )
        return in_turn(
            rounds.assign(0).lasting(0.7), racing, self.panel.heading.conclude(self._run)
        )


def _group_mark(
    stage: Stage, rows: Bools, colour: str, holding: Floats, without: Floats
) -> GroupOutline | GroupDots:
    """Groups can lie over one another in a flat view, and then no line tells them apart."""
    outline = GroupOutline(stage, rows, colour, holding, without=without)
    return outline if outline.is_faithful else GroupDots(stage, rows, colour, holding, without)
