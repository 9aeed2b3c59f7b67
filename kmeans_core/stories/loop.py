"""`loop`: one run, from its start to the round in which nobody switches."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm.chance import beats_chance, finds_the_groups
from kmeans_core.algorithm.distances import costs, squared_distances
from kmeans_core.algorithm.lloyd import lloyd
from kmeans_core.algorithm.matching import overlap, truth_match
from kmeans_core.algorithm.trace import Init, Trace
from kmeans_core.arrays import Bools, Floats, Ints, sample_rows
from kmeans_core.data.dataset import Dataset
from kmeans_core.search.request import Request
from kmeans_core.search.survey import Survey, Trial, crowded, reaches
from kmeans_core.stories.story import FoundRun, Note, Story

WORKED_ROWS = 12  # Up to this many points are worked by hand.
# The kinds of start that the search tries, in order, each with its most seeds.
_SEEDS: tuple[tuple[Init, int], ...] = (("random", 100), ("k-means++", 40))
_SEEDS_WHEN_SAMPLED = 15
_MOSTLY, _NEARLY_ALL = 2 / 3, 0.9
_PLAINLY_SPLIT = 0.15  # the share of a cluster that is apart from the rest of it


@dataclass(frozen=True)
class Mix:
    """A cluster that holds rows of several known groups."""

    cluster: int
    groups: tuple[int, ...]  # the one with the most rows in it first
    counts: tuple[int, ...]

    @property
    def is_of_two(self) -> bool:
        """Whether it is fair to name two groups and leave out the rest."""
        first, second, *rest = self.counts
        return first + second >= _NEARLY_ALL * sum(self.counts) and second > 2 * sum(rest)

    @property
    def is_mostly_one(self) -> bool:
        return self.counts[0] >= _MOSTLY * sum(self.counts)


@dataclass(frozen=True, eq=False, kw_only=True)
class LoopStory(Story):
    example: int  # the point that measures its distances first
    example_distances: Floats  # (k,) to the starting centroids
    match: float | None  # the share of points in their true group, if the data has true groups
    beats_chance: bool  # whether that match is better than chance
    finds_the_groups: bool  # whether it is clearly better
    crosstab: Ints  # (groups, k) the rows of each true group in each cluster; (0, k) without any
    mix: Mix | None  # the cluster with the most rows that are not of its main group

    @property
    def worked(self) -> bool:
        """Whether there are few enough points to work the run by hand."""
        return self.data.n <= WORKED_ROWS

    @property
    def true_groups(self) -> int:
        """How many the data has, or 0 if they are not known."""
        return 0 if self.data.truth is None else int(self.data.truth.max()) + 1

    @property
    def compares_groups(self) -> bool:
        """Whether there are named groups, and clusters, enough for a table of both."""
        return len(self.data.group_names) > 1 and self.run.k > 1

    @property
    def split_at_first(self) -> Bools:
        """(n,) the final cluster that the first assignment cuts up most. No row if none is cut."""
        labels = self.run.labels
        counts = overlap(labels, self.run.rounds[0].assigned)
        strays = counts.sum(1) - counts.max(1)
        strays[strays < _PLAINLY_SPLIT * counts.sum(1)] = 0
        return np.asarray((labels == strays.argmax()) & strays.any())

    @property
    def first_mover(self) -> tuple[int, float]:
        """The centroid whose first update lowers the inertia most, and its share of the fall."""
        first, points = self.run.rounds[0], self.data.points
        falls = costs(points, first.before, first.assigned)
        falls = falls - costs(points, first.centroids, first.labels)
        gains = np.maximum(np.bincount(first.labels, falls, self.run.k), 0)
        return int(gains.argmax()), float(gains.max() / (gains.sum() or 1))

    @property
    def traveller(self) -> int:
        """The centroid that goes furthest in the picture once the first big moves are over."""
        rounds = self.run.rounds[1:] if len(self.run.rounds) > 3 else self.run.rounds
        stops = self.data.view.project(np.array([each.centroids for each in rounds]))
        return int(np.linalg.norm(np.diff(stops, axis=0), axis=2).sum(0).argmax())

    def table(self, centroids: Floats) -> Floats:
        """(n, k) the squared distances that a student would work out."""
        return _without_rounding_error(squared_distances(self.data.points, centroids), self.data)


def tell(request: Request) -> LoopStory:
    data = request.data
    run, notes = teaching_run(request)
    example = _example_point(data, run)
    squares = squared_distances(data.points[[example]], run.start)[0]
    crosstab = np.zeros((0, run.k), int) if data.truth is None else overlap(data.truth, run.labels)
    return LoopStory(
        data=data,
        runs=(run,),
        notes=notes,
        example=example,
        example_distances=np.sqrt(_without_rounding_error(squares, data)),
        match=None if data.truth is None else truth_match(run.labels, data.truth),
        beats_chance=data.truth is not None and beats_chance(run.labels, data.truth),
        finds_the_groups=data.truth is not None and finds_the_groups(run.labels, data.truth),
        crosstab=crosstab,
        mix=_worst_mix(crosstab),
    )


def teaching_run(request: Request) -> tuple[Trace, tuple[Note, ...]]:
    """The run asked for, or else one that reaches the best in a watchable number of rounds.

    It comes numbered for the screen, with a note on how to get it again if it was searched for.
    """
    if not request.open:
        return request.numbered(request.run()), ()
    data = request.data
    survey = Survey(data.points, request.k)
    run = _kept_run(request, survey) or _found_run(data, survey)
    if survey.sampled and not reaches(run.inertia, survey.best_run.inertia):
        # Among tied values, a start that does well on a sample can be trapped on all rows.
        run = _found_run(data, Survey(data.points, request.k, whole=True))
    return request.numbered(run), (FoundRun(run, data),)


def _worst_mix(crosstab: Ints) -> Mix | None:
    strays = crosstab.sum(0) - crosstab.max(0, initial=0)
    if not strays.any():
        return None
    cluster = int(strays.argmax())
    counts = crosstab[:, cluster]
    groups = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    return Mix(cluster, tuple(groups.tolist()), tuple(counts[groups].tolist()))


def _without_rounding_error(squares: Floats, data: Dataset) -> Floats:
    """A point on its centroid is 0 away, though standardising leaves it 10⁻¹⁶ off."""
    return np.where(squares < (1e-12 * np.ptp(data.corners, axis=0).max()) ** 2, 0.0, squares)


def _kept_run(request: Request, survey: Survey) -> Trace | None:
    """The run from an earlier render's start, if it is still worth showing on this data."""
    if not request.earlier:
        return None
    run = lloyd(request.data.points, request.earlier[0].start)
    return run if len(run.rounds) > 2 and reaches(run.inertia, survey.best_run.inertia) else None


