"""`proof`: a round in which a point switches lowers inertia, so the loop must stop."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from kmeans_core.algorithm.distances import costs, nearest
from kmeans_core.algorithm.lloyd import lloyd, same_partition
from kmeans_core.algorithm.matching import order_like
from kmeans_core.algorithm.trace import Round, Trace
from kmeans_core.arrays import Floats, Ints, sample_rows
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import NothingToShow
from kmeans_core.search.request import Request
from kmeans_core.search.survey import Survey, Trial, reaches
from kmeans_core.stories.framed import best_of, framed
from kmeans_core.stories.loop import teaching_run
from kmeans_core.stories.proof.partitions import log_partitions, some_partitions
from kmeans_core.stories.story import FoundRun, Note, Story

_VISIBLE_GAP = 0.025  # of the longest bar
_SEEDS = 40
_SEEDS_WHEN_SAMPLED = 12
_MOST_CONFIRMED = 4
_MOST_ROUNDS_LISTED = 6


@dataclass(frozen=True, eq=False)
class TwoEndings:
    """Two settled runs on one data set, the first with the higher inertia."""

    data: Dataset
    worse: Trace
    better: Trace


@dataclass(frozen=True, eq=False, kw_only=True)
class ProofStory(Story):
    index: int  # of the round that is taken apart, counted from 0
    example: int  # a point that switches in it
    example_distances: tuple[float, float]  # to its old centroid and to its new one
    endings: TwoEndings  # on four other points, if every start tried on this data ends alike

    @property
    def previous(self) -> Round:
        return self.run.rounds[self.index - 1]

    @property
    def round(self) -> Round:
        return self.run.rounds[self.index]

    @property
    def sums(self) -> tuple[float, float, float]:
        """Inertia before the round, after its assignment and after its update."""
        return self.previous.inertia, self.round.inertia_assigned, self.round.inertia

    @property
    def listed(self) -> list[int]:
        """The rounds whose partitions are shown: this one, the last two, and the first few."""
        last = len(self.run.rounds) - 1
        wanted = dict.fromkeys([self.index - 1, self.index, last - 1, last, *range(last)])
        return sorted(list(wanted)[:_MOST_ROUNDS_LISTED])

    @property
    def visited(self) -> int:
        """How many partitions the run had. A settled run's last round repeats the one before."""
        rounds = len(self.run.rounds)
        return rounds - 1 if self.run.converged else rounds

    def stretches(self, most: int) -> list[range]:
        """Every round that had a new partition, in order, each in a range of its own. Of more
        than `most`, those between two listed rounds share a range."""
        alone = range(self.visited) if self.visited <= most else self.listed
        edges = {0, self.visited, *alone, *(index + 1 for index in alone)}
        return [range(*ends) for ends in pairwise(sorted(edges)) if ends[0] < self.visited]

    @property
    def far_below_the_bound(self) -> bool:
        """Whether the run had at most a quarter of all partitions."""
        return bool(np.log10(4 * self.visited) <= log_partitions(self.data.n, self.run.k))

    def unvisited(self, rows: Ints, most: int) -> list[Ints]:
        """Labels for these rows, in partitions that the run never had."""
        known = [each.packed_labels[rows].astype(np.intp) for each in self.run.rounds]
        k = self.run.k
        seen = self.data.view.project(self.data.points[rows])
        sites = np.unique(seen, axis=0)
        if len(sites) < 8 * k:
            return some_partitions(len(rows), k, most, besides=known)
        # Whole patches change group, or small pictures of the partitions would all look alike.
        patches = nearest(seen, sites[sample_rows(len(sites), 2 * k + 4)])
        patchy = (each[patches] for each in some_partitions(2 * k + 4, k, 2 * most))
        fresh = [one for one in patchy if not any(same_partition(each, one) for each in known)]
        return [fresh[i] for i in sample_rows(len(fresh), most)]


def tell(request: Request) -> ProofStory:
    data = request.data
    if request.k == 1:
        raise NothingToShow("With one cluster no point can ever switch. Use `k` 2 or more.")
    survey = Survey(data.points, request.k)
    run, notes = _run_with_a_switch(request, survey)
    index = int(_gaps_of(run).argmax())
    example, distances = _example_point(data, run.rounds[index - 1], run.rounds[index])
    endings = _two_endings(request, survey, run)
    if endings is None and survey.sampled:
        endings = _two_endings(request, Survey(data.points, request.k, whole=True), run)
    if endings is None:
        notes += (
            "Every start tried ends within 1% of the best, so four other points show a trap.",
        )
    return ProofStory(
        data=data,
        runs=(run,) if endings is None else (run, endings.worse, endings.better),
        notes=notes,
        index=index,
        example=example,
        example_distances=distances,
        endings=endings or _rectangle(),
    )


