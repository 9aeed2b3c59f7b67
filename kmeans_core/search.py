"""Trying many starts on one data set, to find the best inertia and runs worth showing."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kmeans_core.arrays import Floats, sample_rows
from kmeans_core.distances import Cloud
from kmeans_core.lloyd import ending, kmeans, lloyd
from kmeans_core.seeding import draw_start, start_of
from kmeans_core.trace import Init, Trace

SAMPLE_ROWS = 3000
REACHES = 1.01
TRAPPED = 1.25
_BASELINE: tuple[tuple[Init, int], ...] = (("k-means++", 20), ("random", 10))


@dataclass(frozen=True, eq=False)
class Trial:
    """How a start ended on the survey's sample."""

    init: Init
    seed: int
    start: Floats
    centroids: Floats
    inertia: float
    rounds: int


class Survey:
    """Starts are tried on a sample of the rows; `confirm` runs one on all of them."""

    def __init__(self, points: Floats, k: int, most_rows: int = SAMPLE_ROWS) -> None:
        self.points, self.k = points, k
        rows = sample_rows(len(points), most_rows)
        sample = points[rows]
        if len(rows) < len(points) and len(np.unique(sample, axis=0)) < k:
            # The sample missed rare values, without which there are no k clusters.
            sample = np.vstack([sample, np.unique(points, axis=0)[:k]])
        self.sample, self._cloud = sample, Cloud(sample)
        self._trials: dict[tuple[Init, int, bool], Trial] = {}
        for init, seeds in _BASELINE:
            for seed in range(seeds):
                self.trial(init, seed)

    @property
    def sampled(self) -> bool:
        return len(self.sample) < len(self.points)

    @property
    def tried(self) -> int:
        return len(self._trials)

    @property
    def best(self) -> Trial:
        """The lowest of all trials so far."""
        return min(self._trials.values(), key=lambda trial: trial.inertia)

    @cached_property
    def best_run(self) -> Trace:
        """The best trial's answer, settled on all rows. Ask once the trials are made."""
        return lloyd(self.points, self.best.centroids)

    @cached_property
    def all_rows(self) -> Cloud:
        return Cloud(self.points) if self.sampled else self._cloud

    def trial(self, init: Init, seed: int) -> Trial:
        """A start drawn from the sample and run on it: for rates."""
        return self._try(init, seed, from_all_rows=False)

    def screen(self, init: Init, seed: int) -> Trial:
        """The start that these options draw from all rows, run on the sample: for `confirm`."""
        return self._try(init, seed, from_all_rows=self.sampled)

    def confirm(self, screened: Trial) -> Trace:
        return kmeans(self.points, self.k, screened.init, screened.seed)

    def _try(self, init: Init, seed: int, from_all_rows: bool) -> Trial:
        key = (init, seed, from_all_rows)
        if key not in self._trials:
            source = self.all_rows if from_all_rows else self._cloud
            draws = draw_start(source, self.k, init, np.random.RandomState(seed))
            start = start_of(source.points, draws)
            self._trials[key] = Trial(init, seed, start, *ending(self._cloud, start))
        return self._trials[key]


def reaches(inertia: float, best: float) -> bool:
    return inertia <= best * REACHES


def trapped(inertia: float, best: float) -> bool:
    return inertia >= best * TRAPPED and inertia > best


def crowded(centroids: Floats, points: Floats) -> bool:
    """Whether two centroids are so close that one marker would hide the other."""
    gaps = np.linalg.norm(centroids[:, None] - centroids, axis=2)
    np.fill_diagonal(gaps, np.inf)
    return bool(gaps.min() < 0.07 * np.ptp(points, axis=0).max())
