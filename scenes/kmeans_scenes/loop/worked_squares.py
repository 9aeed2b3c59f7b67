"""The squares of a worked example, and where their areas can be written."""

import numpy as np

from kmeans_core.arrays import Bools, Floats, Ints
from kmeans_scenes.parts.squares import Squares
from kmeans_scenes.parts.stage import Stage

_SHARES = np.linspace(0.05, 0.95, 13)
_GRID = np.stack(np.meshgrid(_SHARES, _SHARES), axis=-1).reshape(-1, 2)


class WorkedSquares(Squares):
    """A square for every point, on that side of its spoke where it covers least of the others."""

    def __init__(self, stage: Stage, labels: Ints, positions: Floats) -> None:
        # In a PCA view a square would not have the area that it stands for, so only spokes show.
        super().__init__(stage, stage.pixels, labels, positions, solid=stage.data.view.exact)
        if stage.data.dimensions == 2:
            self._sides = self._sides * _best_turns(stage, self.corners)[:, None]
            self.jump(positions)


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


def _best_turns(stage: Stage, corners: Floats) -> Ints:
    """For each square 1, or -1 if it should flip over its spoke. There are at most 2¹² ways."""
    count = len(corners)
    flipped = corners.copy()
    flipped[:, 2:] = 2 * corners[:, [1, 0]] - corners[:, 2:]
    both = np.concatenate([corners, flipped])
    spots = np.array([spots_in(square) for square in both])
    areas = ((both[:, 1] - both[:, 0]) ** 2).sum(1)
    inside = np.array([depth_in(square, spots.reshape(-1, 2)) > 0 for square in both])
    covered = inside.reshape(2 * count, 2 * count, -1).mean(2) * areas
    # What the stage's edge cuts off is lost altogether, so it counts for more.
    np.fill_diagonal(covered, 6 * (stage.box.clamp(spots) != spots).any(2).mean(1) * areas)
    flips: Bools = (np.arange(2**count)[:, None] >> np.arange(count)) % 2 == 1
    ways = np.hstack([~flips, flips]).astype(float)
    costs = ((ways @ covered) * ways).sum(1)
    return np.where(flips[costs.round().argmin()], -1, 1)
