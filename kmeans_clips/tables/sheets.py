"""The table of any data set as text, to be written out again."""

from typing import Any

from kmeans_clips.tables.objects import read_object
from kmeans_clips.tables.whole import Sheet, WholeTable
from kmeans_core.data.builtin import BUILT_IN
from kmeans_core.data.dataset import Dataset


def sheet_of(data: Dataset) -> Sheet:
    if data.is_built_in:
        data = read_object(_columns_of(BUILT_IN[data.name]()), columns=["1"])
    assert isinstance(data.table, WholeTable)
    return data.table.sheet()


def _columns_of(built_in: Dataset) -> dict[str, Any]:
    columns: dict[str, Any] = dict(zip(built_in.columns, built_in.values.T, strict=True))
    if built_in.truth is not None and built_in.group_names:
        columns[built_in.truth_column] = [built_in.group_names[j] for j in built_in.truth]
    return columns
