"""`bisector`: the algebra of the border between two means.

The picture is measured from the midpoint, in gaps (the distance between the means), and worked out
in exact fractions. So it is the same for huge, tiny and nearly equal means.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from kmeans_core.algorithm.line_equation import (
    Exact,
    LineEquation,
    as_typed,
    bisector_equation,
    dot,
    to_resolve,
)
from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import MAX_MAGNITUDE, Dataset
from kmeans_core.errors import InputError
from kmeans_core.stories.story import Story

_MOST_DIGITS = 8  # A longer coordinate is rounded to what the picture can show.
_SMALLEST_SQUARE = 0.18  # of the grid, in gaps
_GRID_REACH = 2  # gaps each way from the midpoint


@dataclass(frozen=True)
class Mean:
    coordinates: Exact
    rounded: bool  # whether they are shorter than the ones given


@dataclass(frozen=True, eq=False, kw_only=True)
class BisectorStory(Story):
    means: tuple[Mean, Mean]
    direction: Floats  # (2,) the unit vector from the first mean to the second
    origin: Floats  # (2,) in gaps from the midpoint
    square: Fraction  # the side of one square of the grid
    grid: tuple[dict[Fraction, float], ...]  # per axis: a line's value, and its place in gaps
    substituted: LineEquation  # the formula with these means put in
    equation: LineEquation  # the same in lowest terms


def tell(means: Sequence[Sequence[float]] = ((0, 0), (4, 2))) -> BisectorStory:
    _check(means)
    equation = bisector_equation(*means)
    first, second = map(as_typed, means)
    step = tuple(b - a for a, b in zip(first, second, strict=True))
    middle = [a + along / 2 for a, along in zip(first, step, strict=True)]
    gap = Fraction(math.hypot(*step))
    square = _round_length(gap * Fraction(_SMALLEST_SQUARE))
    return BisectorStory(
        data=Dataset(np.array(means, dtype=float), ("x", "y"), name="means", noun="means"),
        runs=(),
        means=(_shortened(first, gap), _shortened(second, gap)),
        direction=np.array([float(along / gap) for along in step]),
        origin=np.array([float(-value / gap) for value in middle]),
        square=square,
        grid=tuple(_grid_lines(value, gap, square) for value in middle),
        substituted=LineEquation(step, (dot(second, second) - dot(first, first)) / 2),
        equation=equation,
    )


def _check(means: Sequence[Sequence[float]]) -> None:
    example = 'for example `means` "0,0;4,2"'
    if [len(mean) for mean in means] != [2, 2]:
        raise InputError(f"Give two means with two numbers each, {example}.")
    for value in (value for mean in means for value in mean):
        if value and not 1 / MAX_MAGNITUDE < abs(value) < MAX_MAGNITUDE:
            raise InputError(
                f"A mean cannot hold {value:g}. Use 0 or numbers whose size is between "
                f"{1 / MAX_MAGNITUDE:g} and {MAX_MAGNITUDE:g}, {example}."
            )
    if tuple(means[0]) == tuple(means[1]):
        raise InputError(
            "The two means are the same point (to 16 digits), so no border lies between them. "
            f"Move one of them, {example}."
        )


def _shortened(mean: Exact, gap: Fraction) -> Mean:
    shown = tuple(
        value
        if float(f"{float(value):.{_MOST_DIGITS}g}") == float(value)
        else to_resolve(value, gap)
        for value in mean
    )
    return Mean(shown, rounded=shown != mean)


def _round_length(least: Fraction) -> Fraction:
    power = Fraction(10) ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10, 20) if factor * power >= least)


def _grid_lines(middle: Fraction, gap: Fraction, square: Fraction) -> dict[Fraction, float]:
    low, high = ((middle + side * _GRID_REACH * gap) / square for side in (-1, 1))
    values = (i * square for i in range(math.ceil(low), math.floor(high) + 1))
    return {value: float((value - middle) / gap) for value in values}
