"""The flat picture of the clustered space."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Floats, blocks


@dataclass(frozen=True, eq=False)
class View:
    """One column is a line, two are the plane, more are seen along two principal components."""

    origin: Floats  # (d,)
    axes: Floats  # (d, 2)
    share: float  # of the variance that the picture keeps

    @classmethod
    def of(cls, points: Floats) -> View:
        rows, dimensions = points.shape
        if dimensions <= 2:
            return cls(np.zeros(dimensions), np.eye(dimensions, 2), 1.0)
        mean = points.mean(0)
        centred = (points[block] - mean for block in blocks(rows, dimensions))
        variances, vectors = np.linalg.eigh(sum(part.T @ part for part in centred))
        axes = vectors[:, :-3:-1]
        # Eigenvectors have no sign of their own; fix one so that the picture never flips.
        axes = axes * np.sign(axes[np.abs(axes).argmax(0), [0, 1]])
        total = variances.sum()
        return cls(mean, axes, float(variances[-2:].sum() / total) if total > 0 else 1.0)

    @property
    def dimensions(self) -> int:
        return len(self.origin)

    @property
    def exact(self) -> bool:
        """Whether distances in the picture are the real ones, so that borders may be drawn."""
        return self.dimensions <= 2

    def project(self, points: Floats) -> Floats:
        """(..., d) to (..., 2). On a line, the second coordinate is 0."""
        return (points - self.origin) @ self.axes
