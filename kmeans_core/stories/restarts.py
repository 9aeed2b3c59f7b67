"""`restarts`: what more starts, and better ones, buy and cost."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm.distances import Cloud
from kmeans_core.algorithm.matching import order_like, truth_match
from kmeans_core.algorithm.trace import Init, Trace
from kmeans_core.arrays import Bools, Floats, Ints
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import NothingToShow
from kmeans_core.search.odds import Odds, has_only_its_own_start
from kmeans_core.search.request import Request
from kmeans_core.search.survey import Survey, reaches
from kmeans_core.stories.story import FoundRun, Note, Story

_PLANS: tuple[tuple[Init, int], ...] = (
    ("random", 1),
    ("random", 10),
    ("k-means++", 1),
    ("k-means++", 5),
)


@dataclass(frozen=True, eq=False)
class Strategy:
    """Trials that each keep the lowest of some single runs. Arrays have one entry per trial."""

    init: Init
    picks: Ints  # (trials, starts) the seeds of each trial's runs
    kept: Ints  # the seed of the run that it keeps
    inertias: Floats
    reached: Bools
    rounds: float  # for a whole trial, on average
    match: float | None  # with the true groups, on average

    @property
    def starts(self) -> int:
        return int(self.picks.shape[1])

    @property
    def share(self) -> float:
        return float(self.reached.mean())


@dataclass(frozen=True, eq=False, kw_only=True)
class RestartsStory(Story):
    """`runs` are two random starts; `seeds` are their trials."""

    strategies: tuple[Strategy, ...]  # one random, best of 10, one k-means++, best of 5
    seeds: tuple[int, ...]
    odds: Odds

    @property
    def second_is_lower(self) -> bool:
        return not reaches(self.runs[0].inertia, self.runs[1].inertia)

    @property
    def surest(self) -> list[int]:
        """The strategies that reach the best most often, the fewest rounds first."""
        most = max(each.share for each in self.strategies)
        tied = (i for i, each in enumerate(self.strategies) if each.share == most)
        return sorted(tied, key=lambda i: self.strategies[i].rounds)


def tell(request: Request) -> RestartsStory:
    data = request.data
    survey = Survey(data.points, request.k, whole=True)
    odds = Odds.of(survey, "random", "k-means++")
    if all(odds.reached(init).all() for init in odds.trials):
        raise NothingToShow(
            f"All {2 * odds.seeds} starts tried end within 1% of the same inertia, so there is no "
            "gain to show. Try another `k`, other `columns`, or the built-in customers."
        )
    matches = {init: _matches(data, odds, init) for init in odds.trials}
    seeds, runs = zip(*_examples(request, survey, odds), strict=True)
    notes: list[Note] = [
        FoundRun(run, data, f"To get run {i} again") for i, run in enumerate(runs, 1)
    ]
    if not request.open and not has_only_its_own_start(request):
        notes.append(
            "This clip picks its starts: it ignores `init`, `seed`, `start` and `restarts`."
        )
    lower = request.numbered(runs[1])
    return RestartsStory(
        data=data,
        runs=(runs[0].reordered(order_like(runs[0].centroids, lower.centroids)), lower),
        notes=tuple(notes),
        strategies=tuple(_strategy(odds, init, starts, matches[init]) for init, starts in _PLANS),
        seeds=seeds,
        odds=odds,
    )


def _strategy(odds: Odds, init: Init, starts: int, matches: Floats | None) -> Strategy:
    """A trial of several starts is a random handful of the single runs, so none is run anew."""
    picks = np.arange(odds.seeds)[:, None]
    if starts > 1:
        picks = np.random.RandomState(0).rand(odds.seeds, odds.seeds).argsort(1)[:, :starts]
    inertias = odds.inertias(init)
    kept = picks[np.arange(odds.seeds), inertias[picks].argmin(1)]
    rounds = np.array([trial.rounds for trial in odds.trials[init]])
    return Strategy(
        init=init,
        picks=picks,
        kept=kept,
        inertias=inertias[kept],
        reached=odds.reached(init)[kept],
        rounds=starts * float(rounds.mean()),
        match=None if matches is None else float(matches[kept].mean()),
    )


def _matches(data: Dataset, odds: Odds, init: Init) -> Floats | None:
    """(seeds,) how well each run's clusters match the true groups."""
    if data.truth is None:
        return None
    cloud, truth = Cloud(data.points), data.truth
    return np.array([truth_match(cloud.nearest(t.centroids), truth) for t in odds.trials[init]])


def _examples(request: Request, survey: Survey, odds: Odds) -> list[tuple[int, Trace]]:
    """A typical random start that misses the best, and one that ends as low as any."""
    inertias, reached = odds.inertias("random"), odds.reached("random")
    missed = np.flatnonzero(~reached) if not reached.all() else np.arange(odds.seeds)
    typical = missed[
        np.argsort(np.abs(inertias[missed] - np.median(inertias[missed])), kind="stable")
    ]
    lowest = np.flatnonzero(reached) if reached.any() else np.argsort(inertias)
    earlier = [each.seed for each in request.earlier] + [None, None]
    examples: list[tuple[int, Trace]] = []
    for fitting, before in zip((typical, lowest), earlier, strict=False):
        seeds = [seed for seed in fitting.tolist() if seed not in dict(examples)]
        seeds = [before] if before in seeds else seeds or [int(typical[-1])]
        examples.append((seeds[0], survey.confirm(odds.trials["random"][seeds[0]])))
    return examples
