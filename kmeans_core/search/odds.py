"""How each way of starting fares over many seeds, on all rows."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm.trace import Init
from kmeans_core.arrays import Bools, Floats
from kmeans_core.search.request import Request
from kmeans_core.search.survey import Survey, Trial, reaches


@dataclass(frozen=True, eq=False)
class Odds:
    """The runs of seeds 0, 1, 2 and so on, for some ways to start."""

    trials: dict[Init, tuple[Trial, ...]]
    best: float  # the lowest inertia among them

    @classmethod
    def of(cls, survey: Survey, *inits: Init) -> "Odds":
        """Rates on a sample can be far from the table's, so the survey must have all rows."""
        assert not survey.sampled
        seeds = range(survey.seeds)
        trials = {init: tuple(survey.trial(init, seed) for seed in seeds) for init in inits}
        return cls(trials, min(trial.inertia for pool in trials.values() for trial in pool))

    @property
    def seeds(self) -> int:
        """How many each way to start was given."""
        return len(self.trials["random"])

    def inertias(self, init: Init) -> Floats:
        return np.array([trial.inertia for trial in self.trials[init]])

    def reached(self, init: Init) -> Bools:
        return np.array([reaches(trial.inertia, self.best) for trial in self.trials[init]])

    def gain(self, init: Init, over: Init) -> int:
        """1 if `init` reaches the best more often, -1 if less, 0 if luck could explain the gap."""
        share, other = self.reached(init).mean(), self.reached(over).mean()
        pooled = (share + other) / 2
        error = np.sqrt(2 * pooled * (1 - pooled) / self.seeds)
        return int(np.sign(share - other)) if abs(share - other) > 2 * error else 0


def has_only_its_own_start(request: Request) -> bool:
    """Whether the start is one that built-in data brings, which nobody asked for."""
    start, own = request.start, request.data.start
    return start is not None and own is not None and np.array_equal(start, own)
