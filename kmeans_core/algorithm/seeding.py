"""The three ways to start. They use the generator exactly as scikit-learn does."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.algorithm.distances import Cloud, costs
from kmeans_core.algorithm.trace import Draw, Init
from kmeans_core.arrays import Floats


def draw_start(
    cloud: Cloud, k: int, init: Init, generator: np.random.RandomState
) -> tuple[Draw, ...]:
    """Pick k of the points as centroids."""
    points, n = cloud.points, len(cloud.points)
    uniform = np.full(n, 1 / n)
    if init == "random":
        picks = generator.choice(n, k, replace=False, p=uniform).tolist()
        return tuple(Draw(j, pick, 1 / (n - j), (pick,)) for j, pick in enumerate(picks))

    first = int(generator.choice(n, p=uniform))
    draws = [Draw(0, first, 1 / n, (first,))]
    weights = costs(points, points[first])
    for cluster in range(1, k):
        total = float(weights.sum())
        pointers = generator.uniform(size=candidates_per_draw(k) if init == "k-means++" else 1)
        candidates = np.searchsorted(weights.cumsum(), pointers * total).clip(max=n - 1).tolist()
        outcomes = cloud.lowered(weights, points[candidates])
        totals = [float(outcome.sum()) for outcome in outcomes]
        kept = totals.index(min(totals))
        point = candidates[kept]
        chance = float(weights[point]) / total if total else 0.0
        draws.append(
            Draw(cluster, point, chance, tuple(candidates), tuple(pointers.tolist()), tuple(totals))
        )
        weights = outcomes[kept]
    return tuple(draws)


def candidates_per_draw(k: int) -> int:
    """How many candidates scikit-learn's k-means++ tries for each centroid."""
    return 2 + int(np.log(k))


def start_of(points: Floats, draws: Sequence[Draw]) -> Floats:
    """(len(draws), d) the drawn points, in the order drawn."""
    return points[[draw.point for draw in draws]]
