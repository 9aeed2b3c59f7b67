"""`choose-k`: the best answer found for each k, and two ways to pick among them."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from kmeans_core.algorithm.chance import finds_the_groups
from kmeans_core.algorithm.distances import Cloud, costs, squared_distances
from kmeans_core.algorithm.lloyd import kmeans, lloyd
from kmeans_core.algorithm.matching import order_like, overlap
from kmeans_core.algorithm.silhouette import Silhouette
from kmeans_core.algorithm.structure import (
    FAR_APART,
    ONE_CLOUD,
    silhouette_without_groups,
    typical_separation,
    unrounded,
)
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Bools, Floats, Ints, sample_rows
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import NothingToShow
from kmeans_core.search.request import Request
from kmeans_core.search.survey import SAMPLE_ROWS, stands_for
from kmeans_core.stories.framed import best_of, framed
from kmeans_core.stories.story import Story

SILHOUETTE_ROWS = 2000
WEAK_SILHOUETTE = 0.25  # Kaufman and Rousseeuw's bound for "no substantial structure".
_LARGEST_K = 20
_LEVEL = 0.03  # Silhouettes closer than this look, and are, about the same.
# A cloud without groups also gains less with each k, but more gently than this.
_ELBOW_FALL, _ELBOW_RATIO = 0.14, 1.5


@dataclass(frozen=True)
class Example:
    """One point's silhouette, at `ChooseKStory.first_choice`."""

    row: int
    neighbour: int
    own: float
    other: float
    score: float


@dataclass(frozen=True, eq=False, kw_only=True)
class ChooseKStory(Story):
    """`runs` has k = 1, 2, ... in turn. A cluster keeps its number, and the new one comes last."""

    parents: tuple[int, ...]  # for each cluster, the one that it split from; 0 for the first
    cuts: dict[int, float]  # by k, the share of the inertia at k - 1 that is gone
    elbow: int | None
    silhouettes: dict[int, float]
    silhouette_rows: int
    example: Example
    has_groups: bool  # whether the clusters at the elbow or the peak are more than a cloud's slices
    could_go_on: bool  # whether the data has points enough for a larger k
    finds_known_groups: bool  # whether the clusters at k = `known` are, by and large, those groups

    @property
    def inertias(self) -> dict[int, float]:
        return {run.k: run.inertia for run in self.runs}

    @property
    def peak(self) -> int:
        """The k with the highest silhouette."""
        return max(self.silhouettes, key=self.silhouettes.__getitem__)

    @property
    def peak_is_clear(self) -> bool:
        """Whether no other bar reads the same, and at most two come close."""
        top, *rest = sorted(self.silhouettes.values(), reverse=True)
        close = sum(top - other < _LEVEL for other in rest)
        if not rest:
            return True
        if close > 2 or close == len(rest) or round(top, 2) == round(rest[0], 2):
            return False
        return bool(top - np.median(rest) >= _LEVEL)

    @property
    def first_choice(self) -> int:
        return self.elbow or self.peak

    @property
    def known(self) -> int | None:
        """The number of named groups, if the data has two or more."""
        return len(self.data.group_names) if len(self.data.group_names) > 1 else None

    @property
    def suggests_known(self) -> bool:
        """Whether the elbow or a clear peak is at the known number."""
        return self.known is not None and (
            self.known == self.elbow or (self.peak_is_clear and self.known == self.peak)
        )

    def ancestors(self, k: int) -> Ints:
        """For every cluster of the largest k, the one of the first k that it comes from."""
        found = np.arange(len(self.runs))
        for j in range(k, len(found)):
            found[j] = found[self.parents[j]]
        return found


def tell(request: Request, max_k: int | None = None) -> ChooseKStory:
    data = request.data
    wanted = max_k or min(_LARGEST_K, max(8, request.k + 3))
    largest = data.distinct(wanted)
    if largest < 2 or data.n < 3:
        raise NothingToShow(
            "There is no k to choose: that takes three rows or more, and two that differ. "
            "Try other `columns`."
        )
    runs = _best_for_each_k(request, largest)
    pairs = list(pairwise(runs))
    cuts = {run.k: 1 - run.inertia / fewer.inertia for fewer, run in pairs}
    elbow = elbow_of(cuts)
    rows = _silhouette_rows(runs)
    distances = np.sqrt(squared_distances(data.points[rows], data.points[rows]))
    scored = {run.k: Silhouette.of(distances, run.labels[rows]) for run in runs[1:]}
    means = {k: float(each.scores.mean()) for k, each in scored.items()}
    peak = max(means, key=means.__getitem__)
    return ChooseKStory(
        data=data,
        runs=runs,
        notes=(f"k stops at {largest}, the number of distinct points.",)
        if largest < wanted
        else (),
        parents=(0, *(int(overlap(run.labels, old.labels)[-1].argmax()) for old, run in pairs)),
        cuts=cuts,
        elbow=elbow,
        silhouettes=means,
        silhouette_rows=len(rows),
        has_groups=any(
            _are_groups(data.points, runs[k - 1], means[k]) for k in {elbow or peak, peak}
        ),
        could_go_on=data.distinct(largest + 1) > largest,
        finds_known_groups=_finds_known_groups(data, runs),
        example=_example(scored[elbow or peak], rows, framed(data, data.points[rows])),
    )


