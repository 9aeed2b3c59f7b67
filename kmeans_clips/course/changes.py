"""What changed in a clip, in the terms of a lecturer's notes."""

from collections.abc import Iterator, Sequence

from kmeans_clips.course.lock import Entry, ShownRun
from kmeans_core.errors import counted
from kmeans_core.numbers import Figures

_MOST_RUNS = 3


def changes(before: Entry | None, after: Entry, kept: Sequence[object]) -> list[str]:
    """`kept` says for each run whether it has its earlier start."""
    if before is None or before.kind != after.kind or before.inputs == after.inputs:
        return []
    lines = list(_of_data(before, after))
    runs = list(zip(before.run, after.run, kept, strict=False))
    for number, (old, new, same_start) in enumerate(runs[:_MOST_RUNS], 1):
        found = list(_of_run(old, new))
        if same_start:
            rows = [{position.row for position in run.start} for run in (old, new)]
            exact = rows[0] == rows[1] and None not in rows[1]
            found.append("the same start" if exact else "the same start, fitted to the new rows")
        elif new.seed is not None:
            found.append("a new start")
        lines += [f"run {number}: {'; '.join(found)}"] if len(runs) > 1 else found
    if len(runs) > _MOST_RUNS:
        lines.append(f"and {counted(len(runs) - _MOST_RUNS, 'more run')}, which the lock lists")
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
