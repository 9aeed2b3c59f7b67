"""The numbers of a worked example, rounded as a student would round them."""

import math
from collections.abc import Iterable

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.numbers import list_separator, number
from kmeans_core.stories.loop import LoopStory
from kmeans_core.stories.worked import nearest_in

_MOST_EXTRA = 4  # digits, to tell a point's nearest centroid from its next
_LARGEST_IN_FULL = 1e10


class Distances:
    """Writes squared distances and their sums: to two decimals, or more if they are small."""

    def __init__(self, story: LoopStory) -> None:
        tables = np.vstack([story.table(each.before) for each in story.run.rounds])
        least = tables.min(1)
        typical = np.median(least[least > 0]) if least.any() else tables.max()
        self._decimals = max(2, 1 - _power(typical))
        rivals = np.where(nearest_in(tables), np.inf, tables).min(1)
        pairs = np.column_stack([least, rivals])[rivals < np.inf]
        self._extra = 0
        while self._extra < _MOST_EXTRA and any(self(a) == self(b) for a, b in pairs):
            self._extra += 1

    def __call__(self, value: float) -> str:
        if value >= _LARGEST_IN_FULL:
            return number(value, 4 + self._extra)
        return _written(value, self._decimals_of(value))

    def sign(self, value: float) -> str:
        """An equals sign only if it is written in full."""
        in_full = value < _LARGEST_IN_FULL and _is_whole(value, self._decimals_of(value))
        return "=" if in_full else "≈"

    def _decimals_of(self, value: float) -> int:
        return max(0, min(self._decimals, 4 - _power(value))) + self._extra


class Coordinates:
    """Writes places among the (n, d) `values`, finely enough to work distances out from."""

    def __init__(self, values: Floats) -> None:
        self._decimals = [_decimals_for(column) for column in values.T]
        samples = [self.each(row) for row in (*values, values.min(0) + np.ptp(values, axis=0) / 3)]
        # A comma within a number must not read as the one between two numbers.
        has_commas = any("," in each for row in samples for each in row)
        self._separator = "; " if has_commas else list_separator()

    def __call__(self, place: Floats) -> str:
        """(2, 10), or a bare number for one column."""
        words = self.each(place)
        separator = "; " if any("," in each for each in words) else self._separator
        return f"({separator.join(words)})" if words[1:] else words[0]

    def each(self, place: Floats) -> list[str]:
        return [self.one(value, column) for column, value in enumerate(place)]

    def one(self, value: float, column: int) -> str:
        return _written(value, self._decimals[column])

    def sign(self, values: Iterable[float], columns: Iterable[int]) -> str:
        """An equals sign only if these values are written in full."""
        pairs = zip(values, columns, strict=True)
        return "=" if all(_is_whole(value, self._decimals[at]) for value, at in pairs) else "≈"


def _decimals_for(column: Floats) -> int:
    """At least four digits of its range, and all of a value that was typed with a few more."""
    power = _power(np.ptp(column) or np.abs(column).max())
    least = max(3 - power, 3 if power < 2 else 1 if power < 5 else 0)
    typed = (at for at in range(least, least + 3) if all(_is_whole(each, at) for each in column))
    return next(typed, least)


def _power(value: float) -> int:
    return math.floor(math.log10(abs(value))) if value else 0


def _is_whole(value: float, decimals: int) -> bool:
    return math.isclose(value, round(value, decimals), rel_tol=1e-14, abs_tol=1e-6 / 10**decimals)


def _written(value: float, decimals: int) -> str:
    """Halves go away from zero, as at school: 53.125 is 53.13."""
    rounded = round(value + math.copysign(1e-7 / 10**decimals, value), decimals)
    return number(rounded or 0.0, min(15, max(1, _power(rounded) + 1 + decimals)))
