"""Which of k-means's assumptions the true groups break, where a check can tell."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.distances import costs
from kmeans_core.rivals import neighbours_of, small_fit

Cause = Literal["straight borders", "round blobs", "similar spread", "overlap"]

_FEWEST_MEMBERS = 5  # for a group to have a shape
_MOST = 0.7  # of the wrong points, for a cause to explain them
_TIMES = 2.0  # as long as wide, or as wide as another group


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

    def likeliest(self, points: Floats) -> Ints:
        """(n,) the group under whose bell curve each point is likeliest."""
        floor = 1e-6 * points.var(0).mean() * np.eye(points.shape[1])
        surprises = []
        for mean, covariance in zip(self.means, self.covariances + floor, strict=True):
            offsets = points - mean
            distances = (offsets * np.linalg.solve(covariance, offsets.T).T).sum(1)
            surprises.append(distances + np.linalg.slogdet(covariance)[1])
        return np.asarray(np.argmin(surprises, axis=0))


@dataclass(frozen=True)
class Diagnosis:
    """`group` suffers most from the cause and `other` takes most of its lost points."""

    cause: Cause
    group: int
    other: int
    times: float = 1.0  # as long as wide, or as wide as the other


def diagnose(points: Floats, groups: Ints, labels: Ints, shapes: Shapes) -> Diagnosis | None:
    """Why `labels`, numbered like the true `groups`, differ from them; None if it is unclear."""
    wrong = labels != groups
    if not wrong.any() or np.bincount(groups, minlength=len(shapes.means)).min() < _FEWEST_MEMBERS:
        return None
    losers, takers = groups[wrong], labels[wrong]

    def blame(cause: Cause, loser: int, times: Floats | None = None) -> Diagnosis:
        taker = int(np.bincount(takers[losers == loser]).argmax())
        pair = (losers == loser) & (takers == taker)
        return Diagnosis(cause, loser, taker, 1.0 if times is None else float(times[pair][0]))

    mixed = (groups[neighbours_of(points, 1)[1][:, 0]] != groups).mean()
    separate = mixed < wrong.mean() / 2
    if separate and _straight_error(points, groups) > 2 * mixed + 0.05:
        return blame("straight borders", int(max(set(losers), key=shapes.spreads.__getitem__)))
    # Shape or spread is to blame only if allowing for them puts most of the wrong points right.
    if (shapes.likeliest(points) != groups).mean() <= wrong.mean() / 2:
        suspects: dict[Cause, Floats] = {
            "similar spread": _ratio(shapes.spreads[losers], shapes.spreads[takers]),
            "round blobs": shapes.elongations[losers],
        }
        for cause, times in suspects.items():
            if (times >= _TIMES).mean() >= _MOST:
                return blame(cause, int(np.bincount(losers[times >= _TIMES]).argmax()), times)
    return None if separate else blame("overlap", int(np.bincount(losers).argmax()))


def hollow_group(points: Floats, groups: Ints, shapes: Shapes) -> int | None:
    """The widest group whose mean is much farther from it than its points are from each other."""
    for j in np.argsort(-shapes.spreads).tolist():
        members = points[groups == j]
        if len(members) >= 4 * _FEWEST_MEMBERS:
            step = np.quantile(neighbours_of(members, 1)[0], 0.9)
            gap = np.sqrt(costs(members, shapes.means[j]).min())
            if gap > max(2.5 * step, 0.2 * shapes.spreads[j]):
                return int(j)
    return None


def _straight_error(points: Floats, groups: Ints) -> float:
    """The share that straight borders still get wrong when they are fitted to the true groups."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import scale

    with small_fit():
        scaled = scale(points)
        return float(1 - LogisticRegression(C=1e4).fit(scaled, groups).score(scaled, groups))


def _ratio(larger: Floats, smaller: Floats) -> Floats:
    """1 where both are nothing, and infinite where only the second is."""
    return np.divide(larger, smaller, out=np.where(larger > 0, np.inf, 1.0), where=smaller > 0)
