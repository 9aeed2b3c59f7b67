"""What the core tells the lecturer, with its settings spelt as options."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import InputError
from kmeans_core.stories.story import FoundRun, Story

Say = Callable[[str], None]  # shows one line to the lecturer
_SETTING = re.compile(r"`(k|init|seed|restarts|start|columns|truth|log|means)`")


def notes_of(story: Story, found_runs: bool = True) -> list[str]:
    """`found_runs` are the notes on how to repeat a run, which suit only a clip's own command."""
    return [
        f"{note.purpose}: {options_for(note)}" if isinstance(note, FoundRun) else spelt(note)
        for note in story.notes
        if found_runs or not isinstance(note, FoundRun)
    ] + _lone_rows(story)


def spelt(message: str) -> str:
    return _SETTING.sub(lambda match: "-k" if match[1] == "k" else f"--{match[1]}", message)


@contextmanager
def errors_with_options() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.args = (spelt(str(error)),)
        raise


def _lone_rows(story: Story) -> list[str]:
    """A row that is a cluster by itself is often a slip of the keyboard."""
    data = story.data.original or story.data
    rows: set[int] = set()
    # A clip that shows more runs than two tries many k, and lone rows come with a large one.
    for run in story.runs[:2]:
        # With under two rows for each cluster, some must be alone.
        if not data.is_built_in and len(run.labels) == data.n >= 2 * run.k:
            rows.update(np.flatnonzero(run.sizes[run.labels] == 1).tolist())
    if not rows:
        return []
    named = "; ".join(_named(data, row) for row in sorted(rows)[:3])
    if len(rows) == 1:
        return [f"One row makes a cluster of its own: {named}. Check that it is not a mistake."]
    more = f"; and {len(rows) - 3} more" if len(rows) > 3 else ""
    return [
        f"{len(rows)} rows each make a cluster of their own: {named}{more}. "
        "Check that they are not mistakes."
    ]


def _named(data: Dataset, row: int) -> str:
    """With its values, or of many columns the one in which it stands out most."""
    columns = list(range(data.dimensions))
    if data.dimensions > 2:
        columns = [int(np.abs(data.points[row] - data.view.origin).argmax())]
    values = ", ".join(f"{data.columns[at]} = {data.values[row, at]:.10g}" for at in columns)
    name = data.names[row] if data.names else f"row {data.row_numbers[row]}"
    return f"{name} ({values})"


def options_for(note: FoundRun) -> str:
    run = note.run
    if run.seeding is not None:
        return f"--init {run.seeding.init} --seed {run.seeding.seed}"
    rows = (",".join(f"{value:.12g}" for value in row) for row in note.data.to_units(run.start))
    return f'--start="{";".join(rows)}"'
