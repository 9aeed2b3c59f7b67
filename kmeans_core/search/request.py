"""What the lecturer asked for, checked against the data."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kmeans_core.algorithm.lloyd import kmeans, lloyd, too_few_points
from kmeans_core.algorithm.matching import order_like
from kmeans_core.algorithm.trace import Init, Trace
from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import MAX_MAGNITUDE, Dataset
from kmeans_core.errors import InputError, counted


@dataclass(frozen=True, eq=False)
class Earlier:
    """A run that this clip showed before its data changed, clusters in their on-screen order."""

    start: Floats
    centroids: Floats
    seed: int | None = None


@dataclass(frozen=True, eq=False)
class Request:
    """Centroids here are in the clustered space. An option that was left out is None."""

    data: Dataset
    k: int
    init: Init | None = None
    seed: int | None = None
    restarts: int = 1
    start: Floats | None = None
    earlier: tuple[Earlier, ...] = ()  # one for each of the story's runs, in their order
    palette: Floats | None = None  # (k, d) a cluster near row j gets number and colour j
    by_hand: bool = False  # whether the lecturer gave the `start`, and with it the numbering

    @classmethod
    def checked(
        cls,
        data: Dataset,
        k: int | None = None,
        init: Init | None = None,
        seed: int | None = None,
        restarts: int = 1,
        start: Floats | None = None,
    ) -> Request:
        """Fill in the data's own k and start. `start` is in the file's units."""
        draws = init is not None or seed is not None or restarts > 1
        if start is not None and draws:
            raise InputError("`start` fixes the start: leave out `init`, `seed` and `restarts`.")
        by_hand = start is not None
        if start is None and not draws and k in (None, data.k):
            start = data.start
        if start is not None:
            start = _start_in_space(data, start, k)
        k = len(start) if start is not None else k or data.k
        if k is None:
            raise InputError("Say how many clusters to look for, for example `k` 3.")
        if (distinct := data.distinct(k)) < k:
            raise too_few_points(distinct, k)
        return cls(data, k, init, seed, restarts, start, by_hand=by_hand)

    @property
    def open(self) -> bool:
        """Whether a clip is free to search for a run that shows its point."""
        fixed = (self.init, self.seed, self.start)
        return all(option is None for option in fixed) and self.restarts == 1

    def run(self, default_init: Init = "k-means++") -> Trace:
        """The run that the options name."""
        if self.start is not None:
            return lloyd(self.data.points, self.start)
        init = self.init or default_init
        return kmeans(self.data.points, self.k, init, self.seed or 0, self.restarts)

    @cached_property
    def numbering(self) -> Floats | None:
        """The palette that counts. Where a start given by hand ends comes before any other."""
        return self.run().centroids if self.by_hand and self.start is not None else self.palette

    def numbered(self, run: Trace) -> Trace:
        """Clusters in their on-screen order: as the `numbering` has them, or else left to right."""
        if self.by_hand and self.start is not None and np.array_equal(run.start, self.start):
            return run
        if self.numbering is not None and self.numbering.shape == run.centroids.shape:
            return run.reordered(order_like(run.centroids, self.numbering))
        across, up = self.data.view.project(run.centroids).T
        return run.reordered(np.lexsort((up, across)))

    def flattened(self) -> Request:
        """The same request about the picture itself, for clips that are about borders."""
        if self.data.view.exact:
            return self
        project = self.data.view.project
        return Request(
            self.data.flattened(),
            self.k,
            self.init,
            self.seed,
            self.restarts,
            None if self.start is None else project(self.start),
            tuple(Earlier(project(e.start), project(e.centroids), e.seed) for e in self.earlier),
            None if self.palette is None else project(self.palette),
            self.by_hand,
        )


def _start_in_space(data: Dataset, start: Floats, k: int | None) -> Floats:
    if start.shape[1] != data.dimensions:
        example = ";".join(",".join(f"{value:g}" for value in row) for row in data.values[[0, -1]])
        raise InputError(
            f"Each centroid of `start` needs {counted(data.dimensions, 'number')}, one for each "
            f'column, not {start.shape[1]}. Put semicolons between them: `start` "{example}".'
        )
    if k not in (None, len(start)):
        raise InputError(f"`start` has {counted(len(start), 'centroid')}, but `k` is {k}.")
    with np.errstate(all="ignore"):
        in_space = data.to_space(start)
    if not (np.abs(in_space) < MAX_MAGNITUDE).all():
        cause = "has no logarithm" if data.log else "is too large"
        raise InputError(f"A number in `start` {cause}. Give centroids in the file's own units.")
    return in_space
