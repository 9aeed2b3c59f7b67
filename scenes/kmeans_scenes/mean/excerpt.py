"""Some rows of the data, for a stage that shows them close up."""

from dataclasses import dataclass, fields
from functools import cached_property

from kmeans_core.arrays import Floats, Ints
from kmeans_core.data.dataset import Dataset
from kmeans_core.data.view import View


@dataclass(frozen=True, eq=False, kw_only=True)
class Excerpt(Dataset):
    """Rows that keep the whole table's scaling, which they would otherwise work out afresh."""

    whole: Dataset

    @classmethod
    def of(cls, whole: Dataset, rows: Ints) -> "Excerpt":
        kept = {field.name: getattr(whole, field.name) for field in fields(Dataset)}
        kept.update(values=whole.values[rows], truth=None, names=None)
        return cls(**kept, whole=whole)

    @cached_property
    def view(self) -> View:
        return self.whole.view

    def to_space(self, values: Floats) -> Floats:
        return self.whole.to_space(values)

    def to_units(self, points: Floats) -> Floats:
        return self.whole.to_units(points)
