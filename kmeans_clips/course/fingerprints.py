"""What a file was made from, as digests of content. No path or date is part of one."""

import hashlib
import json
from dataclasses import asdict, fields
from functools import cache
from importlib.metadata import version
from pathlib import Path

import numpy as np

from kmeans_clips.course.model import Item, Output, Source
from kmeans_clips.formats import HEARD
from kmeans_clips.loading import source_file
from kmeans_clips.settings import DataSettings, LookSettings
from kmeans_clips.tables.source import load
from kmeans_clips.theme_file import load_theme
from kmeans_core.dataset import Dataset
from kmeans_core.errors import InputError

# One digest for each thing that can change: data, settings, theme, voice and version.
Fingerprint = dict[str, str]
_LENGTH = 16


def digest(*values: object) -> str:
    text = json.dumps(values, sort_keys=True, default=_plain)
    return hashlib.sha256(text.encode()).hexdigest()[:_LENGTH]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:_LENGTH]


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray):
        portable = np.ascontiguousarray(value, "<f8")
        return [value.shape, hashlib.sha256(portable.data).hexdigest()]
    if isinstance(value, bytes):
        return hashlib.sha256(value).hexdigest()
    raise TypeError(f"A {type(value).__name__} has no digest.")


class Inputs:
    """A course's data, themes and recordings, each read once.

    `readings` maps a file's bytes, with the way it is read, to the digest of the data that came
    out. It lasts between builds, so that an unchanged file is never parsed.
    """

    def __init__(self, readings: dict[str, str]) -> None:
        self.readings: dict[str, str] = {}
        self._earlier_readings = readings
        self._loaded: dict[str, Dataset | InputError | None] = {}
        self._version = version("kmeans-clips")
        self._bytes, self._theme = cache(_bytes_digest), cache(_theme_digest)
        self._files = cache(_files_digest)

    def data(self, source: Source) -> Dataset | None:
        reading = self._reading(source)
        if reading not in self._loaded:
            try:
                self._loaded[reading] = self._load(source)
            except InputError as error:
                self._loaded[reading] = error
        if isinstance(data := self._loaded[reading], InputError):
            raise data
        return data

    def data_digest(self, source: Source) -> str:
        reading = self._reading(source)
        if reading not in self.readings:
            known = self._earlier_readings.get(reading)
            self.readings[reading] = known or _data_digest(self.data(source))
        return self.readings[reading]

    def story_digest(self, source: Source) -> str:
        """Of all that a story is told from. It is committed, so it leaves out the version."""
        return digest(self.data_digest(source), _story_settings(source))

    def fingerprint(self, item: Item, output: Output) -> Fingerprint:
        looks = [output.look, *(source.settings for source in item.sources if item.is_lecture)]
        unused = {"theme", "narrate", "voice", "recordings"}
        if output.suffix != ".gif":
            unused |= {"max_size", "once"}
        settings = [_changed(look, set(LookSettings.model_fields) - unused) for look in looks]
        heard = looks if item.is_lecture or output.suffix in HEARD else []
        stories = [(source.name, _story_settings(source)) for source in item.sources]
        return {
            "data": digest([self.data_digest(source) for source in item.sources]),
            "settings": digest(settings, stories),
            "theme": digest([self._theme(look.theme) for look in looks]),
            "voice": digest([each for look in heard for each in self._sounds(look)]),
            "version": self._version,
        }

    def _sounds(self, look: LookSettings) -> list[object]:
        return [look.narrate, self._files(look.voice), self._files(look.recordings)]

    def _reading(self, source: Source) -> str:
        settings = source.settings
        if not isinstance(settings, DataSettings):
            return digest(None)
        path = source_file(settings)
        options = _changed(settings, set(DataSettings.model_fields) - {"data"})
        return digest(self._bytes(path) if path else settings.data, options, self._version)

    def _load(self, source: Source) -> Dataset | None:
        data = source.clip.load(source.settings)
        path = source_file(source.settings) if isinstance(source.settings, DataSettings) else None
        if path and _bytes_digest(path) != self._bytes(path):
            raise InputError(f"{path} changed during the build. Build again.")
        return data


def _changed(settings: LookSettings, names: set[str]) -> dict[str, object]:
    """Settings at their default are left out, so that a release which adds one changes nothing."""
    return settings.model_dump(mode="json", include=names, exclude_defaults=True)


def _story_settings(source: Source) -> object:
    names = set(type(source.settings).model_fields) - set(LookSettings.model_fields)
    return source.clip.name, _changed(source.settings, names - set(DataSettings.model_fields))


def _data_digest(data: Dataset | None) -> str:
    if data is None:
        return digest(None)
    shown = (each.name for each in fields(data) if each.name not in ("name", "notes"))
    return digest([getattr(data, name) for name in shown])


def _bytes_digest(path: Path) -> str:
    return digest(load(path))


def _theme_digest(choice: str | Path) -> str:
    theme = load_theme(choice)
    fonts = sorted(file_digest(Path(file)) for file in theme.font_files)
    return digest(asdict(theme) | {"font_files": fonts})


def _files_digest(choice: str | Path | None) -> str | None:
    """A name stands for itself, and a path for what it holds."""
    if not isinstance(choice, Path):
        return choice
    files = [path for path in (choice, *choice.rglob("[!.]*")) if path.is_file()]
    return digest({path.relative_to(choice).as_posix(): file_digest(path) for path in files})
