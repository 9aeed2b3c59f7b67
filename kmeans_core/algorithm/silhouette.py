"""The silhouette: how much nearer a point is to its own cluster than to the next."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Silhouette:
    """Each array has one entry for each point."""

    own: Floats  # mean distance to the rest of its cluster
    other: Floats  # mean distance to the nearest other cluster
    neighbour: Ints  # which cluster that is
    scores: Floats  # from -1 to 1; 0 for a point that is alone in its cluster

    @classmethod
    def of(cls, distances: Floats, labels: Ints) -> "Silhouette":
        """From (n, n) distances, which can serve every k. No cluster may be empty."""
        sizes = np.bincount(labels)
        totals = distances @ np.eye(len(sizes))[labels]
        mine = (np.arange(len(labels)), labels)
        company = sizes[labels] - 1
        own = totals[mine] / np.maximum(company, 1)
        means = totals / sizes
        means[mine] = np.inf
        other = means.min(1)
        scores = np.where(company > 0, (other - own) / np.maximum(own, other), 0.0)
        return cls(own, other, means.argmin(1), scores)
