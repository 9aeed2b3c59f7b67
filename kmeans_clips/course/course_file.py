"""Reading and checking a course file."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from kmeans_clips.answer_keys import SUFFIX, refusal_of_key
from kmeans_clips.catalogue import CLIPS
from kmeans_clips.course.items import Resolver
from kmeans_clips.course.model import Course, Item
from kmeans_clips.course.toml_tables import (
    CardKeys,
    ClipKeys,
    CourseKeys,
    FileKeys,
    LectureKeys,
    NamedKeys,
    SharedKeys,
    Table,
    hint_for,
    sections,
)
from kmeans_clips.decoding import decode
from kmeans_clips.lecture.outline import Card
from kmeans_clips.presentation import check_noun
from kmeans_clips.rendering.sources import Source
from kmeans_clips.settings import ClipSettings, LabSettings, LectureSettings, LookSettings
from kmeans_clips.toml_file import read_toml
from kmeans_core.errors import InputError
from kmeans_scenes.direction import Direction, directed
from kmeans_scenes.words import _

FORMAT = 1
DEFAULT_NAME = "course.toml"
_TABLES = ("defaults", "clip", "card", "lecture", "lab")


def check_exists(path: Path) -> None:
    if not path.exists():
        raise InputError(f"There is no {path}. Name a course file, or run: kmeans-clips init")


def read_course(path: Path) -> Course:
    """Raises one `InputError` that lists every fault of the file."""
    check_exists(path)
    text = decode(path.read_bytes(), path.name, None) if path.is_file() else ""
    return course_of(read_toml(path), path, text)


def course_of(document: dict[str, Any], path: Path, text: str = "") -> Course:
    """The course that these tables describe. `text`, if they came from one, gives line numbers."""
    if (version := document.get("format", FORMAT)) != FORMAT:
        raise InputError(
            f"{path} says format = {version!r}, and this kmeans-clips reads format {FORMAT}. "
            "Upgrade kmeans-clips."
        )
    reader = _Reader(document, path, text)
    items = reader.items()
    if reader.faults:
        raise InputError("\n".join(dict.fromkeys(reader.faults)))
    if not items:
        raise InputError(f'{path} has no clips. Add a table [[clip]] with kind = "loop".')
    with directed(Direction(language=reader.language)):
        title = reader.top.values.get("title") or _("k-means clips")
    return Course(
        path, path.parent / "out", path.with_suffix(".lock"), title, items, reader.language
    )


class _Reader:
    def __init__(self, document: dict[str, Any], path: Path, text: str) -> None:
        self.faults: list[str] = []
        self._document, self._path, self._sections = document, path, sections(text)
        self._files: set[str] = set()
        self.top = self._top()
        self._shared = self._defaults()
        self._resolver = Resolver(path.parent, self._shared)
        self.language = self._resolver.language

    def items(self) -> tuple[Item, ...]:
        clips = {name: self._clip(name, table, given) for name, table, given in self._each("clip")}
        cards: dict[str, Card | None] = {}
        for name, table, given in self._each("card"):
            if name in clips or name in cards:
                table.fault("An earlier table has this name. Give each its own.", "name")
            cards[name] = self._card(table, given)
        lectures = [
            self._lecture(table, given, clips, cards)
            for _name, table, given in self._each("lecture")
        ]
        videos = [item for item in (*clips.values(), *lectures) if item]
        sources = [source for item in videos for source in item.sources]
        labs = [self._lab(table, given, sources) for _name, table, given in self._each("lab")]
        return (*videos, *labs)

    def _table(self, name: str, index: int, place: str) -> Table:
        return Table(str(self._path), place, self._sections.get((name, index), []), self.faults)

    def _top(self) -> Table:
        top, own = self._table("", 0, ""), CourseKeys.model_fields
        for written, value in self._document.items():
            key = written.replace("-", "_")
            if key in own:
                top.take({key: value}, [CourseKeys])
            elif key in ClipSettings.model_fields or key in SharedKeys.model_fields:
                top.fault(f"'{written}' belongs under [defaults] or a [[clip]].", key)
            elif key not in (*_TABLES, "format"):
                top.fault(f"There is no key '{written}'.{hint_for(key, [*_TABLES, *own])}", key)
        return top

    def _defaults(self) -> Table:
        table, given = self._table("defaults", 0, "[defaults]"), self._document.get("defaults", {})
        if isinstance(given, dict):
            table.take(given, [SharedKeys, *(c.settings for c in CLIPS.values())], [LookSettings])
        else:
            self.top.fault("Write [defaults], once, in single brackets.", "defaults")
        if "base_url" in self.top.values:
            table.values.setdefault("base_url", self.top.values["base_url"])
        return table

    def _each(self, sort: str) -> Iterator[tuple[str, Table, dict[str, Any]]]:
        tables = self._document.get(sort, [])
        if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
            self.top.fault(f"Begin each {sort} with [[{sort}]], in double brackets.", sort)
            return
        for index, given in enumerate(tables):
            name = str(given.get("name", given.get("kind", "")))
            place = f"{sort} '{name}'" if name else f"{sort} {index + 1}"
            yield name, self._table(sort, index, place), given

    def _clip(self, name: str, table: Table, given: dict[str, Any]) -> Item | None:
        kind = str(given.get("kind", name)).lower().replace("_", "-")
        settings = CLIPS[kind].settings if kind in CLIPS else ClipSettings
        table.take(given, [ClipKeys, settings], [FileKeys, LookSettings])
        if kind not in CLIPS:
            cause = f"There is no kind '{kind}'.{hint_for(kind, CLIPS)}"
            cause = cause if "kind" in given else "It needs a kind."
            table.fault(f"{cause} The kinds: {', '.join(CLIPS)}.", "kind")
            return None
        item = _with_key_if_any(self._resolver.clip(name, CLIPS[kind], table), table)
        return self._checked(item, table)

    def _card(self, table: Table, given: dict[str, Any]) -> Card | None:
        table.take(given, [CardKeys])
        for key in sorted({"name", "heading"} - given.keys()):
            table.fault(f"It needs the key '{key}'.")
        return self._resolver.card(table) if {"name", "heading"} <= table.values.keys() else None

    def _lecture(
        self,
        table: Table,
        given: dict[str, Any],
        clips: dict[str, Item | None],
        cards: dict[str, Card | None],
    ) -> Item | None:
        table.take(given, [LectureKeys, LectureSettings])
        for key in sorted({"name", "clips"} - given.keys()):
            table.fault(f"It needs the key '{key}'.")
        if "beats" in given:
            table.fault("'beats' cuts one clip: give it in that [[clip]].", "beats")
        if not {"name", "clips"} <= table.values.keys():
            return None
        lecture, sources = table.values["name"], list[Source]()
        placed: list[tuple[int, Card]] = []
        for name in table.values["clips"]:
            if name in cards:
                if card := cards[name]:
                    placed.append((len(sources), card))
            elif table.values["clips"].count(name) > 1:
                table.fault(
                    f"It has '{name}' twice. Make the second a [[clip]] of its own.", "clips"
                )
            elif name in clips:
                sources += clip.sources if (clip := clips[name]) else ()
            elif name in CLIPS:
                sources.append(self._resolver.chapter(f"{lecture}/{name}", CLIPS[name]))
            else:
                hint = hint_for(name, [*clips, *cards, *CLIPS])
                table.fault(
                    f"'{name}' is no clip of this course, nor a kind or a card.{hint}", "clips"
                )
        return self._checked(self._resolver.lecture(lecture, sources, placed, table), table)

    def _lab(self, table: Table, given: dict[str, Any], sources: list[Source]) -> Item:
        table.take(given, [NamedKeys, LabSettings])
        name = table.values.get("name", "lab")
        if name.casefold() in ("index", self._path.stem.casefold()) and "name" in given:
            table.fault(f"{name}.html is kept for the course's page. Choose another name.", "name")
        return self._checked(self._resolver.lab(name, sources, table), table)

    def _checked(self, item: Item, table: Table) -> Item:
        self._check_names_are_unique(item, table)
        for source in item.sources[:1] if item.is_lab else item.sources:
            try:
                check_noun(noun := getattr(source.settings, "noun", ()), item.language)
            except InputError as error:
                shared = ClipSettings.checked({"noun": self._shared.values.get("noun")}).noun
                (self._shared if noun == shared else table).fault(str(error), "noun")
        return item

    def _check_names_are_unique(self, item: Item, table: Table) -> None:
        """Names are compared without letter case, because some file systems ignore it."""
        names = (item.name, *(output.file for output in item.outputs))
        files = {unicodedata.normalize("NFC", name).casefold() for name in names}
        if files & self._files:
            table.fault("An earlier table has this name. Give each its own.", "name")
        self._files |= files


def _with_key_if_any(item: Item, table: Table) -> Item:
    """A csv among the default formats passes over the clips that have no key."""
    if (key := item.output(SUFFIX)) is None:
        return item
    if refusal := refusal_of_key(item.sources[0].clip):
        if "formats" in table.values:
            table.fault(refusal, "formats")
        return replace(item, outputs=item.public)
    # A key by itself is not on the page, and so needs no poster.
    is_alone = [output.file for output in item.public] == [f"{item.name}.poster.png"]
    return replace(item, outputs=(key,)) if is_alone else item
