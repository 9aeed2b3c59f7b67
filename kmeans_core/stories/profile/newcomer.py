"""A made-up row that arrives after the run, and is given to its nearest centroid."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats, sample_rows
from kmeans_core.data.dataset import Dataset
from kmeans_core.stories.framed import best_of, extent, framed
from kmeans_core.stories.profile.columns import Column

_CANDIDATES = 400


@dataclass(frozen=True, eq=False)
class Newcomer:
    values: Floats  # (d,) in the file's units
    point: Floats  # (d,) in the clustered space
    distances: Floats  # (k,) to the centroids, in the clustered space

    @property
    def cluster(self) -> int:
        return int(self.distances.argmin())

    def value_in(self, column: Column) -> float:
        assert column.index is not None, "It has values only in the clustered columns."
        return float(self.values[column.index])

    @classmethod
    def among(cls, data: Dataset, run: Trace) -> Newcomer:
        """One in a free spot, whose nearest centroid is plain to see and also looks nearest."""
        values = _blends(data)
        points, project = data.to_space(values), data.view.project
        true = np.sqrt(squared_distances(points, run.centroids))
        seen = np.sqrt(squared_distances(project(points), project(run.centroids)))
        others = data.seen[sample_rows(data.n, 1000)]
        free = np.sqrt(squared_distances(project(points), others).min(1))
        clarity = np.minimum(seen.min(1), 0.15 * extent(data))
        if run.k > 1:
            ranked = np.sort(true, axis=1)
            clarity = np.minimum(clarity, ranked[:, 1] - ranked[:, 0])
        scores = clarity * (np.minimum(free, 0.03 * extent(data)) + 0.01 * extent(data))
        agrees = seen.argmin(1) == true.argmin(1)
        low, high = data.middle
        is_usual = ((low <= project(points)) & (project(points) <= high)).all(1)
        best = best_of(scores, clarity > 0, framed(data, points), agrees, is_usual)
        return cls(values[best], points[best], true[best])


def _blends(data: Dataset) -> Floats:
    """(m, d) rows that lie between two real ones, in round numbers that the table could hold."""
    generator = np.random.RandomState(0)
    first, second = data.values[generator.randint(data.n, size=(2, _CANDIDATES))]
    blends = first + generator.uniform(0.1, 0.5, (_CANDIDATES, 1)) * (second - first)
    sample = data.values[sample_rows(data.n, 1000)]
    spreads = np.median(np.abs(sample - np.median(sample, axis=0)), axis=0)
    spreads = np.where(spreads > 0, spreads, np.ptp(sample, axis=0) / 10)
    steps = 10.0 ** np.floor(np.log10(np.where(spreads > 0, spreads, 1.0) / 3))
    steps = np.where((sample % 1).any(0), steps, np.maximum(steps, 1))
    rounded = np.round(blends / steps) * steps
    return np.asarray(rounded.clip(data.values.min(0), data.values.max(0)))