def _gaps(half_steps: Floats) -> Floats:
    """For each round, the smaller of its two falls as a share of the inertia before it."""
    assigned, updated = half_steps[2::2], half_steps[3::2]
    before = half_steps[1:-1:2]
    falls = np.minimum(before - assigned, assigned - updated)
    return np.append(0.0, falls / np.where(before > 0, before, 1))


def _gaps_of(run: Trace) -> Floats:
    """A round that rescues an empty cluster has a third step, and does not count."""
    plain = [each.switched > 0 and not each.rescues for each in run.rounds]
    return np.where(plain, _gaps(run.half_steps), 0.0)


def _run_with_a_switch(request: Request, survey: Survey) -> tuple[Trace, tuple[Note, ...]]:
    data = request.data
    if not request.open:
        run = request.run()
        if _gaps_of(run).max() > 0:
            return request.numbered(run), ()
        if data.start is None or not np.array_equal(run.start, data.to_space(data.start)):
            raise NothingToShow(
                "From this start no round after the first has a plain switch to take apart. "
                "Leave out `start`, `init`, `seed` and `restarts`, and the clip finds one."
            )
    found = []
    if request.earlier:
        found.append(lloyd(data.points, request.earlier[0].start))
    if request.open and not any(_gaps_of(run).max() >= _VISIBLE_GAP for run in found):
        found = [teaching_run(replace(request, earlier=()))[0]]
    if not any(_gaps_of(run).max() >= _VISIBLE_GAP for run in found):
        found.append(_widest_run(survey))
    run = max(found, key=lambda run: _gaps_of(run).max())
    if not _gaps_of(run).max() > 0:
        raise NothingToShow(
            "No start tried makes a point switch clusters after round 1, so there is no round "
            "to take apart. Use a smaller `k` or more rows, or give a poor `start`."
        )
    return request.numbered(run), (FoundRun(run, data),)


def _widest_run(survey: Survey) -> Trace:
    seeds = range(_SEEDS_WHEN_SAMPLED if survey.sampled else min(_SEEDS, survey.seeds))
    trials = [survey.screen("random", seed) for seed in seeds]
    trials.sort(key=lambda trial: -_gaps(lloyd(survey.sample, trial.start).half_steps).max())
    for trial in trials[:_MOST_CONFIRMED]:
        run = survey.confirm(trial)
        if _gaps_of(run).max() > 0:
            break
    return run


def _example_point(data: Dataset, previous: Round, each: Round) -> tuple[int, tuple[float, float]]:
    """The switching point whose spoke shortens most in the picture."""
    rows = np.flatnonzero(previous.labels != each.labels)
    sides = (previous.labels[rows], each.labels[rows])
    points, project = data.points[rows], data.view.project
    old, new = (np.sqrt(costs(project(points), project(each.before), side)) for side in sides)
    # A spoke that ends up under its badge could not be seen.
    plainness = np.minimum(old - new, 2 * new + 1e-3 * (old - new))
    ends = framed(data, each.before)
    pick = best_of(plainness, framed(data, points), ends[sides[1]], ends[sides[0]])
    before, after = (float(np.sqrt(costs(points, each.before, side)[pick])) for side in sides)
    return int(rows[pick]), (before, after)


def _two_endings(request: Request, survey: Survey, run: Trace) -> TwoEndings | None:
    points = request.data.points

    def settled(trial: Trial) -> Trace:
        return lloyd(points, trial.centroids if survey.sampled else trial.start)

    seeds = range(_SEEDS_WHEN_SAMPLED if survey.sampled else min(_SEEDS, survey.seeds))
    worst = max((survey.trial("random", seed) for seed in seeds), key=lambda trial: trial.inertia)
    best = settled(survey.best)
    better = run if run.inertia <= best.inertia * (1 + 1e-9) else best
    kept = [lloyd(points, earlier.start) for earlier in request.earlier[1:2]]

    def falls_short(rival: Trace) -> bool:
        return rival.converged and not reaches(rival.inertia, better.inertia)

    worse = next(filter(falls_short, [run, *kept]), None)
    if worse is None and not reaches(worst.inertia, survey.best.inertia):
        worse = settled(worst)
    if worse is None or not falls_short(worse) or not better.converged:
        return None
    alike = (each.reordered(order_like(each.centroids, run.centroids)) for each in (worse, better))
    return TwoEndings(request.data, *alike)


def _rectangle() -> TwoEndings:
    """The corners of a long rectangle: cut lengthways, they are settled too."""
    corners = np.array([[0.0, 0], [0, 1], [2, 0], [2, 1]])
    data = Dataset(corners, ("x", "y"), show_axes=False)
    return TwoEndings(data, lloyd(corners, corners[[0, 1]]), lloyd(corners, corners[[0, 2]]))
