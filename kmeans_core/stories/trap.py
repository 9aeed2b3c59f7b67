"""`trap`: two starts on the same data, of which one settles on a far worse answer."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Bools, Ints
from kmeans_core.carry import Carry, find_carry
from kmeans_core.dataset import Dataset
from kmeans_core.excess import times
from kmeans_core.matching import matched_points, overlap, truth_match
from kmeans_core.nudge import find_nudge
from kmeans_core.request import Request
from kmeans_core.story import Story
from kmeans_core.trace import Trace
from kmeans_core.traps import find_trap

_MOSTLY = 2 / 3


@dataclass(frozen=True)
class Fault:
    """Several clusters that lie mostly in one group, or several groups mostly in one cluster."""

    clusters: tuple[int, ...]
    groups: tuple[int, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class TrapStory(Story):
    """`runs` are the good run, the unlucky one and, after a carry, the run that follows it."""

    groups: Ints  # (n,) what the faults are measured against
    shared: Fault | None  # a group with more than one centroid
    merged: Fault | None  # a centroid with more than one group
    matched: tuple[Bools, ...]  # for both runs, the points in their true group, if that is known
    carry: Carry | None
    nudge: Trace | None  # where no carry cures the trap, a run that falls back into it

    @property
    def good(self) -> Trace:
        return self.runs[0]

    @property
    def unlucky(self) -> Trace:
        return self.runs[1]

    @property
    def faults(self) -> list[Fault]:
        return [fault for fault in (self.shared, self.merged) if fault]

    @property
    def ratio(self) -> float:
        """The unlucky run's inertia over the good one's."""
        return times(self.unlucky.inertia, self.good.inertia)


def tell(request: Request) -> TrapStory:
    data, trap = request.data, find_trap(request)
    pair = (trap.good, trap.unlucky)
    groups = _groups(data, trap.good)
    counts = overlap(trap.unlucky.labels, groups)
    shared, merged = _crowd(counts), _crowd(counts.T)
    carry = find_carry(data.points, *pair) if trap.unlucky.converged else None
    truth = data.truth
    return TrapStory(
        data=data,
        runs=(*pair, carry.run) if carry else pair,
        notes=trap.notes,
        groups=groups,
        shared=Fault(*shared) if shared else None,
        merged=Fault(*merged[::-1]) if merged else None,
        matched=() if truth is None else tuple(matched_points(run.labels, truth) for run in pair),
        carry=carry,
        nudge=None if carry else find_nudge(data.points, trap.unlucky),
    )


def _groups(data: Dataset, good: Trace) -> Ints:
    """The true groups if the good run finds them. If it does not, they cannot explain the trap."""
    truth = data.truth
    if truth is None or truth.max() + 1 != good.k or truth_match(good.labels, truth) < 0.85:
        return good.labels
    return truth


def _crowd(counts: Ints) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
    """The rows that lie mostly in one column, and that column, where there are several."""
    inside = (counts >= _MOSTLY * counts.sum(1, keepdims=True)) & (counts > 0)
    column = int(inside.sum(0).argmax())
    rows = tuple(np.flatnonzero(inside[:, column]).tolist())
    return (rows, (column,)) if len(rows) > 1 else None