def _found_run(data: Dataset, survey: Survey) -> Trace:
    """The first seed whose run has no flaws, or else the one whose flaws matter least."""
    fewest, most = (3, 3) if data.n <= WORKED_ROWS else (5, 8)
    picture = data.view.project(survey.sample)

    def flaws(trial: Trial) -> tuple[bool, int, bool]:
        """Worst first: it misses the best, has too few or too many rounds, or starts crowded."""
        return (
            not reaches(trial.inertia, survey.best.inertia),
            max(fewest - trial.rounds, trial.rounds - most, 0),
            crowded(data.view.project(trial.start), picture),
        )

    trials: list[Trial] = []
    for init, seeds in _SEEDS:
        for seed in range(_SEEDS_WHEN_SAMPLED if survey.sampled else min(seeds, survey.seeds // 2)):
            trials.append(survey.screen(init, seed))
            if not any(flaws(trials[-1])):
                return survey.confirm(trials[-1])
        misses_the_best, rounds_off, _ = flaws(min(trials, key=flaws))
        if not misses_the_best and not rounds_off:
            break  # A crowded start is no reason to try another kind.
    return survey.confirm(min(trials, key=flaws))


def _example_point(data: Dataset, run: Trace) -> int:
    """A point among the others and clear of every centroid, whose nearest is plain to see."""
    rows = sample_rows(data.n, 1000)
    low, high = data.bulk if data.n <= WORKED_ROWS or data.is_built_in else data.middle
    framed = ((low <= data.seen[rows]) & (data.seen[rows] <= high)).all(1)
    if framed.any():
        rows = rows[framed]
    project = data.view.project
    across, up = np.moveaxis(project(run.start) - project(data.points[rows])[:, None], 2, 0)
    seen = np.hypot(across, up)
    agrees = seen.argmin(1) == run.rounds[0].assigned[rows]
    ranked = np.sort(seen, axis=1)
    lead = ranked[:, 1] - ranked[:, 0] if run.k > 1 else ranked[:, 0]
    clarity = np.minimum(ranked[:, 0], 2 * lead)
    if not data.view.exact and run.k > 1:
        # The shortest bar should stand out too.
        true = np.sort(np.sqrt(squared_distances(data.points[rows], run.start)), axis=1)
        clarity = np.minimum(clarity, 2 * (true[:, 1] - true[:, 0]))
    if data.dimensions > 1 and 1 < run.k <= 8:
        # Lines that leave in nearly one direction hide each other.
        angles = np.sort(np.arctan2(up, across), axis=1)
        gaps = np.diff(angles, append=angles[:, :1] + 2 * np.pi)
        clarity *= np.minimum(gaps.min(1), 0.45) + 0.02
    return int(rows[np.argmax(np.where(agrees, clarity, -1))])
