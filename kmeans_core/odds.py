"""How each way of starting fares over many seeds."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Bools, Floats
from kmeans_core.request import Request
from kmeans_core.search import REACHES, Survey, Trial, reaches
from kmeans_core.trace import Init

SEEDS = 200


@dataclass(frozen=True, eq=False)
class Odds:
    """The runs of seeds 0 to SEEDS - 1, for some ways to start."""

    trials: dict[Init, tuple[Trial, ...]]
    best: float  # the lowest inertia among them
    sample: int | None  # the number of rows that they ran on, unless that is all

    @classmethod
    def of(cls, survey: Survey, *inits: Init) -> "Odds":
        trials = {init: tuple(survey.trial(init, seed) for seed in range(SEEDS)) for init in inits}
        best = min(trial.inertia for pool in trials.values() for trial in pool)
        return cls(trials, best, len(survey.sample) if survey.sampled else None)

    @property
    def near_enough(self) -> float:
        """The highest inertia that counts as reaching the best."""
        return self.best * REACHES

    def inertias(self, init: Init) -> Floats:
        return np.array([trial.inertia for trial in self.trials[init]])

    def reached(self, init: Init) -> Bools:
        return np.array([reaches(trial.inertia, self.best) for trial in self.trials[init]])

    def gain(self, init: Init, over: Init) -> int:
        """1 if `init` reaches the best more often, -1 if less, 0 if luck could explain the gap."""
        share, other = self.reached(init).mean(), self.reached(over).mean()
        error = np.sqrt((share * (1 - share) + other * (1 - other)) / SEEDS)
        return int(np.sign(share - other)) if abs(share - other) > 2 * error else 0


def small_survey(points: Floats, k: int) -> Survey:
    """A survey on few enough rows to try hundreds of starts in a second or two."""
    return Survey(points, k, most_rows=min(1000, 12_000 // k))


def has_only_its_own_start(request: Request) -> bool:
    """Whether the start is one that built-in data brings, which nobody asked for."""
    start, own = request.start, request.data.start
    return start is not None and own is not None and np.array_equal(start, own)
