"""The step lab: runs from many starts, each as the half-steps that a student goes through."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.algorithm.lloyd import kmeans
from kmeans_core.algorithm.matching import truth_match
from kmeans_core.algorithm.trace import Init, Trace
from kmeans_core.arrays import Floats, Ints, sample_rows
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import NothingToShow
from kmeans_core.search.request import Request
from kmeans_core.search.traps import find_trap
from kmeans_core.stories.loop import teaching_run
from kmeans_core.stories.naming import Naming
from kmeans_core.stories.story import Story

Phase = Literal["start", "assign", "update"]

EXTENT = 4000  # The picture's longer side. Whole numbers at this scale are finer than a pixel.
_CELL_BOUNDS = (-12.0 * EXTENT, -12.0 * EXTENT, 12.0 * EXTENT, 12.0 * EXTENT)
# How many starts to prepare for tables of up to so many rows. More rows make the page larger.
_PREPARED: tuple[tuple[float, dict[Init, int]], ...] = (
    (1000, {"k-means++": 10, "random": 20}),
    (5000, {"k-means++": 5, "random": 8}),
    (np.inf, {"k-means++": 3, "random": 4}),
)


@dataclass(frozen=True, eq=False)
class Step:
    """The picture after a half-step. Positions are those of `LabStory.place`."""

    phase: Phase
    round: int  # from 1; 0 at the start
    centroids: Floats  # (k, 2)
    labels: Ints  # of the drawn rows; -1 at the start
    inertia: float | None = None
    match: float | None = None  # with the true groups, over all rows
    cells: tuple[Floats, ...] = ()  # after an assignment, unless the picture is a PCA view


@dataclass(frozen=True, eq=False, kw_only=True)
class LabStory(Story):
    """The page opens on `runs[0]`. Runs share colours where they share clusters."""

    rows: Ints  # those drawn
    counts: Ints | None  # of the copies that each stands for, where those matter
    pools: dict[str, tuple[int, ...]]  # for each kind of start, its places in `runs`
    best: float  # the lowest inertia found
    corners: Floats  # (2, 2) of the part of the view that is shown

    @property
    def beyond(self) -> int:
        """How many rows of the whole table lie outside the `corners`."""
        seen = self.data.seen
        return int(((seen < self.corners[0]) | (seen > self.corners[1])).any(1).sum())

    def place(self, points: Floats) -> Floats:
        """(..., d) in the clustered space to (..., 2) about the picture's centre, with y down."""
        extent = np.ptp(self.corners, axis=0).max() or 1
        seen = self.data.view.project(points) - self.corners.mean(0)
        return np.asarray(seen * (EXTENT / extent, -EXTENT / extent))

    def steps(self, run: Trace) -> Iterator[Step]:
        yield Step("start", 0, self.place(run.start), np.full(len(self.rows), -1))
        for number, each in enumerate(run.rounds, 1):
            sites, assigned = self.place(each.before), each.assigned
            cells = tuple(voronoi.cells(sites, _CELL_BOUNDS)) if self.data.view.exact else ()
            match = self._match(assigned)
            yield Step(
                "assign", number, sites, assigned[self.rows], each.inertia_assigned, match, cells
            )
            labels, means = each.labels, self.place(each.centroids)
            match = self._match(labels) if each.rescues else match
            yield Step("update", number, means, labels[self.rows], each.inertia, match)

    def _match(self, labels: Ints) -> float | None:
        return None if self.data.truth is None else truth_match(labels, self.data.truth)


def tell(request: Request, most_points: int, names: tuple[str, ...] = ()) -> LabStory:
    data = request.data
    opening, _ = teaching_run(request)
    found, best = _prepared(request)
    alike = replace(request, palette=opening.centroids)
    runs, pools = [opening], {}
    for kind, pool in found.items():
        pools[kind] = tuple(_place_among(runs, alike.numbered(run)) for run in pool)
    no_trap = "No start tried ends in a trap, so the page offers no unlucky start."
    counted = data.repeats.matter and data.dimensions > 1  # On a line, copies pile up.
    marks = sample_rows(len(data.repeats.first), most_points)
    return LabStory(
        data=data,
        runs=tuple(runs),
        notes=() if pools["unlucky"] else (no_trap,),
        naming=Naming(names, opening) if names else None,
        rows=data.repeats.first[marks] if counted else sample_rows(data.n, most_points),
        counts=data.repeats.counts[marks] if counted else None,
        pools=pools,
        best=min(best, *(run.inertia for run in runs)),
        corners=_corners(data, opening.start),
    )


def _prepared(request: Request) -> tuple[dict[str, list[Trace]], float]:
    """Seeds are taken in order, lucky or not. Also gives the best that the trap search found."""
    data, k = request.data, request.k
    counts = next(counts for most, counts in _PREPARED if data.n <= most)
    found: dict[str, list[Trace]] = {
        init: [kmeans(data.points, k, init, seed) for seed in range(count)]
        for init, count in counts.items()
    }
    try:
        trap = find_trap(Request(data, k))
    except NothingToShow:
        return found | {"unlucky": []}, np.inf
    return found | {"unlucky": [trap.unlucky]}, trap.good.inertia


def _place_among(runs: list[Trace], run: Trace) -> int:
    """The run's index in `runs`. It is added, unless the same options gave one already."""
    options = [each.seeding and replace(each.seeding, draws=()) for each in (*runs, run)]
    place = options.index(options[-1])
    if place == len(runs):
        runs.append(run)
    return place


def _corners(data: Dataset, start: Floats) -> Floats:
    """The bounds of the data's bulk, and of the starting centroids that are near it."""
    (low, high), extra = data.bulk, data.view.project(start)
    near = np.maximum(low - extra, extra - high).max(1) <= 0.1 * (high - low).max()
    shown = np.vstack([low, high, extra[near]])
    return np.array([shown.min(0), shown.max(0)])
