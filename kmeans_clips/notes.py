"""What the core tells the lecturer, with its settings spelt as options."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kmeans_core.errors import InputError
from kmeans_core.stories.story import FoundRun, Story

Say = Callable[[str], None]  # shows one line to the lecturer
_SETTING = re.compile(r"`(k|init|seed|restarts|start|columns|truth|log|means)`")


def notes_of(story: Story, found_runs: bool = True) -> list[str]:
    """`found_runs` are the notes on how to repeat a run, which suit only a clip's own command."""
    return [
        f"{note.purpose}: {_options_for(note)}" if isinstance(note, FoundRun) else spelt(note)
        for note in story.notes
        if found_runs or not isinstance(note, FoundRun)
    ]


def spelt(message: str) -> str:
    return _SETTING.sub(lambda match: "-k" if match[1] == "k" else f"--{match[1]}", message)


@contextmanager
def errors_with_options() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.args = (spelt(str(error)),)
        raise


def _options_for(note: FoundRun) -> str:
    run = note.run
    if run.seeding is not None:
        return f"--init {run.seeding.init} --seed {run.seeding.seed}"
    rows = (",".join(f"{value:.12g}" for value in row) for row in note.data.to_units(run.start))
    return f'--start="{";".join(rows)}"'
