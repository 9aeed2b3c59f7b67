"""Why k-means misses the true groups. A cause is named only if taking it away cures the failure."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum

import numpy as np

from kmeans_core.algorithm.chance import beats_chance
from kmeans_core.algorithm.distances import costs
from kmeans_core.algorithm.matching import numbers_like, truth_match
from kmeans_core.arrays import Bools, Floats, Ints, sample_rows
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import InputError
from kmeans_core.search.rivals import neighbours_of, small_fit
from kmeans_core.search.survey import Survey

_FEWEST_MEMBERS = 5  # for a group to have a shape
_MOST = 0.7  # of the wrong points, for a cause to explain them
_TIMES = 2.0  # as long as wide, or as wide as another group
_CURED = 0.85  # the least match that counts as finding the groups
_FAR = 3  # times the span of the middle 80% of a column, from its median
_NEIGHBOUR_ROWS = 2000


class Cause(StrEnum):
    """A flaw of the data, or an assumption of k-means that the groups break."""

    FAR_POINTS = "far points"
    UNITS = "units"
    OVERLAP = "overlap"
    STRAIGHT_BORDERS = "straight borders"
    ROUND_BLOBS = "round blobs"
    SIMILAR_SPREAD = "similar spread"


@dataclass(frozen=True, eq=False)
class Shapes:
    """Each group's mean and covariance."""

    means: Floats  # (k, d)
    covariances: Floats  # (k, d, d)

    @classmethod
    def of(cls, points: Floats, groups: Ints) -> "Shapes":
        members = [points[groups == j] for j in range(groups.max() + 1)]
        covariances = [np.atleast_2d(np.cov(each.T, bias=True)) for each in members]
        return cls(np.array([each.mean(0) for each in members]), np.array(covariances))

    @property
    def spreads(self) -> Floats:
        """(k,) the root mean square distance from the mean."""
        return np.asarray(np.sqrt(np.trace(self.covariances, axis1=1, axis2=2)))

    @property
    def elongations(self) -> Floats:
        """(k,) the longest axis over the next longest. On a line, 1."""
        variances = np.linalg.eigvalsh(self.covariances)[:, -2:].astype(float)
        return _ratio(variances[:, -1], variances[:, 0]) ** 0.5


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """`group` suffers most from the cause and `other` takes most of its lost points."""

    cause: Cause
    group: int
    other: int
    times: float = 1.0  # as long as wide, or as wide as the other
    far: Ints = field(default_factory=lambda: np.empty(0, np.intp))  # the rows of far points
    cured: Ints | None = None  # (n,) k-means's labels once the cause is gone; -1 for a far point
    cured_match: float = 0.0


def cures(points: Floats, groups: Ints, match: float) -> Ints | None:
    """The best run's labels on these points, if they mend most of what a run got wrong."""
    try:
        labels = Survey(points, int(groups.max()) + 1).best_run.labels
    except InputError:  # Too few distinct points are left.
        return None
    mended = truth_match(labels, groups) >= max(_CURED, (1 + match) / 2)
    return labels if mended and beats_chance(labels, groups) else None


def diagnose(data: Dataset, groups: Ints, labels: Ints, shapes: Shapes) -> Diagnosis | None:
    """Why `labels`, numbered like the true `groups`, differ from them; None if it is unclear.

    The plainest causes are tried first, since a far point also makes a group look stretched.
    """
    points, wrong = data.points, labels != groups
    match, losers, takers = float(1 - wrong.mean()), groups[wrong], labels[wrong]

    def blame(cause: Cause, among: Bools | None = None, times: Floats | None = None) -> Diagnosis:
        loser = int(np.bincount(losers if among is None else losers[among]).argmax())
        taker = int(np.bincount(takers[losers == loser]).argmax())
        pair = (losers == loser) & (takers == taker)
        return Diagnosis(cause, loser, taker, 1.0 if times is None else float(times[pair][0]))

    if (far := _far_rows(data)).any():
        rest = replace(data, values=data.values[~far]).points
        if (cured := cures(rest, groups[~far], match)) is not None:
            return _with_cure(blame(Cause.FAR_POINTS), cured, groups, far)
    spreads = points.std(0)[np.ptp(points, axis=0) > 0]
    if spreads.max() >= _TIMES * spreads.min():
        standardised = replace(data, scaled=True).points
        if (cured := cures(standardised, groups, match)) is not None:
            return _with_cure(blame(Cause.UNITS), cured, groups, np.zeros(data.n, bool))
    if np.bincount(groups, minlength=len(shapes.means)).min() < _FEWEST_MEMBERS:
        return None

    # In a shuffled order, so that among copies of a point the nearest is not always of one group.
    rows = np.random.RandomState(0).permutation(sample_rows(data.n, _NEIGHBOUR_ROWS))
    neighbours = groups[rows][neighbours_of(points[rows], 1)[1][:, 0]]
    mixed = float((neighbours != groups[rows]).mean())
    # If nearest neighbours predict the groups well, a curved border would separate them.
    if 1 - mixed >= max(_CURED, (1 + match) / 2) and beats_chance(neighbours, groups[rows]):
        widest = max(set(losers.tolist()), key=lambda j: float(shapes.spreads[j]))
        found = blame(Cause.STRAIGHT_BORDERS, losers == widest)
        pair = rows[np.isin(groups[rows], [found.group, found.other])]
        if _straight_error(points[pair], groups[pair] == found.group) > 2 * mixed + 0.05:
            return found

    wider = _ratio(shapes.spreads[losers], shapes.spreads[takers])
    suspects: list[tuple[Cause, Floats, Iterator[Floats]]] = [
        (Cause.SIMILAR_SPREAD, wider, _equally_wide(points, groups, shapes)),
        (Cause.ROUND_BLOBS, shapes.elongations[losers], _made_round(points, groups, shapes)),
    ]
    for cause, times, remedies in suspects:
        marked = times >= _TIMES
        if marked.mean() >= _MOST and any(cures(r, groups, match) is not None for r in remedies):
            return blame(cause, marked, times)
    drawn_in = shapes.means[groups] + (points - shapes.means[groups]) / 3
    if mixed >= max(0.05, wrong.mean() / 2) and cures(drawn_in, groups, match) is not None:
        return blame(Cause.OVERLAP)
    return None


