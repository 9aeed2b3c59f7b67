"""The lecturer's names for clusters, and which clusters of any run may bear them."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm.matching import similarity
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Ints

# Of the rows that are in either of two clusters, the share that must be in both.
_SAME_CLUSTER = 0.75


@dataclass(frozen=True, eq=False)
class Naming:
    """A name belongs to a set of rows and not to a number, since runs end in different ways."""

    names: tuple[str, ...]  # "" leaves a cluster unnamed
    run: Trace  # whose clusters they name, in order

    def of(self, labels: Ints) -> tuple[str, ...]:
        """For each cluster of another labelling of the same rows, its name or ""."""
        alike = similarity(labels, self.run.labels)
        return tuple(
            self.names[int(np.argmax(row))] if row.max() >= _SAME_CLUSTER else "" for row in alike
        )
