"""`trap`: two starts on the same data, of which one settles on a far worse answer."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from kmeans_core.algorithm.chance import finds_the_groups
from kmeans_core.algorithm.distances import squared_lengths, times
from kmeans_core.algorithm.matching import matched_points, overlap
from kmeans_core.algorithm.structure import APART, ONE_CLOUD, separation, unrounded
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Bools, Floats, Ints
from kmeans_core.data.dataset import Dataset
from kmeans_core.search.request import Request
from kmeans_core.search.traps import find_trap
from kmeans_core.stories.story import FoundRun, Story
from kmeans_core.stories.trap.carry import Carry, find_carry
from kmeans_core.stories.trap.nudge import find_nudge

_MOSTLY, _NEARLY_ALL = 2 / 3, 0.9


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
    def shared_group(self) -> int | None:
        """The named group of `shared`."""
        return self.shared.groups[0] if self.shared and self._has_named_groups else None

    @property
    def is_split(self) -> bool:
        """Whether that group is really cut up. One of its centroids may hold only a few strays."""
        group = self.shared_group
        return group is not None and self._share_together(group) < _NEARLY_ALL

    @property
    def merged_groups(self) -> tuple[int, ...]:
        """The named groups of `merged`, from left to right."""
        if not (self.merged and self._has_named_groups):
            return ()
        across = self.data.seen[:, 0]
        return tuple(sorted(self.merged.groups, key=lambda j: across[self.groups == j].mean()))

    @property
    def is_wholly_merged(self) -> bool:
        """Whether their cluster holds nearly all of each, and not only most."""
        return all(self._share_together(group) >= _NEARLY_ALL for group in self.merged_groups)

    @property
    def stray(self) -> int:
        """The unlucky run's centroid to follow: the one that is carried, or most out of place."""
        if self.carry:
            return self.carry.route.cluster
        return int(squared_lengths(self.unlucky.centroids - self.good.centroids).argmax())

    @property
    def out_of_reach(self) -> Bools:
        """The rows that the stray centroid has only after the carry."""
        after = self.carry.run if self.carry else self.unlucky
        return np.asarray((after.labels == self.stray) & (self.unlucky.labels != self.stray))

    @property
    def ratio(self) -> float:
        """The unlucky run's inertia over the good one's."""
        return times(self.unlucky.inertia, self.good.inertia)

    @property
    def _has_named_groups(self) -> bool:
        # Without `matched`, the faults are measured against the good run's clusters.
        return bool(self.matched and self.data.group_names)

    def _share_together(self, group: int) -> float:
        """Of its rows, in the unlucky run's cluster that has the most of them."""
        counts = np.bincount(self.unlucky.labels[self.groups == group])
        return float(counts.max() / counts.sum())


def tell(request: Request) -> TrapStory:
    data, trap = request.data, find_trap(request)
    pair = (trap.good, trap.unlucky)
    # Groups that even the good run does not find cannot say what the unlucky one got wrong.
    found = data.truth is not None and finds_the_groups(trap.good.labels, data.truth)
    truth = data.truth if found else None
    shared, merged = _faults(data, truth, *pair)
    carry = find_carry(data.points, *pair) if trap.unlucky.converged else None
    notes = [FoundRun(trap.good, data, "To see the good run alone, give loop")]
    if not trap.unlucky_was_given:
        notes.append(FoundRun(trap.unlucky, data, "To get the unlucky run again"))
    return TrapStory(
        data=data,
        runs=(*pair, carry.run) if carry else pair,
        notes=tuple(notes),
        groups=trap.good.labels if truth is None else truth,
        shared=shared,
        merged=merged,
        matched=() if truth is None else tuple(matched_points(run.labels, truth) for run in pair),
        carry=carry,
        nudge=None if carry else find_nudge(data.points, trap.unlucky),
    )


def _faults(data: Dataset, truth: Ints | None, good: Trace, unlucky: Trace) -> list[Fault | None]:
    """A group with several centroids, and a centroid with several groups, where those are found.

    With true groups, a fault that the good run has too does not explain the trap. Without them,
    the good run's clusters stand in, but only those that the data shows to be groups. A fault
    beyond the edge of the picture cannot be pointed at.
    """
    groups = good.labels if truth is None else truth
    points = unrounded(data.points)
    found: list[Fault | None] = []
    for own, in_good_run in zip(_crowds(unlucky, groups), _crowds(good, groups), strict=True):
        excused = {(fault.groups, len(fault.clusters)) for fault in in_good_run}
        faults = (fault for fault in own if (fault.groups, len(fault.clusters)) not in excused)
        if truth is None:
            faults = (fault for fault in faults if _shows(fault, points, unlucky, groups))
        found.append(next((fault for fault in faults if _in_view(fault, data, groups)), None))
    return found


def _in_view(fault: Fault, data: Dataset, groups: Ints) -> bool:
    low, high = data.bulk
    inside = ((low <= data.seen) & (data.seen <= high)).all(1)
    return all(inside[groups == j].mean() >= _MOSTLY for j in fault.groups)


def _crowds(run: Trace, groups: Ints) -> tuple[list[Fault], list[Fault]]:
    counts = overlap(run.labels, groups)
    shared = [Fault(clusters, (group,)) for clusters, group in _mostly_within(counts)]
    return shared, [Fault((cluster,), merged) for merged, cluster in _mostly_within(counts.T)]


def _mostly_within(counts: Ints) -> list[tuple[tuple[int, ...], int]]:
    """The columns in which several rows mostly lie, with those rows, the fullest first."""
    inside = (counts >= _MOSTLY * counts.sum(1, keepdims=True)) & (counts > 0)
    crowded = (j for j in np.argsort(-inside.sum(0), kind="stable") if inside[:, j].sum() > 1)
    return [(tuple(np.flatnonzero(inside[:, j]).tolist()), int(j)) for j in crowded]


def _shows(fault: Fault, points: Floats, unlucky: Trace, groups: Ints) -> bool:
    """Whether its groups stand apart, and the clusters that are said to share one touch."""
    members = [points[groups == j] for j in fault.groups]
    if min(map(len, members)) == 1:
        return False  # A lone outlier is no group.
    if len(members) > 1:
        return all(separation(*pair) > APART for pair in combinations(members, 2))
    others = (points[groups == j] for j in np.unique(groups) if j not in fault.groups)
    if any(separation(members[0], other) < ONE_CLOUD for other in others):
        return False
    pieces = [points[unlucky.labels == j] for j in fault.clusters]
    return all(
        any(separation(piece, other) < ONE_CLOUD for other in pieces if other is not piece)
        for piece in pieces
    )
