"""Trying many starts on one data set, to find the best inertia and runs worth showing."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kmeans_core.algorithm.distances import Cloud, inertia
from kmeans_core.algorithm.lloyd import ending, kmeans, lloyd
from kmeans_core.algorithm.seeding import draw_start, start_of
from kmeans_core.algorithm.trace import Init, Trace
from kmeans_core.arrays import Floats, sample_rows

SAMPLE_ROWS = 3000
REACHES = 1.01
TRAPPED = 1.25
_BASELINE: tuple[tuple[Init, int], ...] = (("k-means++", 20), ("random", 10))
_SEED_COUNTS = (200, 100, 50, 30, 20)
_WORK = 36e6  # for all the seeds of one kind of start, in the units of `affordable_seeds`
_ALIKE = 1.1  # the most that a sample's inertia per row may differ from the table's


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
    """Starts are tried on a sample of the rows; `confirm` runs one on all of them.

    A sample only helps to choose among starts. Where it misleads, as by missing the far points
    that decide the answer, or where `whole` asks for it, all rows are used, and fewer `seeds`.
    """

    def __init__(self, points: Floats, k: int, whole: bool = False) -> None:
        self.points, self.k = points, k
        sample = points if whole else points[sample_rows(len(points), SAMPLE_ROWS)]
        if len(sample) < len(points) and len(np.unique(sample, axis=0)) >= k:
            self._begin_on(sample)
            if stands_for(self.best.inertia / len(sample), self.all_rows, self.best.centroids):
                return
        self._begin_on(points)

    def _begin_on(self, sample: Floats) -> None:
        self.sample, self._cloud = sample, Cloud(sample)
        self.seeds = affordable_seeds(sample, self.k)
        self._trials: dict[tuple[Init, int, bool], Trial] = {}
        for init, seeds in _BASELINE:
            for seed in range(min(seeds, self.seeds // 4)):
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
        """A start drawn from the sample and run on it."""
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


def affordable_seeds(points: Floats, k: int) -> int:
    """How many runs of one kind can be spent on these rows: 200, or fewer on a large table."""
    rows, columns = points.shape
    one_run = rows * (10 + k + 1.6 * columns)  # In proportion to the time of a round.
    return next((count for count in _SEED_COUNTS if count * one_run <= _WORK), _SEED_COUNTS[-1])


def stands_for(inertia_per_row: float, table: Cloud, centroids: Floats) -> bool:
    """Whether centroids from a sample cost the whole table about as much for each row."""
    whole = inertia(table.points, centroids, table.nearest(centroids)) / len(table.points)
    return max(whole, inertia_per_row) <= _ALIKE * min(whole, inertia_per_row)


def reaches(inertia: float, best: float) -> bool:
    return inertia <= best * REACHES


def trapped(inertia: float, best: float) -> bool:
    return inertia >= best * TRAPPED and inertia > best


def crowded(centroids: Floats, points: Floats) -> bool:
    """Whether two centroids are so close that one marker would hide the other."""
    gaps = np.linalg.norm(centroids[:, None] - centroids, axis=2)
    np.fill_diagonal(gaps, np.inf)
    return bool(gaps.min() < 0.07 * np.ptp(points, axis=0).max())
