"""The files that a course is made from, and waiting for one of them to be saved.

A comparison of the files decides whether anything has changed. The system's events only make that
prompt, so nothing is missed where there are none, as on a network drive.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Self

from watchfiles import watch

from kmeans_clips.course.items import PATH_KEYS
from kmeans_clips.files import Stamp, stamp_of, user_path
from kmeans_clips.languages import FOLDER
from kmeans_clips.toml_file import read_toml

_QUIET_MS = 25  # without an event, after which a save counts as finished
_LONGEST_MS = 500  # between two comparisons
_FONTS_AND_IMAGES = ("font", "logo", "image")
# A name may be too long or hold a null, and a file may be half written.
_UNREADABLE = (OSError, ValueError)


@dataclass(frozen=True)
class Snapshot:
    course_file: Path
    stamps: dict[Path, Stamp]
    fonts_and_images: dict[Path, Stamp]

    @classmethod
    def of(cls, course_file: Path) -> Self:
        """It covers whatever the course names, even a file that is missing or has a mistake."""
        named = list(_named_in(course_file, PATH_KEYS))
        for theme in [path for key, path in named if key == "theme"]:
            named += _named_in(theme, ("font", "logo"))
        named += [("course", course_file), ("lock", course_file.with_suffix(".lock"))]
        files = [(key, each) for key, path in named for each in (path, *_read_with(key, path))]
        stamps = {path: stamp_of(path) for _, path in files}
        drawn = {path: stamps[path] for key, path in files if key in _FONTS_AND_IMAGES}
        return cls(course_file, stamps, drawn)

    def wait_for_change(self, stop: Event) -> None:
        for _ in self._moments_to_compare(stop):
            if self.of(self.course_file) != self:
                return

    def _moments_to_compare(self, stop: Event) -> Iterator[object]:
        """Folders are watched, not files, since many editors save by replacing the file."""
        yield None  # for a save since the snapshot was taken
        found = [path for path, stamp in self.stamps.items() if stamp]
        folders = {path.parent for path in (self.course_file, *found, *map(Path.resolve, found))}
        with suppress(OSError, RuntimeError):  # A folder has gone, or the system has no watch left.
            yield from watch(
                *folders,
                *filter(Path.is_dir, found),
                watch_filter=None,
                recursive=False,
                step=_QUIET_MS,
                debounce=_LONGEST_MS,
                rust_timeout=_LONGEST_MS,
                yield_on_timeout=True,
                stop_event=stop,
            )
        while not stop.wait(_LONGEST_MS / 1000):
            yield None


def _named_in(file: Path, keys: Collection[str]) -> Iterator[tuple[str, Path]]:
    with suppress(*_UNREADABLE):
        for key, value in _texts(read_toml(file)):
            if key in keys and value:
                yield key, file.parent / user_path(value)


def _texts(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Each with its key, from tables at any depth."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict):
        for name, each in value.items():
            yield from _texts(each, name)
    elif isinstance(value, list):
        for each in value:
            yield from _texts(each, key)


def _read_with(key: str, path: Path) -> list[Path]:
    """The files in a folder of sounds, a font's other weights, or our own translations."""
    with suppress(*_UNREADABLE):
        if key in ("recordings", "voice"):
            return list(path.glob("[!.]*"))
        if key == "language":
            return list(FOLDER.glob("*.po"))
        if key == "font" and path.is_file():
            return list(path.parent.glob(f"*{path.suffix}"))
    return []
