"""The centroids, whose badges stand aside only while there are points to uncover."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.arrays import Floats
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.crowding import Arrangement, pinned
from kmeans_scenes.parts.motion import animation
from kmeans_scenes.parts.stage import Stage

_ROOMY = 72  # pixels between centroids, so that a border shows between their badges


class Sites(Centroids):
    """The first `k` are the run's. One more is imagined, and never shows among the points."""

    def __init__(self, stage: Stage, positions: Floats, k: int) -> None:
        super().__init__(stage, positions)
        self._apart = self.arrangement
        if len(positions) > k:
            real = Centroids(stage, positions[:k]).arrangement
            self.pose(
                positions, Arrangement(np.vstack([real.offsets, (0, 0)]), np.append(real.sizes, 1))
            )
        self._among_points = self.arrangement

    @animation(0.7)
    def come_home(self, shown: Sequence[int], named: int | None = None) -> Update:
        """Put the badges that are `shown` on their centroids, if they have room there. The one
        that a caption has `named` shows its number even where the others cannot."""
        homes = pinned(self._stage.box, self.pixels[list(shown)])[0]
        gaps = squared_distances(homes, homes)[np.triu_indices(len(homes), 1)]
        if gaps.min() < _ROOMY**2:
            sizes = self._apart.sizes.copy()
            if named is not None:
                sizes[named] = 1
            return self._towards(Arrangement(self._apart.offsets, sizes))
        return self._towards(Arrangement(np.zeros_like(self.pixels), np.ones(len(self.pixels))))

    @animation(0.8)
    def make_way(self) -> Update:
        """For the points, which are coming back."""
        return self._towards(self._among_points)

    def _towards(self, end: Arrangement) -> Update:
        start = self.arrangement
        return lambda progress: self.pose(self.positions, start.towards(end, progress))
