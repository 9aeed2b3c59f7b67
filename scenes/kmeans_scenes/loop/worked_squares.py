"""The squares of a worked example, which must never hide each other."""

import numpy as np

from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats, Ints
from kmeans_core.data.dataset import Dataset
from kmeans_scenes.parts.squares import Squares
from kmeans_scenes.parts.stage import Stage

_MOST_NESTED = 3
_SHARES = np.linspace(0.05, 0.95, 13)
_GRID = np.stack(np.meshgrid(_SHARES, _SHARES), axis=-1).reshape(-1, 2)


class OneSquare(Squares):
    """One point's square, on that side of its spoke where it is most in view and covers least.

    Its `flaws` are 0 if all of it is in view and it covers no other point or spoke.
    """

    def __init__(self, stage: Stage, row: int, labels: Ints, positions: Floats) -> None:
        super().__init__(stage, stage.pixels[[row]], labels[[row]], positions)
        middles = (stage.pixels + stage.place(positions)[labels]) / 2
        spokes = stage.pixels if stage.flat else np.vstack([stage.pixels, middles])
        costs = []
        for _side in range(2):
            self._sides = -self._sides
            self.jump(positions)
            spots = spots_in(self.corners[0])
            lost = (stage.box.clamp(spots) != spots).any(1).mean()
            costs.append(round(10 * lost) + (depth_in(self.corners[0], spokes) > 1).sum())
        self.flaws = float(min(costs))
        if costs[0] < costs[1]:
            self._sides = -self._sides
            self.jump(positions)


def squares_nest(data: Dataset, run: Trace) -> bool:
    """Whether all squares can show at once: on a number line, with a few inside each other."""
    if data.dimensions > 1:
        return False
    for each in run.rounds:
        for centroids, labels in ((each.before, each.assigned), (each.centroids, each.labels)):
            sides = np.sign(data.points - centroids[labels])[:, 0]
            if any(
                np.bincount(labels[sides == side], minlength=1).max() > _MOST_NESTED
                for side in (-1, 1)
            ):
                return False
    return True


def spots_in(corners: Floats) -> Floats:
    """A grid of pixels inside a square with these (4, 2) corners."""
    return np.asarray(corners[0] + _GRID @ (corners[[1, 3]] - corners[0]))


def depth_in(corners: Floats, pixels: Floats) -> Floats:
    """How far pixels are from the nearest side of a square: positive inside it."""
    sides = corners[[1, 3]] - corners[0]
    length = float(np.hypot(*sides[0]))
    if not length:
        return np.full(len(pixels), -np.inf)
    along = (pixels - corners[0]) @ sides.T / length
    return np.asarray(np.minimum(along, length - along).min(1))
