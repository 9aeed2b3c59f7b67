"""What changed in a clip, in the terms of a lecturer's notes."""

from collections.abc import Iterator

from kmeans_clips.course.lock import Entry, ShownRun
from kmeans_core.wording import Figures, counted

_MOST_RUNS = 3


def changes(before: Entry | None, after: Entry, new_start: bool) -> list[str]:
    if before is None or before.kind != after.kind or before.inputs == after.inputs:
        return []
    lines = list(_of_data(before, after))
    pairs = list(zip(before.run, after.run, strict=False))
    for number, (old, new) in enumerate(pairs[:_MOST_RUNS], 1):
        prefix = f"run {number}: " * (len(pairs) > 1)
        lines += (prefix + line for line in _of_run(old, new))
    if len(pairs) > _MOST_RUNS:
        lines.append(f"and {counted(len(pairs) - _MOST_RUNS, 'more run')}, which the lock lists")
    if pairs:
        lines.append("it shows a new start" if new_start else "it starts as before")
    return lines


def _of_data(before: Entry, after: Entry) -> Iterator[str]:
    if before.rows and after.rows:
        yield _compared("rows", f"{before.rows:,}", f"{after.rows:,}")
        if before.columns != after.columns:
            yield _compared("columns", ", ".join(before.columns), ", ".join(after.columns))
        if before.k != after.k:
            yield _compared("k", str(before.k), str(after.k))


def _of_run(before: ShownRun, after: ShownRun) -> Iterator[str]:
    figures = Figures([before.inertia, after.inertia])
    yield _compared("inertia", figures(before.inertia), figures(after.inertia))
    yield _compared("rounds", str(before.rounds), str(after.rounds))
    yield _compared("cluster sizes", *(", ".join(map(str, run.sizes)) for run in (before, after)))


def _compared(name: str, before: str, after: str) -> str:
    return f"{name} {after}, as before" if before == after else f"{name} {before} -> {after}"
