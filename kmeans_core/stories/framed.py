"""Keeping a clip's examples inside its picture, which leaves out far points."""

import numpy as np

from kmeans_core.arrays import Bools, Floats
from kmeans_core.data.dataset import Dataset


def extent(data: Dataset) -> float:
    """The longer side of what the picture frames."""
    return float(np.ptp(data.bulk, axis=0).max())


def framed(data: Dataset, points: Floats) -> Bools:
    """Which of (..., d) points are sure to be drawn where they are, and not pinned to the edge."""
    seen, (low, high) = data.view.project(points), data.bulk
    rounding = 1e-9 * extent(data)
    return np.asarray(((low - rounding <= seen) & (seen <= high + rounding)).all(-1))


def best_of(scores: Floats, *wishes: Bools) -> int:
    """The index of the highest score among those that meet the wishes.

    They are applied in order, and one that would leave nothing is passed over.
    """
    among = np.arange(len(scores))
    for wish in wishes:
        if wish[among].any():
            among = among[wish[among]]
    return int(among[scores[among].argmax()])
