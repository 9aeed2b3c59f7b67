"""`limits`: groups that k-means gets wrong, why, and what other methods make of them."""

from dataclasses import dataclass, replace

import numpy as np

from kmeans_core.algorithm.chance import chance_match, finds_the_groups, is_well_above
from kmeans_core.algorithm.distances import inertia
from kmeans_core.algorithm.lloyd import lloyd
from kmeans_core.algorithm.matching import numbers_like, truth_match
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Bools, Ints, sample_rows
from kmeans_core.data.builtin import BUILT_IN
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import NothingToShow, counted
from kmeans_core.numbers import percent
from kmeans_core.search.request import Request
from kmeans_core.search.rivals import Answer, Method, dbscan, mixture, spectral
from kmeans_core.stories.limits.assumptions import (
    Cause,
    Diagnosis,
    Shapes,
    cures,
    diagnose,
    hollow_group,
)
from kmeans_core.stories.loop import teaching_run
from kmeans_core.stories.story import FoundRun, Note, Story

SAMPLE_ROWS = 2000
_SAMPLE_ROWS_OF_MANY_COLUMNS = 800  # Neighbours and eigenvectors cost far more there.
_MOST_FAR_SHOWN = 20
MATCHES = 0.95  # of the points, for a method to have found the groups
_BUILT_IN_RIVALS: dict[str, tuple[Method, ...]] = {
    "moons": (dbscan,),
    "rings": (dbscan,),
    "stretched": (dbscan, mixture),
    "uneven": (mixture,),
}


@dataclass(frozen=True, eq=False)
class Rival:
    """Another method's answer on the case's `rows`."""

    answer: Answer
    numbers: Ints  # the on-screen number of each of its clusters
    labels: Ints  # one for each row of the data; -1 for noise and outside the sample
    match: float
    chance: float  # the match that clusters of its sizes get without skill

    @property
    def finds_them(self) -> bool:
        return is_well_above(self.match, self.chance)


@dataclass(frozen=True, eq=False, kw_only=True)
class Case:
    """One data set. True groups and rivals' clusters are numbered like the run's clusters."""

    data: Dataset
    built_in: str | None  # the name of the built-in set, if it is one
    run: Trace
    notes: tuple[Note, ...]
    groups: Ints
    shapes: Shapes  # of the true groups
    true_inertia: float
    rows: Ints  # the sample that is drawn and given to the rivals
    diagnosis: Diagnosis | None
    hollow: int | None  # a group whose mean lies outside it
    rivals: tuple[Rival, ...]  # the best last

    @property
    def sampled(self) -> bool:
        return len(self.rows) < self.data.n

    @property
    def cause(self) -> Cause | None:
        return self.diagnosis.cause if self.diagnosis else None

    def known_group(self, group: int) -> int:
        """The data's own number for one of the `groups`."""
        assert self.data.truth is not None
        return int(self.data.truth[np.argmax(self.groups == group)])

    @property
    def wrong(self) -> Bools:
        return np.asarray(self.run.labels != self.groups)

    @property
    def match(self) -> float:
        return float(1 - self.wrong.mean())

    @property
    def helped(self) -> bool:
        """Whether the best rival gets a third fewer points wrong than k-means, or better."""
        best = self.rivals[-1]
        return best.finds_them and bool(1 - best.match <= 2 / 3 * self.wrong[self.rows].mean())


@dataclass(frozen=True, eq=False, kw_only=True)
class LimitsStory(Story):
    cases: tuple[Case, ...]


def tell(request: Request | None = None) -> LimitsStory:
    if request is not None:
        case = _case(request)
        return LimitsStory(data=case.data, runs=(case.run,), notes=case.notes, cases=(case,))
    cases = tuple(_case(Request.checked(BUILT_IN[name]())) for name in _BUILT_IN_RIVALS)
    return LimitsStory(
        # The four sets share their size and columns, but not their groups.
        data=replace(cases[0].data, name="four shapes", truth=None, k=None),
        runs=tuple(case.run for case in cases),
        notes=tuple(_about(case, note) for case in cases for note in case.notes),
        cases=cases,
    )


def _about(case: Case, note: Note) -> Note:
    if isinstance(note, FoundRun):
        return replace(note, purpose=f"{case.built_in}: {note.purpose}")
    return f"{case.built_in}: {note}"


