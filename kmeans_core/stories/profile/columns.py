"""One column of a table, cluster by cluster, in the file's own units."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Bools, Floats
from kmeans_core.data.bulk import bulk_of, middle_of
from kmeans_core.numbers import fixed, number, with_power

_MOST_WIDENING = 4  # times its length that the bulk is widened to hold a far mean
_MOST_DIGITS, _MOST_OUTLIER_DIGITS = 9, 8
_LITTLE_MORE = 1.35
_YEARS = (1800, 2100)


@dataclass(frozen=True)
class Rounding:
    """How a column's means are written: to `decimals`, in units of ten to the `power`."""

    decimals: int
    power: int = 0
    is_year: bool = False
    limit: float = math.inf  # An outlier's mean beyond this gets a power of its own.

    @classmethod
    def of(cls, means: Floats, bulk: float, is_year: bool) -> Rounding:
        """Two digits of the differences between the means, whose values span about `bulk`."""
        usual = float(np.median(np.abs(means)) or np.abs(means).max())
        if not usual:
            return cls(0)
        step = float(np.clip(np.ptp(means), bulk / 10, bulk)) or usual / 10
        size = max(usual, step)
        power = 0 if 1e-3 <= size < 1e7 else 3 * math.floor(math.log10(size) / 3)
        shown = means / 10.0**power
        decimals = max(0, 2 - math.ceil(math.log10(step / 10.0**power)))
        # Beside one large mean, the small ones would be down to one digit, or none.
        are_small = usual / 10.0**power < 10.0 ** (1 - decimals)
        if are_small or (shown.round(decimals) == 0)[shown != 0].any():
            decimals += 1
        whole_digits = max(1, 1 + math.floor(math.log10(size / 10.0**power)))
        decimals = min(decimals, _MOST_DIGITS - whole_digits)
        while decimals and (shown.round(decimals) == shown.round(decimals - 1)).all():
            decimals -= 1
        limit = 10.0 ** max(_MOST_OUTLIER_DIGITS - decimals, whole_digits + 1)
        return cls(decimals, power, is_year, limit)

    def figure(self, value: float) -> str:
        """Without the power, which a heading gives once."""
        shown = value / 10.0**self.power
        if abs(shown) >= self.limit:
            return _scientific(shown)
        figure = fixed(shown, self.decimals)
        if self.is_year and not figure[1].isdigit():
            return figure[0] + figure[2:]  # Years have no mark between thousands.
        return figure

    def in_full(self, value: float) -> str:
        """With the power, for a sentence."""
        if abs(value / 10.0**self.power) >= self.limit:
            return _scientific(value)
        return with_power(self.figure(value), self.power)


def _scientific(value: float) -> str:
    power = math.floor(math.log10(abs(value)))
    return with_power(number(value / 10.0**power, 2), power)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    index: int | None  # among the clustered columns, if it is one
    values: Floats  # (n,) NaN for a gap
    means: Floats  # (k,) NaN where a cluster has only gaps
    extremes: Floats  # (k, 2) each cluster's least and greatest value
    overall: float  # the mean of all rows
    low: float  # A strip shows the values from here...
    high: float  # ...to here.
    spread: float  # the standard deviation, with far values counted as at the strip's ends
    rounding: Rounding

    @classmethod
    def of(cls, name: str, index: int | None, values: Floats, run: Trace) -> Column:
        known = values[~np.isnan(values)]
        means = cluster_means(values, run)
        overall = float(np.clip(known.mean(), known.min(), known.max()))
        marks = np.append(means[~np.isnan(means)], overall)
        bulk = _bulk(known)
        low, high = _widened(bulk, marks)
        is_year = _YEARS[0] <= known.min() <= known.max() <= _YEARS[1] and not (known % 1).any()
        rounding = Rounding.of(marks, bulk[1] - bulk[0], bool(is_year))
        spread = float(known.clip(low, high).std()) if high > low else 0.0
        return cls(
            name, index, values, means, _extremes(values, run), overall, low, high, spread, rounding
        )

    @property
    def is_used(self) -> bool:
        return self.index is not None

    @property
    def overflows(self) -> bool:
        """Whether any value lies beyond the strip."""
        return bool(np.nanmin(self.extremes) < self.low or np.nanmax(self.extremes) > self.high)

    def holds(self, values: ArrayLike) -> Bools:
        """Which values lie within the strip. A gap does not."""
        return np.asarray(np.greater_equal(values, self.low) & np.less_equal(values, self.high))

    def along(self, values: ArrayLike) -> Floats:
        """0 at the strip's low end, and 1 at its high end."""
        if self.high == self.low:
            return np.full(np.shape(values), 0.5)
        return np.asarray(np.subtract(values, self.low) / (self.high - self.low))

    def looks_equal(self, first: float, second: float) -> bool:
        return self.rounding.figure(first) == self.rounding.figure(second)


def cluster_means(values: Floats, run: Trace) -> Floats:
    """(k,) of the values that are not NaN."""
    known = ~np.isnan(values)
    labels, values = run.labels[known], values[known]
    counts = np.bincount(labels, minlength=run.k)
    # Measured from one of them, so that equal values have exactly that mean.
    sums = np.bincount(labels, values - values[0], minlength=run.k)
    offsets = np.divide(sums, counts, out=np.full(run.k, np.nan), where=counts > 0)
    return np.asarray((values[0] + offsets).clip(values.min(), values.max()))


def share_between(values: Floats, run: Trace) -> float:
    """The share of a column's variance that lies between the clusters, from 0 to 1."""
    known = ~np.isnan(values)
    if not known.any() or not np.ptp(values[known]):
        return 0.0
    return float(cluster_means(values, run)[run.labels[known]].var() / values[known].var())


def _extremes(values: Floats, run: Trace) -> Floats:
    least, most = np.full((2, run.k), np.nan)
    np.fmin.at(least, run.labels, values)
    np.fmax.at(most, run.labels, values)
    return np.column_stack([least, most])


def _bulk(values: Floats) -> tuple[float, float]:
    """What a plot of this column alone would frame, or all of it if that is little more."""
    seen = np.column_stack([values, np.zeros(len(values))])
    low, high = bulk_of(seen, middle_of(seen), np.array([seen.min(0), seen.max(0)]))[:, 0]
    if np.ptp(values) <= _LITTLE_MORE * (high - low):
        low, high = values.min(), values.max()
    return float(low), float(high)


def _widened(bulk: tuple[float, float], marks: Floats) -> tuple[float, float]:
    """To hold the marks, nearest first, as far as that does not squash the bulk."""
    low, high = bulk
    most = _MOST_WIDENING * (high - low) or np.inf
    for mark in sorted(marks.tolist(), key=lambda mark: abs(mark - sum(bulk) / 2)):
        if max(high, mark) - min(low, mark) <= most:
            low, high = min(low, mark), max(high, mark)
    return low, high
