"""Where a centroid lies, stored so that no value of any row can be read from it.

A start is made of rows, and a small cluster's mean gives its rows away. So those are stored only
as places within the table's own spread, which is stored nowhere. Where anyone could guess that
spread, as for ratings from 1 to 5, the place is left at 0.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from pydantic import Field, model_validator

from kmeans_clips.settings import Settings
from kmeans_core.algorithm.distances import costs, nearest
from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import Dataset

_FEWEST_ROWS = 4  # whose mean may be stored
_DECIMALS = 3
_MOST_LEVELS = 11  # of a scale, such as 0 to 10
_SAME_ROW = 1e-6  # of the table's extent
_EXACT, _NEAR = 0.001, 0.06  # as distances between places


class Position(Settings):
    mean: tuple[float, ...] = ()  # in the file's units
    place: tuple[float, ...] = ()  # -1 and 1 are each column's 5th and 95th percentiles
    row: int | None = Field(default=None, ge=1)  # the one that lies there, among the rows used

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, given: Any) -> Any:
        return {"mean": given} if isinstance(given, list) else given

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if bool(self.mean) == bool(self.place):
            raise ValueError("a centroid needs either a mean or a place")
        return self


class Locator:
    """Converts between stored positions and points in one table's clustered space."""

    def __init__(self, data: Dataset, first_rows: int | None = None) -> None:
        self._data, self._first_rows = data, first_rows

    @classmethod
    def fitting(cls, data: Dataset, rows_before: int | None, positions: Sequence[Position]) -> Self:
        """If rows were only added at the end, those that were there still give the same places."""
        known = [
            (position.row - 1, position.place)
            for position in positions
            if position.row and position.row <= data.n
        ]
        before = cls(data, rows_before)
        stayed = [np.abs(before._places[row] - place).max() <= _NEAR for row, place in known]
        return before if 2 * sum(stayed) > len(stayed) else cls(data)

    def of_centroids(self, centroids: Floats) -> tuple[Position, ...]:
        data, found = self._data, []
        labels = nearest(data.points, centroids)
        for j, centroid in enumerate(centroids):
            members = data.values[labels == j]
            if len(members) >= _FEWEST_ROWS and np.ptp(members, axis=0).any():
                found.append(Position(mean=self._blurred(data.to_units(centroid), members)))
            else:
                found.append(self._of_row(int(costs(data.points, centroid).argmin())))
        return tuple(found)

    def of_start(self, start: Floats, flat: bool) -> tuple[Position, ...]:
        """If `flat`, the start lies in the table's view, and so do the rows that it was put on."""
        data, found = self._data, []
        rows = data.view.project(data.points) if flat else data.points
        tolerance = (_SAME_ROW * np.ptp(data.corners, axis=0).max()) ** 2
        for centroid in start:
            squares = costs(rows, data.view.project(centroid) if flat else centroid)
            if squares[row := int(squares.argmin())] <= tolerance:
                found.append(self._of_row(row))
            else:
                found.append(Position(place=self._place(centroid)))
        return tuple(found)

    def located(self, positions: Sequence[Position]) -> Floats:
        """(m, d) in the clustered space. A mean may have no finite position there."""
        found: list[Floats] = []
        for position in positions:
            found.append(self._located(position, taken=found))
        return np.array(found)

    def _of_row(self, row: int) -> Position:
        return Position(place=self._place(self._data.points[row]), row=row + 1)

    def _located(self, position: Position, taken: Sequence[Floats]) -> Floats:
        points, (middle, reach) = self._data.points, self._frame
        if position.mean:
            with np.errstate(all="ignore"):
                return self._data.to_space(np.array(position.mean))
        if position.row:
            return np.asarray(points[self._row(position.place, position.row - 1, taken)])
        return np.asarray(middle + reach * np.array(position.place))

    def _row(self, place: Sequence[float], index: int, taken: Sequence[Floats]) -> int:
        """An edit shifts the places a little, and one that adds or removes rows their numbers."""
        points = self._data.points
        gaps = np.abs(self._places - place).max(1)
        for each in taken:
            gaps[(points == each).all(1)] = np.inf
        shifts = np.abs(np.arange(len(gaps)) - index) / len(gaps)
        if gaps.min() <= _EXACT:
            return int(np.where(gaps <= _EXACT, shifts, np.inf).argmin())
        if index < len(gaps) and gaps[index] <= max(_NEAR, 2 * gaps.min()):
            return index
        return int((gaps + _NEAR * shifts).argmin())

    def _place(self, point: Floats) -> tuple[float, ...]:
        return tuple((self._placed(point).round(_DECIMALS) + 0.0).tolist())

    def _placed(self, points: Floats) -> Floats:
        middle, reach = self._frame
        return np.where(reach > 0, (points - middle) / np.where(reach > 0, reach, 1), 0.0)

    @cached_property
    def _places(self) -> Floats:
        return self._placed(self._data.points)

    @cached_property
    def _frame(self) -> tuple[Floats, Floats]:
        """Percentiles move little when a few far rows come or go, or when one group grows."""
        points = self._data.points[: self._first_rows]
        least, low, high, most = np.quantile(points, [0, 0.05, 0.95, 1], axis=0)
        levels = np.array([len(np.unique(column[:1000])) for column in points.T])
        # Few values, or many rows at both extremes, show a scale whose ends anyone knows.
        few = (levels <= _MOST_LEVELS) & (levels <= len(points) / 2)
        is_a_scale = few | ((low == least) & (high == most) & (len(points) > 2 * _MOST_LEVELS))
        width = np.where(high > low, high - low, most - least)
        return (low + high) / 2, np.where(is_a_scale, 0, width / 2)

    def _blurred(self, mean: Floats, members: Floats) -> tuple[float, ...]:
        """Rounded to about the cluster's spread, since two exact means would reveal a new row."""
        found = []
        for value, column in zip(mean.tolist(), members.T, strict=True):
            spread = float(column.std()) if np.ptp(column) else abs(value) / 100
            if self._data.log:
                spread = min(spread, abs(value) / 3)
            digit = math.floor(math.log10(spread)) if spread else 0
            found.append(round((value // 10.0**digit + 0.5) * 10.0**digit, 1 - digit))
        return tuple(found)