def _case(request: Request) -> Case:
    data, truth = request.data, _true_groups(request)
    run, notes = teaching_run(request)
    groups = numbers_like(truth, run.labels)[truth]
    shapes = Shapes.of(data.points, groups)
    _check_that_shape_is_the_trouble(data, run, groups, shapes)
    diagnosis = diagnose(data, groups, run.labels, shapes)
    rows = sample_rows(data.n, SAMPLE_ROWS if data.view.exact else _SAMPLE_ROWS_OF_MANY_COLUMNS)
    rows = np.union1d(rows, diagnosis.far[:_MOST_FAR_SHOWN]) if diagnosis else rows
    if len(np.unique(data.points[rows], axis=0)) <= request.k:
        raise NothingToShow(f"{data.name} has too few distinct points for groups to have a shape.")
    points, built_in = data.points[rows], _built_in_name(data)
    methods = _BUILT_IN_RIVALS[built_in] if built_in else (dbscan, spectral, mixture)
    rivals = [_rival(method(points, request.k), groups, rows) for method in methods]
    match, chance = truth_match(run.labels, groups), chance_match(run.labels, groups)
    cured = diagnosis is not None and diagnosis.cured is not None
    if not (cured or is_well_above(match, chance) or any(rival.finds_them for rival in rivals)):
        best = max(match, *(rival.match for rival in rivals))
        raise NothingToShow(
            f"No method tried finds the true groups of {data.name}: the best matches "
            f"{percent(best)}, and chance alone gives {percent(chance)}. Try other `columns`, "
            f"or the built-in {', '.join(_BUILT_IN_RIVALS)}."
        )
    return Case(
        data=data,
        built_in=built_in,
        run=run,
        notes=(*notes, *(f"{percent(each.match)} by {each.answer.call}" for each in rivals)),
        groups=groups,
        shapes=shapes,
        true_inertia=inertia(data.points, shapes.means, groups),
        rows=rows,
        diagnosis=diagnosis,
        hollow=hollow_group(points, groups[rows], shapes) if data.view.exact else None,
        rivals=tuple(sorted(rivals, key=lambda rival: (rival.finds_them, rival.match))),
    )


def _true_groups(request: Request) -> Ints:
    truth = request.data.truth
    count = 0 if truth is None else int(truth.max()) + 1
    if truth is None or count < 2:
        raise NothingToShow("This clip needs two or more known groups: name them with `truth`.")
    if request.k != count:
        raise NothingToShow(
            f"{counted(request.k, 'cluster')} cannot match {count} true groups, whatever their "
            f"shape. Use `k` {count}."
        )
    return truth


def _check_that_shape_is_the_trouble(
    data: Dataset, run: Trace, groups: Ints, shapes: Shapes
) -> None:
    match = truth_match(run.labels, groups)
    if match >= MATCHES and finds_the_groups(run.labels, groups):
        raise NothingToShow(
            f"k-means already matches the true groups of {data.name}: {percent(match)}. "
            f"For shapes that it gets wrong, try {', '.join(_BUILT_IN_RIVALS)}."
        )
    informed = lloyd(data.points, shapes.means)
    matches = truth_match(informed.labels, groups) >= max(MATCHES, (1 + match) / 2)
    better_from_true_means = informed.inertia < run.inertia and matches
    if better_from_true_means or cures(data.points, groups, match) is not None:
        raise NothingToShow(
            f"This run matches {percent(match)}, but only because of its start: another comes "
            "far closer to the true groups, with lower inertia. The trap clip shows that."
        )


def _built_in_name(data: Dataset) -> str | None:
    """None for a lecturer's own table, even if it is named like a built-in set."""
    if data.name not in _BUILT_IN_RIVALS:
        return None
    return data.name if np.array_equal(BUILT_IN[data.name]().points, data.points) else None


def _rival(answer: Answer, groups: Ints, rows: Ints) -> Rival:
    numbers = numbers_like(answer.labels, groups[rows])
    labels = np.full(len(groups), -1)
    labels[rows] = np.append(numbers, -1)[answer.labels]
    match = float((labels == groups)[rows].mean())
    one_cluster = np.bincount(groups[rows]).max() / len(rows)
    return Rival(
        answer, numbers, labels, match, max(one_cluster, chance_match(answer.labels, groups[rows]))
    )
