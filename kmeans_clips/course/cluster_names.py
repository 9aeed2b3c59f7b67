"""A name stays with its cluster from one build to the next, or the build stops."""

from collections.abc import Sequence

import numpy as np

from kmeans_clips.course.lock import Entry
from kmeans_clips.course.memory import has_columns
from kmeans_clips.course.positions import Locator
from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import InputError
from kmeans_core.stories.naming import Naming

# How far a centroid may move, as a share of the way to its nearest neighbour. Beyond half, it
# could be where that neighbour's rows were.
_FURTHEST_MOVE = 0.5
_WAY_OUT = "Build once without names, look at the clusters, then name them again."


def check_names(naming: Naming, data: Dataset, entries: Sequence[Entry]) -> None:
    """Against the first of the lock's `entries` that has one of these names in the same place.

    A name that is new, or in a new place, is the lecturer's own decision.
    """
    before = next((each for each in entries if _kept(each, naming)), None)
    if before is None:
        return
    if not has_columns(before, data):
        raise InputError(
            f"The names were given to clusters of other columns ({', '.join(before.columns)}), "
            f"so they may be wrong now. {_WAY_OUT}"
        )
    earlier = Locator.fitting(data, before.rows, before.named).located(before.named)
    with np.errstate(all="ignore"):
        apart = squared_distances(earlier, earlier)
        moved = squared_distances(earlier, naming.run.centroids)
    np.fill_diagonal(apart, np.inf)
    allowed = _FURTHEST_MOVE**2 * apart.min(1)
    gone = [f"'{naming.names[j]}'" for j in _kept(before, naming) if not moved[j, j] <= allowed[j]]
    if gone:
        which = (
            f"clusters named {', '.join(gone)} are" if gone[1:] else f"cluster named {gone[0]} is"
        )
        raise InputError(f"The {which} gone: no cluster of that number lies there now. {_WAY_OUT}")


def _kept(entry: Entry, naming: Naming) -> list[int]:
    pairs = enumerate(zip(entry.names, naming.names, strict=False))
    return [j for j, (old, new) in pairs if new and old == new]
