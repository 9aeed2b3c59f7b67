import numpy as np
import pytest

from kmeans_clips.tables import read_object
from kmeans_core.errors import InputError


class Frame:
    """As much of a data frame as the reader uses."""

    def __init__(self, **columns):
        self.columns = list(columns)
        self._columns = columns

    def __getitem__(self, name):
        return np.array(self._columns[name])


@pytest.mark.parametrize(
    "data",
    [
        np.array([[1.5, 2], [np.nan, 0], [3, 4]]),
        np.ma.masked_equal([[1.5, 2], [-99, 0], [3, 4]], -99),
        [[1.5, 2], [None, 0], [3, 4]],
        [["Ann", 1.5, 2], ["Bob", "", 0], ["Cy", 3, 4]],
        {"id": [7, 8, 9], "x": [1.5, None, 3], "y": (2, 0, 4)},
        Frame(name=["a", "b", "c"], x=[1.5, np.nan, 3], y=[2, 0, 4]),
    ],
)
def test_kinds_of_table(data):
    read = read_object(data)
    assert (read.values.tolist(), read.rows_dropped, read.name) == ([[1.5, 2], [3, 4]], 1, "data")


@pytest.mark.parametrize("data", [[1, 2, 3, 4, 5], range(1, 6), np.arange(1, 6, dtype=np.uint8)])
def test_one_dimension(data):
    read = read_object(data)
    assert (read.values.tolist(), read.columns) == ([[1], [2], [3], [4], [5]], ("column 1",))


def test_columns_truth_and_label():
    frame = Frame(who=["Ann", "Bob"], a=[1, 5], b=[2, 7], c=[3, 9], kind=[True, False])
    read = read_object(frame, columns=["C", "2"], truth="kind", label="who")
    assert (read.values.tolist(), read.columns) == ([[3, 1], [9, 5]], ("c", "a"))
    assert (read.truth.tolist(), read.names) == ([0, 1], ("Ann", "Bob"))


def test_dates_are_not_numbers():
    days = np.array(["2024-01-01", "2024-03-01"], dtype="datetime64[ns]")
    assert read_object({"day": days, "x": [4, 2]}).columns == ("x",)


def test_the_callers_array_is_not_shared():
    array = np.array([[1.0, 2.0], [3.0, 5.0]])
    assert not np.shares_memory(read_object(array).values, array)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "no rows"),
        ({}, "no rows"),
        (None, "is a NoneType"),
        (np.zeros((2, 2, 2)), "3 dimensions"),
        ([[1, 2], [3]], "differ in length"),
        ({"x": [1, 2], "y": [3]}, "same length"),
        ([1, "two", 3], "Row 2 of data has 'two'"),
        ([1, np.inf], "Row 2 of data has 'inf'"),
        (np.ones((2, 3)), "3 columns of numbers"),
    ],
)
def test_refusals(data, message):
    with pytest.raises(InputError, match=message):
        read_object(data)
