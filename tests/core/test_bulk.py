"""Counting a table's repeated rows."""

import numpy as np

from kmeans_core.data.bulk import Repeats


def test_repeats_agree_with_sorting_whole_rows():
    values = np.random.default_rng(0).integers(-2, 3, (50_000, 6)).astype(float)
    values[::2] *= -1  # Zero and minus zero are one value.
    repeats = Repeats.of(values)
    _, first, counts = np.unique(values + 0.0, axis=0, return_index=True, return_counts=True)
    assert dict(zip(repeats.first, repeats.counts, strict=True)) == dict(
        zip(first, counts, strict=True)
    )
    assert (values[repeats.first[repeats.point_of]] == values).all()


def test_chance_twins_do_not_matter_but_one_heavy_point_does():
    values = np.random.default_rng(0).normal(size=(200, 2))
    values[:4] = values[4:8]
    assert not Repeats.of(values).matter
    values[:40] = values[40:80]
    assert not Repeats.of(values).matter
    values[:12] = 0
    assert Repeats.of(values).matter
