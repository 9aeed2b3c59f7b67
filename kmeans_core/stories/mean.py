"""`mean`: among all places for one cluster's centroid, the mean has the lowest total."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm.distances import costs, squared_lengths
from kmeans_core.arrays import Floats, Ints
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import NothingToShow
from kmeans_core.search.request import Request
from kmeans_core.stories.framed import framed
from kmeans_core.stories.loop import teaching_run
from kmeans_core.stories.story import Story


@dataclass(frozen=True, eq=False, kw_only=True)
class MeanStory(Story):
    """The probe moves in the plane of the picture, through the mean.

    An `offset` is its place there: (across, up) from the mean, in units of `reach`.
    """

    cluster: int
    members: Ints  # its rows
    lowest: float  # the total squared distance from its points to their mean
    reach: float  # how far from the mean the probe goes

    @property
    def size(self) -> int:
        return len(self.members)

    @property
    def mean(self) -> Floats:
        return np.asarray(self.run.centroids[self.cluster])

    def probe(self, offset: Floats) -> Floats:
        """(..., 2) to (..., d) in the clustered space."""
        return np.asarray(self.mean + self.reach * offset @ self.data.view.axes.T)

    def total(self, offset: Floats) -> Floats:
        """(..., 2) to the sum of squared distances from all members to the probe, exactly."""
        return np.asarray(self.lowest + self.size * self.reach**2 * (offset**2).sum(-1))

    def slope(self, offset: Floats) -> Floats:
        """(2,) how fast the total grows with the offset: the gradient −2 Σ(x − v), in its units."""
        return 2 * self.size * self.reach**2 * offset


def tell(request: Request) -> MeanStory:
    data = request.data
    run, notes = teaching_run(request)
    labels, project = run.labels, data.view.project
    seen = project(data.points)
    groups = [np.flatnonzero(labels == j) for j in range(run.k)]
    spread_out = [j for j, rows in enumerate(groups) if np.ptp(seen[rows], axis=0).any()]
    if not spread_out:
        raise NothingToShow(
            "In every cluster all points lie on one spot, so there is no mean to look for. "
            "Use a smaller `k`, or columns whose values differ."
        )
    cluster = max(spread_out, key=lambda j: len(groups[j]))
    members, mean = groups[cluster], run.centroids[cluster]
    squares = squared_lengths(seen[members] - project(mean))
    # The close-up leaves out the cluster's far points, and the probe must stay inside it.
    close_up = Dataset(seen[members], ("across", "up"))
    squares = squares[framed(close_up, close_up.points)]
    return MeanStory(
        data=data,
        runs=(run,),
        notes=notes,
        cluster=cluster,
        members=members,
        lowest=float(costs(data.points[members], mean).sum()),
        # Far enough for a deep bowl, and for the probe to cross most of the picture.
        reach=float(max(1.8 * np.sqrt(squares.mean()), 0.7 * np.sqrt(squares.max()))),
    )
