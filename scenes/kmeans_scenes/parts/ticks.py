"""Round numbers for an axis. Imports no Manim."""

import math

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import fixed, number
from kmeans_scenes.words import N_, _

# By power of ten: trillions, billions, millions and thousands.
# Note: On a crowded axis: T is 10¹², B is 10⁹, M is 10⁶ and k is 10³.
_SHORT_FORMS = {12: N_("{number}T"), 9: N_("{number}B"), 6: N_("{number}M"), 3: N_("{number}k")}
_FIRST_YEAR, _LAST_YEAR = 1000, 2200
_MARGIN = 0.06  # of the data's range, by which a tick may lie outside it


class ColumnTicks:
    """Ticks in the file's units for one of one or two columns.

    They run along the data within `shown`, a (2, 2) box in the view, or else along its bulk.
    """

    def __init__(self, data: Dataset, axis: int, shown: Floats | None = None) -> None:
        shown = data.bulk if shown is None else shown.clip(*data.corners)
        column = data.values[:, axis]
        ends = data.to_units(shown[:, : data.dimensions])[:, axis]
        # The way back to the file's units is inexact, and could turn a 0 into 1e-16.
        reaches_the_end = shown[:, axis] == data.corners[:, axis]
        extremes = column.min(), column.max()
        self.low, self.high = np.where(reaches_the_end, extremes, ends.clip(*extremes)).tolist()
        self._log = data.log
        self._years = _FIRST_YEAR <= self.low <= self.high <= _LAST_YEAR
        spans_years = self._years and self.high - self.low >= 2
        self._whole = spans_years or bool((column == np.rint(column)).all())

    def at_most(self, most: int) -> dict[float, str]:
        """Values and their labels."""
        low, high = self.low, self.high
        if self._log and not (low > 0 and high < 8 * low):
            return logarithmic_ticks(low, high, most)
        margin = 0 if self._log else _MARGIN * (high - low)
        ticks = linear_ticks(low - margin, high + margin, most, self._whole)
        if self._years and self._whole:
            # No language groups the digits of a year.
            return {value: str(round(value)) for value in ticks}
        return ticks


def linear_ticks(low: float, high: float, most: int, whole: bool = False) -> dict[float, str]:
    """At most `most` evenly spaced values from low to high, with labels that all differ."""
    if not high > low:
        return {low: number(low, 12)}
    rough = (high - low) / max(most, 1)
    if whole:
        rough = max(rough, 1)
    for factor in (1, 2, 5, 10, 20, 50):
        step = factor * 10.0 ** math.floor(math.log10(rough))
        multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        if len(multiples) <= most:
            break
    power = math.floor(math.log10(step) + 1e-9)
    largest = max(abs(low), abs(high))
    return {i * step: _label(i * step, power, largest) for i in multiples}


def logarithmic_ticks(low: float, high: float, most: int) -> dict[float, str]:
    """For an axis that spaces values by their logarithm. `low` may be 0."""
    if low > 0 and high < 8 * low:
        return linear_ticks(low, high, most)
    # On a long axis that starts at 0, a tick at 1 would stand too close to it.
    first = math.floor(math.log10(low)) if low > 0 else 1 if high >= 100 else 0
    powers = 10.0 ** np.arange(first, max(first, math.ceil(math.log10(max(high, 1e-300)))) + 1)
    values = [v for v in np.outer(powers, [1, 2, 5]).ravel().tolist() if low <= v <= high]
    if len(values) > most:
        values = [v for v in powers.tolist() if low <= v <= high]
        values = values[:: math.ceil(len(values) / most) or 1]
    labels = {v: _label(v, math.floor(math.log10(v) + 1e-9), v) for v in values}
    return labels if low > 0 else {0.0: "0", **labels}


def _label(value: float, step_power: int, largest: float) -> str:
    if value == 0:
        return "0"
    if not 1e-5 < largest < 1e15:
        return number(value, max(1, math.floor(math.log10(largest)) - step_power + 1))
    for power, short_form in _SHORT_FORMS.items():
        if largest >= max(10**power, 10_000) and step_power >= power - 1:
            figure = fixed(value / 10**power, max(0, power - step_power))
            return _(short_form).format(number=figure)
    return fixed(value, max(0, -step_power))
