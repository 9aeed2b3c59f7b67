"""A table of numbers, and the space in which it is clustered."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from kmeans_core.arrays import Bools, Floats, Ints, frozen
from kmeans_core.data.bulk import Repeats, bulk_of, middle_of
from kmeans_core.data.table import Table
from kmeans_core.data.view import View
from kmeans_core.errors import InputError

MAX_ROWS = 2_000_000
MAX_COLUMNS = 500
MAX_VALUES = 250_000_000  # rows x columns
MAX_MAGNITUDE = 1e100  # Squares and their sums stay finite.

Reason = Literal["gap", "no_group", "summary", "heading", "remark", "not_in_rows"]


@dataclass(frozen=True, eq=False)
class Dataset:
    """`values` are in the file's units; `points` are what k-means sees."""

    values: Floats  # (n, d)
    columns: tuple[str, ...]
    name: str = "data"
    noun: str = "points"
    truth: Ints | None = None  # (n,) known groups, numbered from 0
    names: tuple[str, ...] | None = None  # one per row
    left_out: Mapping[Reason, tuple[int, ...]] = field(default_factory=dict)  # the file's rows
    notes: tuple[str, ...] = ()  # what the reader left out or assumed
    scaled: bool = False
    log: bool = False
    axis_names: tuple[str, ...] | None = None
    show_axes: bool = True  # False for synthetic data, whose units mean nothing
    k: int | None = None  # built-in data brings its own k, and may bring a start
    start: Floats | None = None
    original: Dataset | None = None  # of which this is the flat view
    singular: str | None = None  # of a `noun` that the lecturer gave
    truth_column: str = ""
    group_names: tuple[str, ...] = ()  # one for each known group, as the table spells it
    table: Table | None = field(default=None, compare=False, repr=False)  # None in a worker

    def __post_init__(self) -> None:
        if self.values.size == 0:
            raise InputError(f"{self.name} has no rows of numbers.")
        if self.n > MAX_ROWS or self.dimensions > MAX_COLUMNS:
            raise InputError(
                f"{self.name} has {self.n:,} rows and {self.dimensions:,} columns; the limits are "
                f"{MAX_ROWS:,} and {MAX_COLUMNS}. Use a sample, or fewer `columns`."
            )
        lowest, highest = self.values.min(0), self.values.max(0)
        for column, low, high in zip(self.columns, lowest, highest, strict=True):
            if not -MAX_MAGNITUDE < low <= high < MAX_MAGNITUDE:
                raise InputError(
                    f"Column '{column}' has a value that is infinite, missing or beyond "
                    f"{MAX_MAGNITUDE:g}. Remove that row or change the unit."
                )
            if self.log and low < 0:
                raise InputError(
                    f"Column '{column}' goes down to {low:g}, which has no logarithm. "
                    "Leave out `log`, or that column."
                )

    @property
    def n(self) -> int:
        return len(self.values)

    @property
    def rows_dropped(self) -> int:
        return sum(map(len, self.left_out.values()))

    @property
    def dimensions(self) -> int:
        return int(self.values.shape[1])

    @property
    def is_built_in(self) -> bool:
        return self.k is not None

    @cached_property
    def row_numbers(self) -> Ints:
        """(n,) each row's number in its file. Not a field, because fields are in stored digests,
        so `replace` forgets them."""
        return frozen(np.arange(1, self.n + 1))

    def with_row_numbers(self, numbers: Ints) -> Dataset:
        numbered = replace(self)
        vars(numbered)["row_numbers"] = frozen(numbers)
        return numbered

    def other_columns(self) -> dict[str, Floats]:
        """The table's columns of numbers that are not clustered, (n,) each with NaN for gaps.

        IDs, the truth and the label are not among them. Only a story can ask, and not a scene.
        """
        columns = self.table.other_columns() if self.table else {}
        return {title: values for title, values in columns.items() if len(values) == self.n}

    @cached_property
    def points(self) -> Floats:
        """(n, d) in the clustered space."""
        return frozen(np.ascontiguousarray(self.to_space(self.values)))

    @cached_property
    def view(self) -> View:
        return View.of(self.points)

    @cached_property
    def seen(self) -> Floats:
        """(n, 2) the points in the view."""
        return frozen(self.view.project(self.points))

    @cached_property
    def corners(self) -> Floats:
        """(2, 2) the lowest and the highest coordinates of the points in the view."""
        return frozen(np.array([(each.min(), each.max()) for each in self.seen.T]).T)

    @cached_property
    def middle(self) -> Floats:
        """(2, 2) the same of the middle 90% along each axis, which a picture must not squash."""
        return frozen(middle_of(self.seen))

    @cached_property
    def bulk(self) -> Floats:
        """(2, 2) what a picture frames: the `corners` of tidy data, or else less."""
        if self.is_built_in:
            return self.corners
        return frozen(bulk_of(self.seen, self.middle, self.corners))

    @cached_property
    def repeats(self) -> Repeats:
        return Repeats.of(self.values)

    @property
    def flattened_from(self) -> View | None:
        return self.original.view if self.original else None

    @cached_property
    def log_of_one_plus(self) -> Bools:
        """(d,) columns that hold a zero, and so take log(1 + x)."""
        return np.asarray(self.values.min(0) == 0)

    def to_space(self, values: Floats) -> Floats:
        """From the file's units to the clustered space."""
        logged = self._logged(values)
        if not self.scaled:
            return logged
        mean, spread = self._standardiser
        centred = logged - mean
        centred /= spread
        return centred

    def to_units(self, points: Floats) -> Floats:
        """From the clustered space to the file's units."""
        if self.scaled:
            mean, spread = self._standardiser
            points = points * spread + mean
        return np.exp(points) - self.log_of_one_plus if self.log else points

    def distinct(self, enough: int) -> int:
        """The number of distinct points, counted no further than `enough`."""
        if len(np.unique(self.points[: 4 * enough], axis=0)) >= enough:
            return enough
        return min(enough, len(np.unique(self.points, axis=0)))

    def flattened(self) -> Dataset:
        """The picture itself as data, for clips about borders. One or two columns stay as is."""
        if self.view.exact:
            return self
        return replace(
            self,
            values=self.view.project(self.points),
            columns=("PC 1", "PC 2"),
            scaled=False,
            log=False,
            start=None,
            original=self,
        )

    def _logged(self, values: Floats) -> Floats:
        return np.log(values + self.log_of_one_plus) if self.log else values

    @cached_property
    def _standardiser(self) -> tuple[Floats, Floats]:
        logged = self._logged(self.values)
        constant = logged.min(0) == logged.max(0)
        return logged.mean(0), np.where(constant, 1.0, logged.std(0))
