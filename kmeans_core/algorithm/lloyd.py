"""Lloyd's loop, and restarts of it."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kmeans_core.algorithm.distances import Cloud, costs, inertia
from kmeans_core.algorithm.seeding import draw_start, start_of
from kmeans_core.algorithm.trace import MAX_K, Init, Rescue, Round, Seeding, Trace
from kmeans_core.arrays import Floats, Ints, frozen
from kmeans_core.errors import InputError

MAX_ROUNDS = 3000


class Ending(NamedTuple):
    centroids: Floats
    inertia: float
    rounds: int


class _Step(NamedTuple):
    before: Floats
    assigned: Ints
    switched: Ints  # rows
    rescues: tuple[Rescue, ...]
    labels: Ints  # after any rescue
    after: Floats


def lloyd(points: Floats, start: Floats, max_rounds: int = MAX_ROUNDS) -> Trace:
    """Run the loop on (n, d) points from (k, d) centroids until no point switches."""
    _check_k(len(start), len(points))
    return Trace(tuple(_rounds(Cloud(points), frozen(np.array(start, dtype=float)), max_rounds)))


def ending(cloud: Cloud, start: Floats) -> Ending:
    """Where `lloyd` would end, in much less time."""
    _check_k(len(start), len(cloud.points))
    ((rounds, last),) = deque(enumerate(_steps(cloud, start, MAX_ROUNDS), 1), maxlen=1)
    return Ending(last.after, inertia(cloud.points, last.after, last.labels), rounds)


def kmeans(
    points: Floats, k: int, init: Init = "k-means++", seed: int = 0, restarts: int = 1
) -> Trace:
    """The run that `KMeans(k, init=init, n_init=restarts, random_state=seed, tol=0)` keeps."""
    _check_k(k, len(points))
    generator = np.random.RandomState(seed)
    cloud = Cloud(points)

    def attempt() -> Trace:
        draws = draw_start(cloud, k, init, generator)
        rounds = tuple(_rounds(cloud, frozen(start_of(points, draws)), MAX_ROUNDS))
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
        f"The data has {points}, but {k} clusters were asked for. Use `k` {distinct} or fewer."
    )


def _check_k(k: int, n: int) -> None:
    if not 1 <= k <= MAX_K:
        raise InputError(f"k must be between 1 and {MAX_K}, not {k}.")
    if n < k:
        raise too_few_points(n, k)


def _steps(cloud: Cloud, before: Floats, max_rounds: int) -> Iterator[_Step]:
    """The loop itself, which never needs the inertia."""
    k = len(before)
    labels = cloud.nearest(before)
    switched = np.arange(len(labels))
    for _ in range(max_rounds):
        assigned, sizes = labels, np.bincount(labels, minlength=k)
        rescues: tuple[Rescue, ...] = ()
        if not sizes.all():
            labels = labels.copy()
            rescues = _rescue(cloud.points, labels, costs(cloud.points, before, labels), k)
            sizes = np.bincount(labels, minlength=k)
        after = frozen(cloud.means(labels, sizes))
        yield _Step(before, assigned, switched, rescues, labels, after)
        if not len(switched):
            return
        reassigned = cloud.reassign(after, labels)
        switched = np.flatnonzero(reassigned != labels)
        before, labels = after, reassigned


def _rounds(cloud: Cloud, start: Floats, max_rounds: int) -> Iterator[Round]:
    points = cloud.points
    point_costs = np.empty(len(points))
    for step in _steps(cloud, start, max_rounds):
        # A point that stayed costs what it did after the last update.
        rows = step.switched if len(step.switched) < len(points) else slice(None)
        point_costs[rows] = costs(points[rows], step.before, step.assigned[rows])
        inertia_assigned = float(point_costs.sum())
        point_costs = costs(points, step.after, step.labels)
        yield Round(
            before=step.before,
            packed_labels=frozen(step.labels.astype(np.int8)),
            switched=len(step.switched),
            inertia_assigned=inertia_assigned,
            centroids=step.after,
            inertia=float(point_costs.sum()),
            rescues=step.rescues,
        )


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
