"""The number of partitions, against its recurrence and known values."""

import math

import pytest

from kmeans_core.numbers import LOCALE
from kmeans_core.stories.proof.partitions import (
    log_partitions,
    partitions,
    written_partitions,
)


def test_a_new_point_joins_a_group_or_starts_one():
    assert partitions(1, 1) == 1
    for n in range(2, 30):
        for k in range(1, n + 1):
            assert partitions(n, k) == k * partitions(n - 1, k) + partitions(n - 1, k - 1)


@pytest.mark.parametrize("k", [1, 2, 5, 20])
def test_the_shortcut_for_many_rows_agrees_with_the_exact_count(k):
    for n in (40 * k, 40 * k + 1, 1000):
        assert log_partitions(n, k) == pytest.approx(math.log10(partitions(n, k)), abs=1e-10)


@pytest.mark.parametrize(
    ("n", "k", "written"),
    [
        (6, 2, "31"),
        (10, 3, "9,330"),
        (7, 7, "1"),
        (100_000, 1, "1"),
        (300, 5, "4.1×10²⁰⁷"),
        (100_000, 2, "5.0×10³⁰¹⁰²"),
        (196 + 1, 2, "1.0×10⁵⁹"),
        (486, 2, "1.0×10¹⁴⁶"),  # 9.99×10¹⁴⁵ rounds up to the next power.
    ],
)
def test_written(n, k, written):
    assert written_partitions(n, k) == written


def test_written_follows_the_locale():
    before = LOCALE.set("de")
    try:
        assert written_partitions(10, 3) == "9.330"
        assert written_partitions(300, 5) == "4,1×10²⁰⁷"
    finally:
        LOCALE.reset(before)
