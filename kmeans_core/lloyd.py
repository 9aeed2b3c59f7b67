"""Lloyd's loop, and restarts of it."""

import numpy as np

from kmeans_core.arrays import Floats, Ints, frozen
from kmeans_core.distances import Cloud, costs
from kmeans_core.errors import InputError
from kmeans_core.seeding import draw_start, start_of
from kmeans_core.trace import MAX_K, Init, Rescue, Round, Seeding, Trace

MAX_ROUNDS = 3000


def lloyd(points: Floats, start: Floats, max_rounds: int = MAX_ROUNDS) -> Trace:
    """Run the loop on (n, d) points from (k, d) centroids until no point switches."""
    _check_k(len(start), len(points))
    return Trace(_rounds(Cloud(points), frozen(np.array(start, dtype=float)), max_rounds))


def kmeans(
    points: Floats, k: int, init: Init = "k-means++", seed: int = 0, restarts: int = 1
) -> Trace:
    """The run that `KMeans(k, init=init, n_init=restarts, random_state=seed, tol=0)` keeps."""
    _check_k(k, len(points))
    generator = np.random.RandomState(seed)
    cloud = Cloud(points)

    def attempt() -> Trace:
        draws = draw_start(points, k, init, generator)
        rounds = _rounds(cloud, frozen(start_of(points, draws)), MAX_ROUNDS)
        return Trace(rounds, Seeding(init, seed, restarts, draws))

    best = attempt()
    for _ in range(restarts - 1):
        rival = attempt()
        if rival.inertia < best.inertia and not same_partition(rival.labels, best.labels):
            best = rival
    return best


def same_partition(labels: Ints, others: Ints) -> bool:
    """Whether two labellings with as many clusters differ in their numbering at most."""
    translation = np.empty(labels.max() + 1, np.intp)
    translation[labels] = others
    return bool((translation[labels] == others).all())


def too_few_points(distinct: int, k: int) -> InputError:
    points = "1 distinct point" if distinct == 1 else f"{distinct} distinct points"
    return InputError(
        f"The data has {points}, but {k} clusters were asked for. Use -k {distinct} or fewer."
    )


def _check_k(k: int, n: int) -> None:
    if not 1 <= k <= MAX_K:
        raise InputError(f"k must be between 1 and {MAX_K}, not {k}.")
    if n < k:
        raise too_few_points(n, k)


def _rounds(cloud: Cloud, before: Floats, max_rounds: int) -> tuple[Round, ...]:
    rounds: list[Round] = []
    k = len(before)
    labels = cloud.nearest(before)
    switched = len(labels)
    while True:
        assigned_costs = costs(cloud.points, before, labels)
        sizes = np.bincount(labels, minlength=k)
        rescues: tuple[Rescue, ...] = ()
        if not sizes.all():
            rescues = _rescue(cloud.points, labels, assigned_costs, k)
            sizes = np.bincount(labels, minlength=k)
        after = frozen(cloud.means(labels, sizes))
        rounds.append(
            Round(
                before=before,
                packed_labels=frozen(labels.astype(np.int8)),
                switched=switched,
                inertia_assigned=float(assigned_costs.sum()),
                centroids=after,
                inertia=float(costs(cloud.points, after, labels).sum()),
                rescues=rescues,
            )
        )
        if switched == 0 or len(rounds) == max_rounds:
            return tuple(rounds)
        reassigned = cloud.reassign(after, labels)
        switched = int(np.count_nonzero(reassigned != labels))
        before, labels = after, reassigned


def _rescue(points: Floats, labels: Ints, point_costs: Floats, k: int) -> tuple[Rescue, ...]:
    """Give each empty cluster the point farthest from its centroid, in place.

    Copies of the point go with it and no donor is emptied, or two centroids could settle on one
    spot.
    """
    rescues = []
    for empty in np.setdiff1d(np.arange(k), labels):
        candidates = point_costs.copy()
        while True:
            farthest = int(candidates.argmax())
            if candidates[farthest] < 0:
                raise too_few_points(len(np.unique(labels)), k)
            donor = int(labels[farthest])
            members = np.flatnonzero(labels == donor)
            copies = members[(points[members] == points[farthest]).all(1)]
            if len(copies) < len(members):
                break
            candidates[members] = -1
        labels[copies] = empty
        rescues.append(Rescue(int(empty), farthest, donor))
    return tuple(rescues)