def elbow_of(cuts: dict[int, float]) -> int | None:
    """The k after which the cuts shrink most, if they shrink sharply anywhere."""
    falls = {
        k: cut - cuts[k + 1]
        for k, cut in cuts.items()
        if k + 1 in cuts and cut >= max(cuts[k + 1] + _ELBOW_FALL, cuts[k + 1] * _ELBOW_RATIO)
    }
    return max(falls, key=falls.__getitem__, default=None)


def _are_groups(points: Floats, run: Trace, silhouette: float) -> bool:
    """A cloud without groups also has a best k, so the clusters must do better than its slices."""
    apart = typical_separation(unrounded(points), run.labels)
    if silhouette <= WEAK_SILHOUETTE or apart < ONE_CLOUD:
        return False
    if apart >= FAR_APART:  # Among a few points luck can do this too, but the gaps are there.
        return True
    by_chance = silhouette_without_groups(points, run.k)
    return bool(silhouette > by_chance.mean() + max(_LEVEL, 3 * by_chance.std()))


def _finds_known_groups(data: Dataset, runs: tuple[Trace, ...]) -> bool:
    """Two clusters and two sexes agree in number, though the clusters may be two species."""
    known = len(data.group_names)
    if data.truth is None or not 1 < known <= len(runs):
        return False
    return finds_the_groups(runs[known - 1].labels, data.truth)


def _best_for_each_k(request: Request, largest: int) -> tuple[Trace, ...]:
    points = request.data.points
    sample = points[sample_rows(len(points), SAMPLE_ROWS)]
    if len(np.unique(sample, axis=0)) < largest:
        sample = points
    restarts = request.restarts if request.restarts > 1 else 10 if len(sample) <= 1000 else 3

    def best_on(rows: Floats, fewer: Trace) -> Trace:
        tried = [lloyd(rows, start) for start in _one_more(rows, fewer.centroids)]
        init, seed = request.init or "k-means++", request.seed or 0
        tried.append(kmeans(rows, fewer.k + 1, init, seed, restarts))
        return min(tried, key=lambda each: each.inertia)

    runs, table = [lloyd(points, points.mean(0, keepdims=True))], Cloud(points)
    for k in range(2, largest + 1):
        fewer = runs[-1]
        best = best_on(sample, fewer)
        if not stands_for(best.inertia / len(sample), table, best.centroids):
            best = best_on(points, fewer)
        run = lloyd(points, best.centroids)
        if run.inertia >= fewer.inertia:
            # The sample misled. A centroid added on a point is sure to lower the inertia.
            run = lloyd(points, _one_more(points, fewer.centroids)[0])
        kept = order_like(run.centroids, fewer.centroids)
        order = np.append(kept, np.setdiff1d(np.arange(k), kept))
        # Only the answer is shown, so the rounds that led to it need not be kept.
        run = lloyd(points, run.centroids[order])
        runs.append(request.numbered(run) if k == 2 else run)
    return tuple(runs)


def _one_more(points: Floats, centroids: Floats) -> list[Floats]:
    """Starts with one more centroid, on the far edge of each of the two costliest clusters."""
    labels = squared_distances(points, centroids).argmin(1)
    cost = costs(points, centroids, labels)
    costliest = np.argsort(-np.bincount(labels, cost))[:2]
    edges = (np.where(labels == j, cost, -1).argmax() for j in costliest)
    return [np.vstack([centroids, points[edge]]) for edge in edges]


def _silhouette_rows(runs: tuple[Trace, ...]) -> Ints:
    """A sample, and a point of any cluster that it misses."""
    rows = sample_rows(len(runs[0].labels), SILHOUETTE_ROWS)
    for run in runs:
        labels = run.labels
        for missed in np.setdiff1d(np.arange(run.k), labels[rows]):
            rows = np.append(rows, np.argmax(labels == missed))
    return rows


def _example(scored: Silhouette, rows: Ints, in_sight: Bools) -> Example:
    """Of the points with a middling score, the one whose lines to its own cluster show best."""
    low, high = np.quantile(scored.scores, [0.2, 0.7], method="nearest")
    i = best_of(scored.own, in_sight, (low <= scored.scores) & (scored.scores <= high))
    own, other, score = (float(each[i]) for each in (scored.own, scored.other, scored.scores))
    return Example(int(rows[i]), int(scored.neighbour[i]), own, other, score)
