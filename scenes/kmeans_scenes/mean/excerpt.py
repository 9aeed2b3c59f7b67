"""Some rows of the data, for a stage that shows them close up."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.data.bulk import middle_of
from kmeans_core.data.dataset import Dataset
from kmeans_core.data.view import View


@dataclass(frozen=True, eq=False, kw_only=True)
class Excerpt(Dataset):
    """Rows that keep the whole table's scaling, which they would otherwise work out afresh."""

    whole: Dataset
    kept: Floats | None = None  # (m, d) places that a stage must frame, however far out

    @classmethod
    def of(cls, whole: Dataset, rows: Ints) -> "Excerpt":
        given = {field.name: getattr(whole, field.name) for field in fields(Dataset)}
        given.update(values=whole.values[rows], truth=None, names=None)
        return cls(**given, whole=whole)

    @cached_property
    def view(self) -> View:
        return self.whole.view

    @cached_property
    def middle(self) -> Floats:
        corners = middle_of(self.seen)
        if self.kept is not None:
            corners = np.vstack([corners, self.view.project(self.kept)])
        return np.array([corners.min(0), corners.max(0)])

    def to_space(self, values: Floats) -> Floats:
        return self.whole.to_space(values)

    def to_units(self, points: Floats) -> Floats:
        return self.whole.to_units(points)
