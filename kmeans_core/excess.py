"""How much worse one answer is than another."""

import math

from kmeans_core.numbers import number, percent


def times(higher: float, lower: float) -> float:
    return higher / lower if lower else math.inf


def excess(ratio: float) -> str:
    """The words that go before "inertia": 77% more, 16 times the."""
    if ratio < 2:
        return f"{percent(ratio - 1)} more"
    return f"{number(ratio, 2)} times the" if ratio < 1e4 else "far more"
