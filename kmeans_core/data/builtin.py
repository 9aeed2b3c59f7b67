"""The built-in data sets. Each brings its own k and true groups."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import Dataset


def customers() -> Dataset:
    centres = [(22, 22), (25, 50), (55, 80), (80, 25), (105, 70)]
    groups = _blobs(centres, counts=[50, 50, 60, 80, 60], spreads=[5, 5, 7, 8, 7], seed=1)
    data = _synthetic("customers", groups, ("income", "spending"), noun="customers")
    return replace(data, show_axes=True)


def is_customers(data: Dataset) -> bool:
    """Whether these are the built-in customers, and not a file of that name."""
    return data.name == "customers" and data.is_built_in


def six() -> Dataset:
    return Dataset(
        np.array([[1.0], [2], [3], [8], [9], [10]]),
        ("engagement",),
        name="six",
        truth=np.repeat([0, 1], 3),
        k=2,
        start=np.array([[4.0], [6]]),
    )


def moons() -> Dataset:
    upper = _arc(np.linspace(0, np.pi, 150))
    return _synthetic("moons", _jittered([upper, np.array([1, 0.5]) - upper]))


def rings() -> Dataset:
    outer = _arc(np.linspace(0, 2 * np.pi, 150, endpoint=False))
    return _synthetic("rings", _jittered([0.4 * outer, outer]))


def stretched() -> Dataset:
    bars = _blobs([(0, -2), (0, 0), (0, 2)], counts=[100] * 3, spreads=[(2, 0.25)] * 3, seed=0)
    turn = _arc(np.radians([30.0, 120.0]))
    return _synthetic("stretched", [bar @ turn for bar in bars])


def uneven() -> Dataset:
    groups = _blobs([(0, 0), (3.5, 0)], counts=[240, 60], spreads=[1.5, 0.3], seed=0)
    return _synthetic("uneven", groups)


def iris() -> Dataset:
    data = _from_scikit_learn("iris", noun="flowers", scaled=False)
    return replace(data, truth_column="species", group_names=("setosa", "versicolor", "virginica"))


def wine() -> Dataset:
    # Unscaled, proline alone would decide the clusters.
    data = _from_scikit_learn("wine", noun="wines", scaled=True)
    return replace(data, truth_column="cultivar", group_names=("1", "2", "3"))


BUILT_IN: dict[str, Callable[[], Dataset]] = {
    make.__name__: make for make in (customers, six, moons, rings, stretched, uneven, iris, wine)
}


def _blobs(
    centres: Sequence[tuple[float, float]],
    counts: Sequence[int],
    spreads: Sequence[float | tuple[float, float]],
    seed: int,
) -> list[Floats]:
    generator = np.random.default_rng(seed)
    return [
        generator.normal(centre, spread, (count, 2))
        for centre, count, spread in zip(centres, counts, spreads, strict=True)
    ]


def _arc(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _jittered(groups: list[Floats]) -> list[Floats]:
    generator = np.random.default_rng(0)
    return [generator.normal(group, 0.05) for group in groups]


def _synthetic(
    name: str, groups: list[Floats], columns: tuple[str, str] = ("x", "y"), noun: str = "points"
) -> Dataset:
    truth = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    return Dataset(
        np.vstack(groups), columns, name, noun, truth=truth, k=len(groups), show_axes=False
    )


def _from_scikit_learn(name: str, noun: str, scaled: bool) -> Dataset:
    from sklearn import datasets

    bunch = getattr(datasets, f"load_{name}")()
    columns = tuple(bunch.feature_names)
    return Dataset(bunch.data, columns, name, noun, truth=bunch.target, scaled=scaled, k=3)
