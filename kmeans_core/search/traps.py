"""Finding two starts on the same data: one reaches the best answer, and one is trapped."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.algorithm.lloyd import lloyd
from kmeans_core.algorithm.matching import order_like
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats
from kmeans_core.errors import NothingToShow
from kmeans_core.numbers import Figures, percent
from kmeans_core.search.request import Request
from kmeans_core.search.survey import TRAPPED, Survey, Trial, crowded, reaches, trapped

_RANDOM_SEEDS = (range(30), range(30, 80), range(80, 180))
_SPREAD_SEEDS = range(20)
_LARGE_ROWS_TIMES_K = 200_000
_CONFIRMATIONS = 4
_WATCHABLE_ROUNDS = (4, 8)


@dataclass(frozen=True, eq=False)
class Trap:
    """Both runs are numbered for the screen, and share numbers where they share clusters."""

    good: Trace
    unlucky: Trace
    unlucky_was_given: bool = False


def find_trap(request: Request) -> Trap:
    """The same request always gives the same pair. A start in the request is the unlucky one."""
    if request.k == 1:
        raise NothingToShow("With one cluster every start ends at the mean. Use `k` 2 or more.")
    given, points = _names_a_start(request), request.data.points
    search = _Search(request, Survey(points, request.k))
    try:
        unlucky = search.given_unlucky() if given else search.unlucky()
    except NothingToShow:
        if not search.sampled:
            raise
        # That there is no trap is a claim about the whole table.
        search = _Search(request, Survey(points, request.k, whole=True))
        unlucky = search.given_unlucky() if given else search.unlucky()
    good = request.numbered(search.good())
    if not (given and request.by_hand) and not _numbered_as_before(request, good, unlucky):
        unlucky = unlucky.reordered(order_like(unlucky.centroids, good.centroids))
    return Trap(good, unlucky, given)


def misplaced(centroids: Floats, best: Floats) -> int:
    """How many of the best answer's centroids are the nearest to none of these."""
    return len(best) - len(np.unique(squared_distances(centroids, best).argmin(1)))


def _numbered_as_before(request: Request, good: Trace, unlucky: Trace) -> bool:
    """Whether both runs were kept and still agree. Pairing afresh could swap two in one group."""
    pairs = list(zip((good, unlucky), request.earlier, strict=False))
    return len(pairs) == 2 and all(
        np.array_equal(run.start, earlier.start)
        and (order_like(run.centroids, earlier.centroids) == np.arange(run.k)).all()
        for run, earlier in pairs
    )


def _names_a_start(request: Request) -> bool:
    """Whether the lecturer chose the start. The one that built-in data brings does not count."""
    data = request.data
    if request.start is not None and data.start is not None:
        return not np.array_equal(request.start, data.to_space(data.start))
    return not request.open


class _Search:
    def __init__(self, request: Request, survey: Survey) -> None:
        self._request = request
        self._data = request.data
        self._survey, self.sampled = survey, survey.sampled
        self._picture = self._data.view.project(self._survey.sample)
        # k-means++ measures every row for every draw, so on much data it draws from the sample.
        self._large = survey.sampled and self._data.n * request.k > _LARGE_ROWS_TIMES_K
        spread = self._survey.trial if self._large else self._survey.screen
        self._trials = [spread("k-means++", seed) for seed in _SPREAD_SEEDS[: survey.seeds // 4]]
        self._batches = iter(_RANDOM_SEEDS)
        self._try_more()

    def given_unlucky(self) -> Trace:
        run, best = self._request.run(), self._survey.best_run.inertia
        if not trapped(run.inertia, best):
            figures = Figures([run.inertia, best])
            raise NothingToShow(
                f"This start is not trapped: it settles at inertia {figures(run.inertia)}, and "
                f"the best found is {figures(min(best, run.inertia))}. A trap is at least "
                f"{percent(TRAPPED - 1)} worse. Give another start, or leave out `start`, "
                "`init`, `seed` and `restarts` to have one searched for."
            )
        return run

    def unlucky(self) -> Trace:
        if kept := self._kept(1, trapped):
            return kept
        while not self._has_a_plain_trap() and self._try_more():
            pass
        if found := self._confirmed(sorted(self._trapped(), key=self._trap_flaws), trapped):
            return found
        raise self._no_trap()

    def good(self) -> Trace:
        if kept := self._kept(0, reaches):
            return kept
        best = self._survey.best
        reaching = [trial for trial in self._trials if reaches(trial.inertia, best.inertia)]
        reaching.sort(key=lambda trial: (trial.inertia > best.inertia * 1.001, *self._flaws(trial)))
        return self._confirmed(reaching, reaches) or self._from_the_best_start()

    def _from_the_best_start(self) -> Trace:
        run, settled = lloyd(self._data.points, self._survey.best.start), self._survey.best_run
        return run if reaches(run.inertia, settled.inertia) else settled

    def _try_more(self) -> bool:
        seeds = [seed for seed in next(self._batches, ()) if seed < self._survey.seeds]
        self._trials += [self._survey.screen("random", seed) for seed in seeds]
        return bool(seeds)

    def _kept(self, which: int, holds: Callable[[float, float], bool]) -> Trace | None:
        earlier = self._request.earlier[which : which + 1]
        if not earlier or earlier[0].start.shape != self._survey.best.start.shape:
            return None
        run = lloyd(self._data.points, earlier[0].start)
        return run if holds(run.inertia, self._survey.best_run.inertia) else None

    def _confirmed(
        self, trials: Iterable[Trial], holds: Callable[[float, float], bool]
    ) -> Trace | None:
        runs = map(self._on_all_rows, list(trials)[:_CONFIRMATIONS])
        best = self._survey.best_run.inertia
        return next((run for run in runs if run.converged and holds(run.inertia, best)), None)

    def _on_all_rows(self, trial: Trial) -> Trace:
        if self._large and trial.init != "random":
            return lloyd(self._data.points, trial.start)
        return self._survey.confirm(trial)

    def _trapped(self) -> list[Trial]:
        best = self._survey.best.inertia
        return [trial for trial in self._trials if trapped(trial.inertia, best)]

    def _has_a_plain_trap(self) -> bool:
        # Where starts are dear, any trap with one centroid out of place will do.
        is_dear = self._survey.sampled or self._request.k > 8
        for misplaced_more, *others, _inertia in map(self._trap_flaws, self._trapped()):
            if not misplaced_more and (is_dear or not any(others)):
                return True
        return False

    def _trap_flaws(self, trial: Trial) -> tuple[float, ...]:
        """One centroid out of place is plainest to see, and one carry is likely to cure it."""
        out_of_place = misplaced(trial.centroids, self._survey.best.centroids)
        return (
            out_of_place - 1 if out_of_place else self._request.k,
            self._crowded(trial.centroids),
            *self._flaws(trial),
            -trial.inertia,
        )

    def _flaws(self, trial: Trial) -> tuple[int, bool, bool]:
        fewest, most = _WATCHABLE_ROUNDS
        unwatchable = max(fewest - trial.rounds, trial.rounds - most, 0)
        return unwatchable, trial.init != "random", self._crowded(trial.start)

    def _crowded(self, centroids: Floats) -> bool:
        return crowded(self._data.view.project(centroids), self._picture)

    def _no_trap(self) -> NothingToShow:
        return NothingToShow(
            f"No trap found: none of the {self._survey.tried} starts tried on {self._data.name} "
            f"with k = {self._request.k} ends {percent(TRAPPED - 1)} or more above the best "
            "inertia. Try other `columns`, a `start` of your own, or the built-in data: customers."
        )
