"""What a run leaves behind. Centroids and inertia are in the clustered space."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from kmeans_core.arrays import Floats, Ints, frozen

Init = Literal["k-means++", "d2", "random"]
MAX_K = 100  # Labels are stored in a byte.


@dataclass(frozen=True)
class Draw:
    """How one starting centroid was picked. A uniform draw has one candidate and no pointers."""

    cluster: int
    point: int
    chance: float  # that one draw had of landing on this point
    candidates: tuple[int, ...]
    pointers: tuple[float, ...] = ()  # where each landed on the running sum of D², from 0 to 1
    totals: tuple[float, ...] = ()  # the sum of D² that each candidate would leave


@dataclass(frozen=True)
class Seeding:
    """The options that gave a start, and its draws in the order made."""

    init: Init
    seed: int
    restarts: int
    draws: tuple[Draw, ...]


@dataclass(frozen=True)
class Rescue:
    """An empty cluster took this point (and any copies of it) from the donor."""

    cluster: int
    point: int
    donor: int


@dataclass(frozen=True, eq=False)
class Round:
    """Assign to `before`, then update to `centroids`."""

    before: Floats  # (k, d)
    packed_labels: NDArray[np.int8]
    switched: int  # in round 1, every point
    inertia_assigned: float
    centroids: Floats  # (k, d)
    inertia: float
    rescues: tuple[Rescue, ...] = ()

    @property
    def labels(self) -> Ints:
        """(n,) the groups whose means are `centroids`, so after any rescue."""
        return self.packed_labels.astype(np.intp)

    @property
    def assigned(self) -> Ints:
        """(n,) the groups as assigned, before any rescue."""
        labels = self.labels
        for rescue in reversed(self.rescues):
            labels[labels == rescue.cluster] = rescue.donor
        return labels

    def inertia_during_update(self, progress: float) -> float:
        """The exact inertia once the centroids have gone this share of their straight way."""
        return self.inertia + (1 - progress) ** 2 * (self.inertia_assigned - self.inertia)


@dataclass(frozen=True, eq=False)
class Trace:
    """A whole run. When it has converged, nothing switches in its last round."""

    rounds: tuple[Round, ...]
    seeding: Seeding | None = None  # None for a start given by hand

    @property
    def start(self) -> Floats:
        return self.rounds[0].before

    @property
    def centroids(self) -> Floats:
        return self.rounds[-1].centroids

    @property
    def labels(self) -> Ints:
        return self.rounds[-1].labels

    @property
    def inertia(self) -> float:
        return self.rounds[-1].inertia

    @property
    def k(self) -> int:
        return len(self.start)

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.labels, minlength=self.k)

    @property
    def converged(self) -> bool:
        return self.rounds[-1].switched == 0

    @property
    def half_steps(self) -> Floats:
        """(2 * rounds,) inertia after each assignment and each update."""
        return np.ravel([(each.inertia_assigned, each.inertia) for each in self.rounds])

    def reordered(self, order: Ints) -> Trace:
        """The same run, in which cluster j is the former cluster `order[j]`."""
        number = np.argsort(order).astype(np.int8)
        rounds = tuple(
            replace(
                each,
                before=frozen(each.before[order]),
                centroids=frozen(each.centroids[order]),
                packed_labels=frozen(number[each.packed_labels]),
                rescues=tuple(
                    Rescue(int(number[r.cluster]), r.point, int(number[r.donor]))
                    for r in each.rescues
                ),
            )
            for each in self.rounds
        )
        if self.seeding is None:
            return Trace(rounds)
        draws = tuple(replace(d, cluster=int(number[d.cluster])) for d in self.seeding.draws)
        return Trace(rounds, replace(self.seeding, draws=draws))
