"""Every column and row of a user's table, read again only when they are wanted."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import compress

import numpy as np

from kmeans_clips.tables.columns import Choice, Column
from kmeans_clips.tables.convert import NumberColumn
from kmeans_clips.tables.grid import Row
from kmeans_core.arrays import Floats, Ints, frozen
from kmeans_core.data.table import Table
from kmeans_core.errors import InputError

Chunk = tuple[Sequence[int], list[Row]]  # Row numbers, and columns of cells.


@dataclass(frozen=True, eq=False)
class WholeTable(Table):
    columns: Sequence[Column]
    choice: Choice
    chunks: Callable[[], Iterator[Chunk]]  # The rows of data, from the top at each call.
    clustered: Ints  # The numbers of the rows that were kept, in order.
    decimal_mark: Callable[[Column], str] = lambda column: "."

    def other_columns(self) -> dict[str, Floats]:
        return dict(self._other_columns)

    def places(self, numbers: Sequence[int]) -> Ints:
        """Where each of these rows is in the data set, or -1 if it was dropped."""
        places = np.searchsorted(self.clustered, numbers).clip(max=len(self.clustered) - 1)
        return np.where(self.clustered[places] == numbers, places, -1)

    @cached_property
    def _other_columns(self) -> dict[str, Floats]:
        readers = {
            column: NumberColumn("", column, cache(partial(self.decimal_mark, column)))
            for column in self.columns
            if self._is_other(column)
        }
        pieces: dict[Column, list[Floats]] = {column: [] for column in readers}
        for numbers, cells in self.chunks() if readers else ():
            kept = (self.places(numbers) >= 0).tolist()
            rows = list(compress(numbers, kept))
            for column in list(pieces):
                try:
                    piece = readers[column].convert(list(compress(cells[column.index], kept)), rows)
                    pieces[column].append(piece)
                except InputError:
                    # Taking a cell such as '<5' for a gap would give a wrong mean.
                    del pieces[column]
        whole = {self._title(column): np.concatenate(each) for column, each in pieces.items()}
        return {title: frozen(each) for title, each in whole.items() if not np.isnan(each).all()}

    def _is_other(self, column: Column) -> bool:
        if column in (*self.choice.columns, self.choice.truth, self.choice.label):
            return False
        is_counter = column.counts_rows and len(column.sample) > 4
        return column.is_numeric and not column.is_id and not is_counter

    def _title(self, column: Column) -> str:
        is_shared = sum(other.title == column.title for other in self.columns) > 1
        return f"{column.title} (column {column.index + 1})" if is_shared else column.title
