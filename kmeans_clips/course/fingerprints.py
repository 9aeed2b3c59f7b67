"""What a course's file is made from: its inputs, each read once, and their digests."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from kmeans_clips.answer_keys import is_key
from kmeans_clips.course.lock import Entry
from kmeans_clips.course.model import Item, Output
from kmeans_clips.files import Stamp, read_bytes, stamp_of
from kmeans_clips.formats.registry import FORMATS
from kmeans_clips.loading import source_file
from kmeans_clips.presentation import language_of
from kmeans_clips.rendering.digests import code_digest, digest, source_digest, text_bytes
from kmeans_clips.rendering.sources import Source, TableCache
from kmeans_clips.settings import DataSettings, LookSettings
from kmeans_clips.theme_file import load_theme
from kmeans_core.data.builtin import is_customers
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import InputError
from kmeans_scenes.direction import Language

# One digest for each thing that can change: data, settings, lock, theme, language, voice and code.
Fingerprint = dict[str, str]
_SHOW_OTHER_COLUMNS = {"profile"}
_LAB_ASSETS = Path(__file__).parents[1] / "lab" / "assets"


class Inputs:
    """A course's data, themes, languages and recordings, as the build first found them.

    `readings` maps a file's bytes, with the way it is read, to the digest of what came out. It
    lasts between builds, so that an unchanged file is never parsed.
    """

    def __init__(self, readings: dict[str, str]) -> None:
        self._earlier_readings, self._source = readings, source_digest()
        self.readings = {self._source: readings.get(self._source) or code_digest()}
        self.theme, self.language = cache(load_theme), cache(self._language)
        self.tables = TableCache(self._reading, self._read_unchanged)
        self._bytes, self._files = cache(_content_digest), cache(self._files_digest)
        self._stamps: dict[Path, dict[Path, Stamp]] = {}

    def data_digest(self, source: Source) -> str:
        return self._remembered(_data_digest, source)

    def story_digest(self, source: Source) -> str:
        """Of a story's data and settings. Locks hold it, so it must outlast a release."""
        return digest(self.data_digest(source), _story_settings(source))

    def unparsed_digest(self, source: Source) -> str:
        """Of a story's settings and the bytes of its data file."""
        return digest(self._reading(source), _story_settings(source))

    def fingerprint(
        self, item: Item, output: Output, entries: Sequence[Entry | None]
    ) -> Fingerprint:
        """`entries` are those of the item's sources in the lock."""
        unused = {"theme", "language", "narrate", "voice", "recordings"}
        if output.suffix != ".gif":
            unused |= {"max_size", "once"}
        keys = set(LookSettings.model_fields) - unused
        stories = [(source.name, _story_settings(source)) for source in item.sources]
        # A lecture tells chapters of one kind apart by the names of their data.
        names = [_data_name(source) for source in item.sources if item.is_lecture]
        memories = (entry.told_from if entry else None for entry in entries)
        tables = [self._table_digests(source, output) for source in item.sources]
        told = {
            "data": digest(tables, names),
            "settings": digest(stories),
            "lock": digest([memory and memory.model_dump() for memory in memories]),
            "code": self.readings[self._source],
        }
        if is_key(output.file):
            return told
        if item.is_lab:
            told["code"] = digest(told["code"], _lab_assets())
        theme = self.theme(output.look.theme)
        return told | {
            "settings": digest(
                [_non_default(look, keys) for look in _looks(item, output)],
                stories,
                self._outline(item),
            ),
            "theme": digest(
                replace(theme, font_files=(), logo=""), [self._files(each) for each in theme.files]
            ),
            "language": digest(self.language(item.language)),
            "voice": digest(
                [
                    (look.narrate, self._files(look.voice), self._files(look.recordings))
                    for look in _looks_with_sound(item, output)
                ]
            ),
        }

    def edited_since_read(self, item: Item, output: Output) -> Iterator[Path]:
        """Fonts, images, sounds and .po files are read again later, so an edit can slip in."""
        sounds = [
            each
            for look in _looks_with_sound(item, output)
            for each in (look.voice, look.recordings)
        ]
        images = [card.image for _, card in item.outline.cards]
        for path in (*self.theme(output.look.theme).files, *sounds, *images, item.language):
            if isinstance(path, Path) and _stamps(path) != self._stamps[path]:
                yield path

    def _language(self, choice: str | Path) -> Language:
        if isinstance(choice, Path):
            self._stamps[choice] = _stamps(choice)
        return language_of(choice)

    def _table_digests(self, source: Source, output: Output) -> list[str]:
        """Of as much of the source's table as this file is made from."""
        parts = [_data_digest, _words_digest]
        if is_key(output.file):
            parts.append(_sheet_digest)
        elif source.clip.name in _SHOW_OTHER_COLUMNS:
            parts.append(_other_columns_digest)
        return [self._remembered(part, source) for part in parts]

    def _remembered(self, digest_of: Callable[[Dataset], str], source: Source) -> str:
        key = f"{self._reading(source)}{digest_of.__name__}"
        if key not in self.readings:
            known = self._earlier_readings.get(key)
            data = None if known else self.tables.data(source)
            self.readings[key] = known or (digest_of(data) if data else digest(None))
        return self.readings[key]

    def _outline(self, item: Item) -> object:
        cards = [
            (before, replace(card, image=None), self._files(card.image))
            for before, card in item.outline.cards
        ]
        return item.outline.subtitle, cards

    def _files_digest(self, choice: str | Path | None) -> str | None:
        """A name stands for itself, and a path for what it holds."""
        if not isinstance(choice, Path):
            return choice
        self._stamps[choice] = _stamps(choice)
        return digest({path.relative_to(choice).as_posix(): path for path in self._stamps[choice]})

    def _reading(self, source: Source) -> str:
        """A digest of the file's bytes, the options that it is read with, and the code."""
        settings = source.settings
        if not isinstance(settings, DataSettings):
            return digest(None)
        path = source_file(settings)
        options = _non_default(settings, set(DataSettings.model_fields) - {"data"})
        content = (self._bytes(path), path.name) if path else settings.data
        return digest(content, options, self.readings[self._source])

    def _read_unchanged(self, source: Source) -> Dataset | None:
        data = source.read_table()
        path = source_file(source.settings) if isinstance(source.settings, DataSettings) else None
        if path and _content_digest(path) != self._bytes(path):
            raise InputError(f"{path} changed during the build. Build again.")
        return data