def hollow_group(points: Floats, groups: Ints, shapes: Shapes) -> int | None:
    """The widest group whose mean is much farther from it than its points are from each other."""
    for j in np.argsort(-shapes.spreads).tolist():
        # Copies of a point would make the steps between points look like nothing.
        distinct = np.unique(points[groups == j], axis=0)
        if len(distinct) >= 4 * _FEWEST_MEMBERS:
            step = np.quantile(neighbours_of(distinct, 1)[0], 0.9)
            gap = np.sqrt(costs(distinct, shapes.means[j]).min())
            if gap > max(2.5 * step, 0.2 * shapes.spreads[j]):
                return int(j)
    return None


def _with_cure(found: Diagnosis, labels: Ints, groups: Ints, far: Bools) -> Diagnosis:
    cured = np.full(len(groups), -1)
    cured[~far] = numbers_like(labels, groups[~far])[labels]
    match = truth_match(labels, groups[~far])
    return replace(found, far=np.flatnonzero(far), cured=cured, cured_match=match)


def _far_rows(data: Dataset) -> Bools:
    """Outliers, if there are only a few. More would be a long tail, part of the data's shape."""
    low = np.quantile(data.points, 0.1, axis=0, method="higher")
    high = np.quantile(data.points, 0.9, axis=0, method="lower")
    away = np.abs(data.points - np.median(data.points, axis=0))
    far = ((away > _FAR * (high - low)) & (high > low)).any(1)
    if far.sum() > max(2, data.n / 50):
        return np.zeros(data.n, bool)
    return np.asarray(far)


def _equally_wide(points: Floats, groups: Ints, shapes: Shapes) -> Iterator[Floats]:
    """The groups round their own means, all with the geometric mean of their spreads."""
    spreads = np.maximum(shapes.spreads, 1e-3 * shapes.spreads.max())
    scales = np.exp(np.log(spreads).mean()) / spreads
    yield shapes.means[groups] + (points - shapes.means[groups]) * scales[groups, None]


def _made_round(points: Floats, groups: Ints, shapes: Shapes) -> Iterator[Floats]:
    """The space stretched so that the groups are round; then each group made round on its own."""

    def rounding(covariance: Floats) -> Floats:
        """The map that makes it a ball of the same volume."""
        variances, axes = np.linalg.eigh(covariance)
        deviations = np.sqrt(np.maximum(variances, 1e-4 * variances.max() or 1))
        return np.asarray((axes * np.exp(np.log(deviations).mean()) / deviations) @ axes.T)

    yield (points - points.mean(0)) @ rounding(shapes.covariances.mean(0))
    rounded = points.copy()
    for j, (mean, covariance) in enumerate(zip(shapes.means, shapes.covariances, strict=True)):
        rounded[groups == j] = mean + (points[groups == j] - mean) @ rounding(covariance)
    yield rounded


def _straight_error(points: Floats, inside: Bools) -> float:
    """The share of two groups' points that the best straight border found gets wrong."""
    from sklearn.linear_model import LogisticRegression

    if inside.all() or not inside.any():
        return 0.0
    # Medians and clipping keep a far point from squashing the rest, or steering the fit.
    centred = points - np.median(points, axis=0)
    spans = np.quantile(np.abs(centred), 0.8, axis=0)
    scaled = centred / np.where(spans > 0, spans, 1)
    with small_fit():
        normals = LogisticRegression(C=1e4).fit(scaled.clip(-5, 5), inside).coef_
    if points.shape[1] == 2:
        angles = np.radians(np.arange(180))
        normals = np.vstack([normals, np.column_stack([np.cos(angles), np.sin(angles)])])
    ordered = inside[np.argsort(normals @ scaled.T, axis=1, kind="stable")]
    errors = np.cumsum(ordered, axis=1) + (~inside).sum() - np.cumsum(~ordered, axis=1)
    return float(np.minimum(errors, len(inside) - errors).min() / len(inside))


def _ratio(larger: Floats, smaller: Floats) -> Floats:
    """1 where both are nothing, and infinite where only the second is."""
    return np.divide(larger, smaller, out=np.where(larger > 0, np.inf, 1.0), where=smaller > 0)
