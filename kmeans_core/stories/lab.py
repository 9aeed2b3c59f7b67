"""The lab: the rows on which the page runs the loop, its prepared starts, and the best to beat."""

from dataclasses import dataclass, replace

import numpy as np

from kmeans_core.algorithm.distances import Cloud, squared_distances
from kmeans_core.algorithm.lloyd import kmeans
from kmeans_core.algorithm.seeding import draw_start, start_of
from kmeans_core.algorithm.trace import Init, Seeding, Trace
from kmeans_core.arrays import Floats, Ints, sample_rows
from kmeans_core.data.bulk import Repeats
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import NothingToShow
from kmeans_core.search.every_k import lowest_inertias
from kmeans_core.search.request import Request
from kmeans_core.search.traps import find_trap
from kmeans_core.stories.loop import teaching_run
from kmeans_core.stories.naming import Naming
from kmeans_core.stories.story import Story

MOST_K = 20
# A page holds a whole table of up to this size. The limits keep it small, and a drag smooth.
_MOST_ROWS = 10_000
_MOST_VALUES = 120_000
_FEWEST_ROWS = 500
# How many starts to prepare for tables of up to so many rows. Each is run on all of them.
_PREPARED: tuple[tuple[float, dict[Init, int]], ...] = (
    (1000, {"k-means++": 10, "random": 20}),
    (5000, {"k-means++": 5, "random": 8}),
    (np.inf, {"k-means++": 3, "random": 4}),
)
_PREPARED_FOR_OTHER_K: dict[Init, int] = {"k-means++": 3, "random": 8}


@dataclass(frozen=True, eq=False)
class Start:
    """Centroids in the order in which they were drawn or given, since that order breaks ties."""

    centroids: Floats  # (k, d)
    numbers: Ints  # (k,) on screen, from 0
    seeding: Seeding | None
    run: Trace | None = None  # on all rows, in this order. Without it, draws are of the page's rows


@dataclass(frozen=True, eq=False, kw_only=True)
class LabStory(Story):
    """The page opens on `starts[0]`. The `runs` are those of the lecturer's k, on all rows."""

    rows: Ints  # that the page holds: all of them, or a sample
    drawn: Ints  # places in `rows`
    counts: Ints | None  # of the copies that each mark stands for, where those matter
    starts: tuple[Start, ...]
    pools: dict[int, dict[str, tuple[int, ...]]]  # for each k and kind, places in `starts`
    bests: dict[int, float]  # for each k, the lowest inertia found on the page's rows
    best: float  # the same for the lecturer's k, on all rows
    corners: Floats  # (2, 2) of the part of the view that is shown

    @property
    def sampled(self) -> bool:
        return len(self.rows) < self.data.n

    @property
    def beyond(self) -> int:
        """How many rows of the whole table lie outside the `corners`."""
        seen = self.data.seen
        return int(((seen < self.corners[0]) | (seen > self.corners[1])).any(1).sum())


def tell(request: Request, most_points: int, names: tuple[str, ...] = ()) -> LabStory:
    data, k = request.data, request.k
    opening, _ = teaching_run(request)
    found, good = _prepared(request)
    alike = replace(request, palette=opening.centroids)
    runs = [opening]
    pools = {
        k: {
            kind: tuple(_place_among(runs, alike.numbered(run)) for run in pool)
            for kind, pool in found.items()
        }
    }
    starts = [_start(run, request.start if run is opening else None) for run in runs]
    best = min([*runs, *good], key=lambda run: run.inertia)

    rows = _rows(data, k, most_points)
    points, repeats = data.points[rows], Repeats.of(data.points[rows])
    bests = lowest_inertias(points, max(k, min(MOST_K, len(repeats.first))), best.centroids)
    cloud = Cloud(points)
    for other in sorted(bests.keys() - {k}):
        pools[other] = {}
        for init, count in _PREPARED_FOR_OTHER_K.items():
            pools[other][init] = tuple(range(len(starts), len(starts) + count))
            starts += [_drawn_start(cloud, other, init, seed) for seed in range(count)]

    no_trap = "No start tried ends in a trap, so the page offers no unlucky start."
    counted = data.repeats.matter and data.dimensions > 1  # On a line, copies pile up.
    marks = sample_rows(len(repeats.first), most_points)
    return LabStory(
        data=data,
        runs=tuple(runs),
        notes=() if found["unlucky"] else (no_trap,),
        naming=Naming(names, opening) if names else None,
        rows=rows,
        drawn=repeats.first[marks] if counted else sample_rows(len(rows), most_points),
        counts=repeats.counts[marks] if counted else None,
        starts=tuple(starts),
        pools=pools,
        bests=bests,
        best=best.inertia if len(rows) < data.n else bests[k],
        corners=_corners(data, opening.start),
    )


def _prepared(request: Request) -> tuple[dict[str, list[Trace]], list[Trace]]:
    """Seeds are taken in order, lucky or not. Also gives the trap search's good run, if any."""
    data, k = request.data, request.k
    counts = next(counts for most, counts in _PREPARED if data.n <= most)
    found: dict[str, list[Trace]] = {
        init: [kmeans(data.points, k, init, seed) for seed in range(count)]
        for init, count in counts.items()
    }
    try:
        trap = find_trap(Request(data, k))
    except NothingToShow:
        return found | {"unlucky": []}, []
    return found | {"unlucky": [trap.unlucky]}, [trap.good]


def _place_among(runs: list[Trace], run: Trace) -> int:
    """The run's index in `runs`. It is added, unless the same options gave one already."""
    options = [each.seeding and replace(each.seeding, draws=()) for each in (*runs, run)]
    place = options.index(options[-1]) if run.seeding else len(runs)
    if place == len(runs):
        runs.append(run)
    return place


def _start(run: Trace, given: Floats | None) -> Start:
    """Undoes the numbering for the screen."""
    if run.seeding:
        numbers = np.array([draw.cluster for draw in run.seeding.draws])
    elif given is None or np.array_equal(given, run.start):
        numbers = np.arange(run.k)
    else:
        numbers = squared_distances(given, run.start).argmin(1)
    return Start(run.start[numbers], numbers, run.seeding, run.reordered(numbers))


def _drawn_start(cloud: Cloud, k: int, init: Init, seed: int) -> Start:
    draws = draw_start(cloud, k, init, np.random.RandomState(seed))
    return Start(start_of(cloud.points, draws), np.arange(k), Seeding(init, seed, 1, draws))


def _rows(data: Dataset, k: int, most_points: int) -> Ints:
    """All rows, or a sample that can be drawn whole and has at least k distinct points."""
    most = max(_FEWEST_ROWS, _MOST_VALUES // data.dimensions)
    if data.n <= min(most, _MOST_ROWS):
        return np.arange(data.n)
    rows = sample_rows(data.n, min(most, most_points))
    if len(np.unique(data.repeats.point_of[rows])) < k:
        return np.union1d(rows[k:], data.repeats.first[:k])
    return rows


def _corners(data: Dataset, start: Floats) -> Floats:
    """The bounds of the data's bulk, and of the starting centroids that are near it."""
    (low, high), extra = data.bulk, data.view.project(start)
    near = np.maximum(low - extra, extra - high).max(1) <= 0.1 * (high - low).max()
    shown = np.vstack([low, high, extra[near]])
    return np.array([shown.min(0), shown.max(0)])
