from fractions import Fraction

import numpy as np
import pytest

from kmeans_core.algorithm.line_equation import as_typed, bisector_equation, dot
from kmeans_core.errors import InputError
from kmeans_core.numbers import LOCALE


@pytest.mark.parametrize(
    ("first", "second", "written"),
    [
        ((0, 0), (4, 2), "2x + y = 5"),
        ((4, 2), (0, 0), "2x + y = 5"),
        ((0, 0), (5, 0), "x = 2.5"),
        ((1, -1), (1, -4), "y = −2.5"),
        ((-1, 1), (1, -1), "x − y = 0"),
        ((0, 0), (1, 2), "2x + 4y = 5"),
        ((0.1, 0.2), (0.3, 0.6), "x + 2y = 1"),
        ((1, 1), (1.000000001, 1), "x = 1.0000000005"),
        ((0, 0), (4e30, 2e30), "2x + y = 5×10³⁰"),
        ((0, 0), (4e-30, 2e-30), "2x + y = 5×10⁻³⁰"),
        ((1.7e9, 0), (1.7e9 + 4, 2), "2x + y = 3400000005"),
        ((0, 0), (np.pi, 1), "x + 0.3183y ≈ 1.73"),
        ((4,), (6,), "x = 5"),
        ((0, 0, 0), (2, 2, 2), "x + y + z = 3"),
    ],
)
def test_hand_worked_equations(first, second, written):
    assert bisector_equation(first, second).text() == written


def test_typst_maths_keeps_factors_and_names_apart():
    assert bisector_equation((0, 0), (4e30, -2e30)).maths() == "2 x − y = 5 times 10^(30)"


def test_the_decimal_mark_follows_the_locale():
    line = bisector_equation((0, 0), (-24691, 0))
    before = LOCALE.set("de")
    try:
        assert line.text() == "x = −12345,5"
        assert line.maths() == 'x = −12345 class("normal", comma) 5'
    finally:
        LOCALE.reset(before)


@pytest.mark.parametrize("offset", [0, 1.7e9])
def test_a_rounded_line_still_passes_through_the_midpoint(offset):
    for means in np.random.default_rng(0).normal(offset, 1, (50, 2, 2)):
        line = bisector_equation(*means)
        middle = [(a + b) / 2 for a, b in zip(*map(as_typed, means), strict=True)]
        miss = abs(dot(line.coefficients, middle) - line.constant)
        assert miss < Fraction(np.abs(means[1] - means[0]).max()) / 1000


def test_equal_means_have_no_border():
    with pytest.raises(InputError, match="same point"):
        bisector_equation((1, 2), (1, 2))
