"""course.lock: the runs that each clip showed, without the rows that they were run on."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Self

import tomli_w
from pydantic import Field, ValidationError, model_validator

from kmeans_clips.course.positions import Position
from kmeans_clips.settings import Settings
from kmeans_core.errors import InputError

FORMAT = 2
_HEADER = """\
# Written by kmeans-clips build. Commit it: it keeps each clip's starts, colours and cluster
# numbers when the data changes. Centroids are in their on-screen order.

"""

Centroids = Annotated[tuple[Position, ...], Field(min_length=1)]


class Run(Settings):
    seed: int | None = Field(None, ge=0, lt=2**32)
    start: tuple[Position, ...] = ()  # only one that was drawn from the rows
    centroids: Centroids


class ShownRun(Run):
    """With the figures that a lecturer's notes may quote."""

    rounds: int
    inertia: float = Field(ge=0)
    sizes: tuple[int, ...]


class Memory(Settings):
    """What a story is given from the past."""

    palette: Centroids
    rows: int | None = Field(default=None, ge=1)  # that the table had then
    run: tuple[Run, ...] = ()


class Entry(Settings):
    kind: str
    inputs: str  # the digest of its data and settings
    rows: int | None = None
    columns: tuple[str, ...] = ()
    k: int | None = None
    run: tuple[ShownRun, ...] = ()
    names: tuple[str, ...] = ()  # the lecturer's, for the clusters
    named: tuple[Position, ...] = ()  # the centroid that has each of them
    # Given again for as long as the inputs stay the same, so that every clone tells one story.
    told_from: Memory | None = None
    # From format 1, with exact rows for its starts. Converting it takes the clip's data.
    unconverted: bool = False

    @model_validator(mode="after")
    def _shapes_agree(self) -> Self:
        runs = [*self.run, *(self.told_from.run if self.told_from else ())]
        positions = [position for run in runs for position in (*run.start, *run.centroids)]
        positions += self.told_from.palette if self.told_from else ()
        positions += self.named
        if len(self.names) != len(self.named):
            raise ValueError("it has different numbers of names and of named centroids")
        if any(len(position.mean or position.place) != len(self.columns) for position in positions):
            raise ValueError("a centroid does not have one number for each column")
        if any(len(run.start) not in (0, len(run.centroids)) for run in runs):
            raise ValueError("a run starts and ends with different numbers of centroids")
        return self


class _Lock(Settings):
    format: int
    clip: dict[str, Entry] = Field({})


def read_lock(path: Path) -> dict[str, Entry]:
    """By clip. A lock that cannot be used stops the build, and so is never overwritten."""
    try:
        document = tomllib.loads(path.read_text("utf-8-sig"))
    except FileNotFoundError:
        return {}
    except ValueError as error:
        raise _damaged(path, str(error)) from None
    version = document.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise InputError(
            f"{path} has format {version}, from a newer kmeans-clips; this one reads format "
            f"{FORMAT}. Upgrade kmeans-clips."
        )
    if version not in (1, FORMAT):
        raise _damaged(path, f"it lacks the line format = {FORMAT}")
    try:
        entries = _Lock.model_validate(document).clip
    except ValidationError as failure:
        fault = failure.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ").lower()
        raise _damaged(path, f"{'.'.join(map(str, fault['loc']))}: {reason}") from None
    if version == 1:
        return {
            name: each.model_copy(update={"unconverted": True}) for name, each in entries.items()
        }
    return entries


def lock_text(entries: dict[str, Entry]) -> str:
    lock = _Lock(format=FORMAT, clip=dict(sorted(entries.items())))
    text = tomli_w.dumps(lock.model_dump(exclude_defaults=True), indent=2)
    # One centroid to a line, where tomli-w would give each number its own.
    numbers = re.compile(r"\[\n((?: +-?\d\S*,\n)+) *\]")
    return _HEADER + numbers.sub(lambda match: f"[{' '.join(match[1].split())[:-1]}]", text)


def _damaged(path: Path, cause: str) -> InputError:
    return InputError(
        f"{path} is damaged ({cause}). Restore it from version control, or delete it to let "
        "every clip choose its start and colours afresh."
    )