def is_spoken(item: Item, output: Output) -> bool:
    """Whether its sound or its times come from a neural voice."""
    return any(look.narrate for look in _looks_with_sound(item, output))


def _looks(item: Item, output: Output) -> list[LookSettings]:
    return [output.look, *(source.settings for source in item.sources if item.is_lecture)]


def _looks_with_sound(item: Item, output: Output) -> list[LookSettings]:
    has_sound = item.is_lecture or (not item.is_lab and FORMATS[output.suffix].has_sound)
    return _looks(item, output) if has_sound else []


def _lab_assets() -> dict[str, bytes]:
    """The template, styles, scripts and font. They are copied into the lab, comments and all."""
    paths = (path for path in _LAB_ASSETS.rglob("[!.]*") if path.is_file())
    return {path.relative_to(_LAB_ASSETS).as_posix(): text_bytes(path) for path in paths}


def _non_default(settings: LookSettings, names: set[str]) -> dict[str, object]:
    """Settings at their default are left out, so that a release which adds one changes nothing."""
    return settings.model_dump(mode="json", include=names, exclude_defaults=True)


def _story_settings(source: Source) -> object:
    names = set(type(source.settings).model_fields) - set(LookSettings.model_fields)
    return source.clip.name, _non_default(source.settings, names - set(DataSettings.model_fields))


def _data_name(source: Source) -> object:
    settings = source.settings
    if not isinstance(settings, DataSettings):
        return None
    return Path(settings.data or "").name, settings.sheet


def _data_digest(data: Dataset) -> str:
    # Locks hold the digest that the built-in customers had when only `axis_names` gave them axes.
    show_axes = bool(data.axis_names) if is_customers(data) else data.show_axes
    shown: list[object] = [data.values, data.columns, data.noun, data.truth, data.names]
    shown += [data.rows_dropped, data.scaled, data.log, data.axis_names, show_axes]
    shown += [data.k, data.start, data.original]
    if data.left_out.keys() - {"gap"}:
        shown.append({reason: len(rows) for reason, rows in data.left_out.items()})
    return digest(shown)


def _words_digest(data: Dataset) -> str:
    """What a clip also shows, but a lock's digest must leave out to stay as it was."""
    return digest(data.group_names, data.truth_column, data.singular)


def _other_columns_digest(data: Dataset) -> str:
    return digest(list(data.other_columns().items()))


def _sheet_digest(data: Dataset) -> str:
    from kmeans_clips.tables.sheets import sheet_of

    headings, decimal_mark, chunks = sheet_of(data)
    rows = [digest(places, json.dumps(columns)) for places, columns in chunks]
    return digest(headings, decimal_mark, rows)


def _content_digest(path: Path) -> str:
    return digest(read_bytes(path))


def _stamps(choice: Path) -> dict[Path, Stamp]:
    """Of the file, or of each file in the folder."""
    return {path: stamp_of(path) for path in (choice, *choice.rglob("[!.]*")) if path.is_file()}
