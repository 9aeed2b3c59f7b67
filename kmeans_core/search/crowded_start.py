"""A real random start that puts several centroids in one group, and never recovers."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm.distances import nearest
from kmeans_core.algorithm.matching import order_like
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats, Ints
from kmeans_core.data.dataset import Dataset
from kmeans_core.search.odds import Odds
from kmeans_core.search.survey import Survey, Trial, crowded, reaches, trapped


@dataclass(frozen=True, eq=False)
class CrowdedStart:
    """Groups are the clusters of the best answer found."""

    run: Trace
    crowd: Ints  # the centroids that both start and end in one group
    shared: int  # that group
    empty: int  # a group in which no centroid starts
    excess: float  # how far above the best inertia it ends, as a share of that


def crowded_start(data: Dataset, survey: Survey, odds: Odds, means: Floats) -> CrowdedStart | None:
    """The clearest among the random trials, if there is one. `means` are those of the groups."""
    if not odds.best:
        return None
    seen_means = data.view.project(means)

    def counts(trial: Trial) -> Ints:
        return np.bincount(nearest(trial.start, means), minlength=len(means))

    def stays_crowded(trial: Trial) -> bool:
        crowd = nearest(trial.start, means) == (shared := counts(trial).argmax())
        return bool(crowd.sum() > 1 and (nearest(trial.centroids[crowd], means) == shared).all())

    def flaws(trial: Trial) -> tuple[bool | int, ...]:
        """The worst first, so that tuples sort by merit."""
        seen = data.view.project(trial.start)
        return (
            bool((nearest(seen, seen_means) != nearest(trial.start, means)).any()),
            not trapped(trial.inertia, odds.best),
            bool((np.clip(seen, *data.bulk) != seen).any()),
            int((counts(trial) == 0).sum()),
            crowded(seen, data.bulk),
        )

    missed = (each for each in odds.trials["random"] if not reaches(each.inertia, odds.best))
    trial = min(filter(stays_crowded, missed), key=flaws, default=None)
    if trial is None:
        return None
    run, shared = survey.confirm(trial), int(counts(trial).argmax())
    run = run.reordered(order_like(run.centroids, means))
    crowd = np.flatnonzero(nearest(run.start, means) == shared)
    empty = int(counts(trial).argmin())
    return CrowdedStart(run, crowd, shared, empty, run.inertia / odds.best - 1)
