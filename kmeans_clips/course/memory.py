"""Between the lock and a story: the same starts, colours and numbers after the data changes."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from kmeans_clips.course.lock import Entry, Memory, Rows, Run, ShownRun
from kmeans_core.arrays import Floats
from kmeans_core.dataset import MAX_MAGNITUDE, Dataset
from kmeans_core.request import Earlier, Request
from kmeans_core.search import reaches
from kmeans_core.story import Story
from kmeans_core.trace import Trace

# Enough to give the same run, and few enough to hide the last bits, which differ between machines.
_DIGITS = 8


def recall(
    entry: Entry | None, kind: str, inputs: str, request: Request, siblings: Iterable[Entry]
) -> Memory | None:
    """What to tell this story from. A clip with no past takes its colours from a sibling."""
    if entry and entry.inputs == inputs:
        return entry.told_from
    if entry and _fits(entry, request):
        runs = (Run(seed=r.seed, start=r.start, centroids=r.centroids) for r in entry.run)
        return Memory(palette=_palette(entry), run=tuple(runs) * (entry.kind == kind))
    for sibling in siblings:
        if _fits(sibling, request) and len(_palette(sibling)) == request.k:
            return Memory(palette=_palette(sibling))
    return None


def reminded(request: Request, memory: Memory | None) -> Request:
    if memory is None:
        return request
    rows = [memory.palette, *(part for run in memory.run for part in (run.start, run.centroids))]
    with np.errstate(all="ignore"):
        palette, *parts = spots = [request.data.to_space(np.array(each)) for each in rows]
    if not all((np.abs(each) < MAX_MAGNITUDE).all() for each in spots):
        return request  # such as a negative centroid, now that logarithms are clustered
    earlier = map(Earlier, parts[::2], parts[1::2], (run.seed for run in memory.run))
    return replace(request, earlier=tuple(earlier), palette=palette)


def entry_of(
    kind: str, inputs: str, request: Request | None, story: Story, memory: Memory | None
) -> Entry:
    if request is None:
        return Entry(kind=kind, inputs=inputs)
    data = request.data
    is_about = _is_about(story, data)
    runs = zip(story.runs, kept_starts(request, story), strict=True)
    return Entry(
        kind=kind,
        inputs=inputs,
        rows=data.n,
        columns=data.columns,
        k=request.k,
        run=tuple(_shown(run, kept, story, data) for run, kept in runs if is_about),
        told_from=memory,
    )


def kept_starts(request: Request | None, story: Story) -> list[Earlier | None]:
    """For each run of the story, the earlier one that began from the same centroids, if any."""
    if request and story.data.flattened_from:
        request = request.flattened()
    earlier = request.earlier if request else ()
    return [
        next((each for each in earlier if _starts_alike(run, each)), None) for run in story.runs
    ]


def _starts_alike(run: Trace, earlier: Earlier) -> bool:
    """In any order, and as closely as the lock records them."""
    if run.start.shape != earlier.start.shape:
        return False
    near = np.abs(run.start[:, None] - earlier.start) <= 1e-4 * np.ptp(run.start, axis=0).max()
    return bool(near.all(2).any(1).all())


def _palette(entry: Entry) -> Rows:
    """Where the first good run ends. choose-k opens with one cluster, and restarts with a trap."""
    k = next((len(run.centroids) for run in entry.run if len(run.centroids) > 1), 1)
    runs = [run for run in entry.run if len(run.centroids) == k]
    best = min(run.inertia for run in runs)
    return next(run.centroids for run in runs if reaches(run.inertia, best))


def _fits(entry: Entry, request: Request) -> bool:
    before, now = ([name.casefold() for name in each.columns] for each in (entry, request.data))
    return bool(entry.run) and entry.k == request.k and before == now


def _is_about(story: Story, data: Dataset) -> bool:
    shown = data.flattened() if story.data.flattened_from else data
    widths = {run.start.shape[1] for run in story.runs}
    return widths == {shown.dimensions} and np.array_equal(story.data.points, shown.points)


def _shown(run: Trace, kept: Earlier | None, story: Story, data: Dataset) -> ShownRun:
    def in_units(centroids: Floats) -> Rows:
        if view := story.data.flattened_from:
            centroids = centroids @ view.axes.T + view.origin
        return _rounded(data.to_units(centroids), data)

    return ShownRun(
        seed=run.seeding.seed if run.seeding else kept.seed if kept else None,
        start=in_units(run.start),
        centroids=in_units(run.centroids),
        rounds=len(run.rounds),
        inertia=float(f"{run.inertia:.{_DIGITS}g}"),
        sizes=tuple(run.sizes.tolist()),
    )


def _rounded(centroids: Floats, data: Dataset) -> Rows:
    spans = np.ptp(data.values, axis=0).tolist()

    def rounded(value: float, span: float) -> float:
        scale = abs(value) if data.log or not span else span
        return round(value, _DIGITS - 1 - math.floor(math.log10(scale))) + 0.0 if scale else 0.0

    return tuple(tuple(map(rounded, row, spans)) for row in centroids.tolist())
