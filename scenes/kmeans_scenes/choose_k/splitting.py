"""A board whose cells split as k grows, and merge as it shrinks."""

from dataclasses import replace

from manim import linear

from kmeans_core.arrays import Floats
from kmeans_core.stories.choose_k import ChooseKStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.shape import set_visibility
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.crowding import Arrangement
from kmeans_scenes.parts.motion import phase, together
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.theme import mix


class SplittingBoard(Board):
    """Every centroid is always there: one that is not in use hides under its ancestor."""

    def __init__(self, stage: Stage, story: ChooseKStory) -> None:
        self._story = story
        super().__init__(stage, self._positions(1))
        self.centroids.hide()

    def change(self, old: int, new: int) -> Tween:
        """From the answer for one k to that for another."""
        positions = self._positions(new)
        settled = replace(self._story.runs[new - 1].rounds[-1], before=positions)
        fewer, more = sorted((old, new))
        ancestors = self._story.ancestors(fewer).tolist()

        def tell_apart(progress: float) -> None:
            apart = phase(progress, 0, 0.45) if new > old else 1 - phase(progress, 0.5, 0.95)
            for j in range(fewer, more):
                set_visibility(self.centroids.markers[j], apart)
                self.cells.fills[j].paint(mix(theme().tint(ancestors[j]), theme().tint(j), apart))

        # An assignment's borders arrive after 60% of its time.
        return together(
            self.assignment(settled, flash=False).lasting(1.5),
            self.centroids.glide(positions, trail=False).lasting(0.9),
            Tween(tell_apart, seconds=0.9).eased(linear),
        )

    def names(self, k: int) -> ClusterNames:
        """For the board at rest on the answer for this k."""
        run, arrangement = self._story.runs[k - 1], self.centroids.arrangement
        names = self._story.cluster_names(run)
        if not any(names):
            return ClusterNames(self.stage, self.centroids, names)
        # The hidden centroids would count as rivals for the names of those that cover them.
        in_use = Centroids(self.stage, run.centroids)
        in_use.pose(run.centroids, Arrangement(arrangement.offsets[:k], arrangement.sizes[:k]))
        return ClusterNames(self.stage, in_use, names)

    def _positions(self, k: int) -> Floats:
        return self._story.runs[k - 1].centroids[self._story.ancestors(k)]
