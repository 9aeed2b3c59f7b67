"""What a run on a few points has to state, if it is to be checked by hand."""

from dataclasses import replace
from string import ascii_uppercase
from typing import Literal, NamedTuple

import numpy as np

from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Bools, Floats
from kmeans_core.data.dataset import Dataset
from kmeans_core.stories.loop import WORKED_ROWS


class Ties(NamedTuple):
    """The points with two nearest centroids, and the rule that settled all of them."""

    rows: list[int]
    rule: Literal["lowest", "stays"] | None  # None if no one rule did, or the last bits decided


def row_names(data: Dataset) -> tuple[str, ...]:
    """The table's own, or else letters if there are few enough rows."""
    return data.names or (tuple(ascii_uppercase[: data.n]) if data.n <= WORKED_ROWS else ())


def nearest_in(table: Floats) -> Bools:
    """(n, k) which of each point's squared distances are its least, up to rounding error."""
    return np.asarray(table <= table.min(1, keepdims=True) * (1 + 1e-9))


def ties_in(data: Dataset, run: Trace, index: int) -> Ties:
    each = run.rounds[index]
    nearest = nearest_in(squared_distances(data.points, each.before))
    rows = np.flatnonzero(nearest.sum(1) > 1)
    chosen = each.assigned[rows]
    if index and (chosen == run.rounds[index - 1].labels[rows]).all():
        return Ties(rows.tolist(), "stays")
    return Ties(rows.tolist(), "lowest" if (chosen == nearest[rows].argmax(1)).all() else None)


def means_and_deviations(data: Dataset) -> tuple[Floats, Floats]:
    """(d,) each: what standardising subtracts and divides by, after any logarithms."""
    unscaled = replace(data, scaled=False).points
    return unscaled.mean(0), unscaled.std(0)
