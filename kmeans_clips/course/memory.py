"""Between the lock and a story: the same starts, colours and numbers after the data changes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np

from kmeans_clips.course.lock import Centroids, Entry, Memory, Run, ShownRun
from kmeans_clips.course.positions import Locator
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import MAX_MAGNITUDE, Dataset
from kmeans_core.search.request import Earlier, Request
from kmeans_core.search.survey import reaches
from kmeans_core.stories.story import Story

# Few enough to hide the last bits, which differ between machines.
_DIGITS = 8
_SHOW_THE_NAMED_RUN = ("loop", "profile")


def recall(
    entry: Entry | None,
    kind: str,
    inputs: str,
    request: Request,
    siblings: Sequence[Entry],
    is_named: bool,
) -> Memory | None:
    """What to tell this story from. A clip with no past takes its colours from a sibling."""
    if entry and entry.inputs == inputs and not entry.unconverted:
        return entry.told_from
    if is_named and not (entry and (entry.named or entry.kind in _SHOW_THE_NAMED_RUN)):
        # The lecturer read the clusters' order off another clip, which may number them otherwise.
        for sibling in siblings:
            if _fits(sibling, request) and (sibling.named or sibling.kind in _SHOW_THE_NAMED_RUN):
                return Memory(palette=_palette(sibling), rows=sibling.rows)
    if entry and _fits(entry, request):
        runs = (Run(seed=r.seed, start=r.start, centroids=r.centroids) for r in entry.run)
        return Memory(
            palette=_palette(entry), rows=entry.rows, run=tuple(runs) if entry.kind == kind else ()
        )
    for sibling in siblings:
        if _fits(sibling, request) and len(_palette(sibling)) == request.k:
            return Memory(palette=_palette(sibling), rows=sibling.rows)
    return None


def following(leader: Entry, memory: Memory | None, request: Request) -> Memory | None:
    """The same starts, in the colours of a clip whose start was given by hand."""
    if not _fits(leader, request):
        return memory
    runs = memory.run if memory else ()
    rows = memory.rows if memory and runs else leader.rows
    return Memory(palette=_palette(leader), rows=rows, run=runs)


def with_memory(request: Request, memory: Memory | None) -> Request:
    """The request with the earlier starts and colours, if they can be placed in its data."""
    if memory is None:
        return request
    positions = [*memory.palette, *(position for run in memory.run for position in run.start)]
    located = Locator.fitting(request.data, memory.rows, positions).located
    palette = located(memory.palette)
    runs = takewhile(lambda run: run.start, memory.run)
    earlier = tuple(Earlier(located(run.start), located(run.centroids), run.seed) for run in runs)
    parts = (part for each in earlier for part in (each.start, each.centroids))
    if not all(map(_is_in_range, [palette, *parts])):
        return request
    return replace(request, earlier=earlier, palette=palette)


def converted(entry: Entry, data: Dataset | None) -> Entry:
    """An entry of format 1, which told every centroid exactly, in the present form."""
    runs = (*entry.run, *(entry.told_from.run if entry.told_from else ()))
    exact = [position for run in runs for position in (*run.start, *run.centroids)]
    exact += entry.told_from.palette if entry.told_from else ()
    if not exact:
        return entry.model_copy(update={"unconverted": False})
    if not (data and has_columns(entry, data) and _is_in_range(Locator(data).located(exact))):
        # Its clip starts afresh with this data, so nothing is lost that could be used.
        return entry.model_copy(update={"unconverted": False, "run": (), "told_from": None})
    locator = Locator(data)

    def centroids(old: Centroids) -> Centroids:
        return locator.of_centroids(locator.located(old))

    def run_of(old: Run) -> Run:
        exact_start = locator.located(old.start)
        starts = (locator.of_start(exact_start, flat) for flat in (False, True))
        start = max(starts, key=lambda each: sum(position.row is not None for position in each))
        drawn = old.seed is not None or all(position.row for position in start)
        new = {"start": start if drawn else (), "centroids": centroids(old.centroids)}
        return old.model_copy(update=new)

    memory = entry.told_from and Memory(
        palette=centroids(entry.told_from.palette), run=tuple(map(run_of, entry.told_from.run))
    )
    new = {"unconverted": False, "run": tuple(map(run_of, entry.run)), "told_from": memory}
    return entry.model_copy(update=new)


def entry_of(
    kind: str, inputs: str, request: Request | None, story: Story, memory: Memory | None
) -> Entry:
    if request is None:
        return Entry(kind=kind, inputs=inputs)
    data = request.data
    is_about = _is_about(story, data)
    runs, locator = zip(story.runs, kept_starts(request, story), strict=True), Locator(data)
    return Entry(
        kind=kind,
        inputs=inputs,
        rows=data.n,
        columns=data.columns,
        k=request.k,
        run=tuple(_shown(run, kept, story, request, locator) for run, kept in runs if is_about),
        names=story.naming.names if story.naming else (),
        named=locator.of_centroids(story.naming.run.centroids) if story.naming else (),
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
    """In any order."""
    if run.start.shape != earlier.start.shape:
        return False
    near = np.abs(run.start[:, None] - earlier.start) <= 1e-4 * np.ptp(run.start, axis=0).max()
    return bool(near.all(2).any(1).all())


def _palette(entry: Entry) -> Centroids:
    """Where the first good run ends. choose-k opens with one cluster, and restarts with a trap."""
    if entry.named:
        return entry.named
    k = next((len(run.centroids) for run in entry.run if len(run.centroids) > 1), 1)
    runs = [run for run in entry.run if len(run.centroids) == k]
    best = min(run.inertia for run in runs)
    return next(run.centroids for run in runs if reaches(run.inertia, best))


def _fits(entry: Entry, request: Request) -> bool:
    usable = bool(entry.run or entry.named) and not entry.unconverted
    return usable and entry.k == request.k and has_columns(entry, request.data)


def has_columns(entry: Entry, data: Dataset) -> bool:
    before, now = ([name.casefold() for name in each.columns] for each in (entry, data))
    return before == now


def _is_in_range(points: Floats) -> bool:
    """A negative mean is not, for one, now that logarithms are clustered."""
    return bool((np.abs(points) < MAX_MAGNITUDE).all())


def _is_about(story: Story, data: Dataset) -> bool:
    shown = data.flattened() if story.data.flattened_from else data
    widths = {run.start.shape[1] for run in story.runs}
    return widths == {shown.dimensions} and np.array_equal(story.data.points, shown.points)


def _shown(
    run: Trace, kept: Earlier | None, story: Story, request: Request, locator: Locator
) -> ShownRun:
    view = story.data.flattened_from

    def in_all_columns(centroids: Floats) -> Floats:
        return centroids @ view.axes.T + view.origin if view else centroids

    seed = run.seeding.seed if run.seeding else kept.seed if kept else None
    start = locator.of_start(in_all_columns(run.start), flat=view is not None)
    # A start given by hand, or made of means, would reveal the scale that hides the rows.
    drawn = run.seeding or kept or (request.open and all(position.row for position in start))
    return ShownRun(
        seed=seed,
        start=start if drawn else (),
        centroids=locator.of_centroids(in_all_columns(run.centroids)),
        rounds=len(run.rounds),
        inertia=float(f"{run.inertia:.{_DIGITS}g}"),
        sizes=tuple(run.sizes.tolist()),
    )
