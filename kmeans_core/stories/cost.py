"""`cost`: the distances in one round, against those between all pairs of points."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.arrays import sample_rows
from kmeans_core.errors import NothingToShow
from kmeans_core.search.request import Request
from kmeans_core.stories.framed import best_of, framed
from kmeans_core.stories.loop import teaching_run
from kmeans_core.stories.story import Story

MILLION, BILLION = 10**6, 10**9


@dataclass(frozen=True)
class Work:
    """How many distances n points need."""

    n: int
    k: int

    @property
    def one_round(self) -> int:
        return self.n * self.k

    @property
    def all_pairs(self) -> int:
        return self.n * (self.n - 1) // 2

    @property
    def ratio(self) -> float:
        return self.all_pairs / self.one_round

    @property
    def is_far_cheaper(self) -> bool:
        """Whether a round takes at most half as many distances as all pairs."""
        return self.ratio >= 2


@dataclass(frozen=True, eq=False, kw_only=True)
class CostStory(Story):
    example: int  # the point whose distances are counted first
    here: Work
    large: Work  # of a million points, or of a billion if a million is less than twice the data

    @property
    def whole_run(self) -> int:
        """The distances in all rounds of the run."""
        return len(self.run.rounds) * self.here.one_round

    @property
    def run_is_cheaper(self) -> bool:
        return self.whole_run < self.here.all_pairs


def tell(request: Request) -> CostStory:
    data = request.data
    if data.n < 2:
        raise NothingToShow("One point makes no pairs to count. Use a table with more rows.")
    run, notes = teaching_run(request)
    rows, project = sample_rows(data.n, 1000), data.view.project
    gaps = np.sqrt(squared_distances(project(data.points[rows]), project(run.start)))
    return CostStory(
        data=data,
        runs=(run,),
        notes=notes,
        # Clear of every centroid, so that each of its lines can be seen.
        example=int(rows[best_of(gaps.min(1), framed(data, data.points[rows]))]),
        here=Work(data.n, run.k),
        large=Work(MILLION if 2 * data.n <= MILLION else BILLION, run.k),
    )
