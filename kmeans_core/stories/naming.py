"""The lecturer's names for clusters, and which clusters of any run may bear them."""

from dataclasses import dataclass

from kmeans_core.algorithm.matching import overlap, similarity
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Ints

# Of the rows that are in either of two clusters, the share that must be in both.
_SAME_CLUSTER = 0.75
_SLIGHT = 0.05  # of a cluster's rows


@dataclass(frozen=True, eq=False)
class Naming:
    """A name belongs to a set of rows and not to a number, since runs end in different ways."""

    names: tuple[str, ...]  # "" leaves a cluster unnamed
    run: Trace  # whose clusters they name, in order

    def of(self, labels: Ints) -> tuple[str, ...]:
        """For each cluster of another labelling of the same rows, its name or ""."""
        alike = similarity(labels, self.run.labels)
        both = overlap(labels, self.run.labels)
        # A large cluster that has swallowed a small one is still much alike, but is not the same.
        parts = (2 * both > both.sum(0)) & (both >= _SLIGHT * both.sum(1, keepdims=True))
        same = (alike.max(1) >= _SAME_CLUSTER) & (parts.sum(1) == 1)
        return tuple(
            self.names[j] if kept else "" for j, kept in zip(alike.argmax(1), same, strict=True)
        )
