"""What the page shows, and the files that go with it. Updates write it, and the server reads it."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from threading import Condition, Event
from typing import Any, Literal

from pydantic import BaseModel

from kmeans_clips.preview.mistakes import Mistake
from kmeans_clips.rendering.digests import file_digest


class Place(BaseModel):
    """What the lecturer is looking at, and so what is drawn first."""

    item: str | None = None
    beat: str | None = None
    shows: Literal["still", "draft"] = "still"


@dataclass
class ShownBeat:
    name: str  # as `reword` and `say` know it
    caption: str
    narration: str
    placeholders: dict[str, str]
    recording: str  # the name that a recording of it would have
    still: str | None = None
    outdated: bool = True  # whether its still is from before the last save


@dataclass
class Draft:
    file: str
    starts: dict[str, float]  # by beat
    outdated: bool = False


@dataclass
class View:
    title: str = ""
    items: list[str] = field(default_factory=list)
    item: str | None = None
    parts: dict[str, list[ShownBeat]] = field(default_factory=dict)  # by scene, in running order
    draft: Draft | None = None
    notes: list[str] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    work: str = "Starting"  # what is being done, if anything

    @property
    def beats(self) -> list[ShownBeat]:
        return [beat for part in self.parts.values() for beat in part]

    def part_with(self, beat: str | None) -> str:
        """Or the first, if none has that beat."""
        holders = (name for name, part in self.parts.items() if any(b.name == beat for b in part))
        return next(holders, next(iter(self.parts)))


class Board:
    def __init__(self, folder: Path) -> None:
        self.place = Place()
        self.wants_update = Event()
        self._folder, self._view = folder, View()
        self._changed, self._is_closed = Condition(), False
        # Not a count, since a page may outlive one preview and meet the next.
        self._version = secrets.token_hex(8)

    @contextmanager
    def editing(self) -> Iterator[View]:
        with self._changed:
            yield self._view
            self._version = secrets.token_hex(8)
            self._changed.notify_all()

    def state_after(self, version: str, longest: float) -> dict[str, Any]:
        """For the page, once it differs from that version or the `longest` seconds are over."""
        with self._changed:
            self._changed.wait_for(lambda: self._version != version or self._is_closed, longest)
            state = asdict(self._view)
            state["beats"] = [beat for part in state.pop("parts").values() for beat in part]
            return state | {"version": self._version, "place": self.place.model_dump()}

    def go_to(self, place: Place) -> None:
        with self._changed:
            is_other_item = place.item != (self.place.item or self._view.item)
            self.place = place
        if is_other_item:
            self.wants_update.set()

    def add_file(self, finished: Path) -> str:
        """It is named after its content, so the page loads only what has changed."""
        name = f"{file_digest(finished)}{finished.suffix}"
        if not (self._folder / name).exists():
            shutil.move(finished, self._folder / name)
        return name

    def file(self, name: str) -> Path | None:
        """The name is only compared, and never made into a path."""
        return next((path for path in self._folder.iterdir() if path.name == name), None)

    def remove_unused_files(self) -> None:
        with self._changed:
            view = self._view
            used = {view.draft and view.draft.file, *(beat.still for beat in view.beats)}
            for path in self._folder.iterdir():
                if path.name not in used:
                    with suppress(OSError):  # Windows keeps a file that is being sent.
                        path.unlink()

    def close(self) -> None:
        """No request waits any longer."""
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
