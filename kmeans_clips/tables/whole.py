"""Every column and row of a user's table, read again only when they are wanted."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from kmeans_clips.tables.cells import Exact
from kmeans_clips.tables.columns import Choice, Column
from kmeans_clips.tables.convert import NumberColumn
from kmeans_clips.tables.grid import Row
from kmeans_core.arrays import Floats, Ints, frozen
from kmeans_core.data.table import Table
from kmeans_core.errors import InputError

Chunk = tuple[Sequence[int], list[Row]]  # Row numbers, and columns of cells.


class Sheet(NamedTuple):
    """A table as text, with the rows that were dropped."""

    headings: Row
    decimal_mark: str
    # Where some rows are in the data set, with -1 for a dropped one, and their columns of cells.
    chunks: Iterator[tuple[Ints, list[Row]]]


@dataclass(frozen=True, eq=False)
class WholeTable(Table):
    columns: Sequence[Column]
    choice: Choice
    chunks: Callable[[], Iterator[Chunk]]  # Every row of data, from the top at each call.
    clustered: Ints  # The numbers of the rows that were kept, in order.
    decimal_mark: Callable[[Column], str] = lambda column: "."
    usual_mark: Callable[[], str] = lambda: "."  # Of the table as a whole, and never in doubt.
    row_names: Callable[[], Row] | None = None  # A heading, and a name for each row from 1.

    def other_columns(self) -> dict[str, Floats]:
        return dict(self._other_columns)

    def sheet(self) -> Sheet:
        mark, names = self.usual_mark(), self.row_names() if self.row_names else []
        headings = [each.title if each.heading is None else each.heading for each in self.columns]

        def chunks() -> Iterator[tuple[Ints, list[Row]]]:
            for numbers, columns in self.chunks():
                named = [[names[number] for number in numbers]] if names else []
                yield self._places(numbers), named + [_typed(cells, mark) for cells in columns]

        return Sheet(names[:1] + headings, mark, chunks())

    def _places(self, numbers: Sequence[int]) -> Ints:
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
            kept = (self._places(numbers) >= 0).tolist()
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


def _typed(cells: Row, mark: str) -> Row:
    """With the numbers that were stored as numbers written as a person would type them."""
    return [
        cell if type(cell) is not Exact else "" if cell == "nan" else cell.replace(".", mark)
        for cell in cells
    ]
