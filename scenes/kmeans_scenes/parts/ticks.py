"""Round numbers for an axis."""

import math

import numpy as np

from kmeans_core.numbers import fixed, number
from kmeans_scenes.words import N_, _

# By power of ten: trillions, billions, millions and thousands.
_SHORT_FORMS = {12: N_("{number}T"), 9: N_("{number}B"), 6: N_("{number}M"), 3: N_("{number}k")}


def linear_ticks(low: float, high: float, most: int) -> dict[float, str]:
    """At most `most` evenly spaced values from low to high, with labels that all differ."""
    if not high > low:
        return {low: number(low, 12)}
    rough = (high - low) / max(most, 1)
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
