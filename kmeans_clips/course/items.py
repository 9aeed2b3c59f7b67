"""From a checked table and the defaults to an item: inheritance, paths, files and addresses."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import isclose
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar
from urllib.parse import quote

from kmeans_clips.catalogue import CLIPS, Clip
from kmeans_clips.course.model import PAUSED, Item, Output
from kmeans_clips.course.toml_tables import Table
from kmeans_clips.files import user_path
from kmeans_clips.languages import is_po_file
from kmeans_clips.lecture.outline import Card, Outline
from kmeans_clips.presentation import language_of
from kmeans_clips.rendering.sources import Source
from kmeans_clips.settings import (
    ClipSettings,
    DataSettings,
    LabSettings,
    LectureSettings,
    LookSettings,
    RunSettings,
)
from kmeans_clips.theme_file import load_theme
from kmeans_core.data.builtin import BUILT_IN
from kmeans_core.errors import InputError
from kmeans_scenes.theme import THEMES

_Look = TypeVar("_Look", bound=LookSettings)
PATH_KEYS = ("data", "theme", "voice", "recordings", "image", "language")
_DEFAULT_FORMATS = ("mp4", "gif")
# A clip that gives one of these keys does not inherit the defaults that would contradict it.
_DISPLACES = {
    "data": {*DataSettings.model_fields, "k", "start", "names"},
    "start": {"k", "init", "seed", "restarts"},
    **{key: {"start"} for key in ("k", "init", "seed", "restarts")},
}
# With another value for one of these the clusters may be other ones, which the names would not fit.
_DECIDE_THE_CLUSTERS = ("columns", "scale", "log", "k", "start", "init", "seed", "restarts")
_ABOUT_ONE_CLIP = {"title", "beats", "skip", "reword", "say", "lengthen"}
_LECTURE_FILES = ("mp4", "vtt", "chapters.txt")
_DECIDE_A_STILL = ("theme", "title", "captions", "bare", "terms", "reword", "beats", "skip")
_DECIDE_THE_POINTS = DataSettings.model_fields.keys() - {"noun", "axis_names"}
_DECIDE_THE_RUN = {"k", "start", "init", "seed", "restarts"}


class Resolver:
    def __init__(self, folder: Path, defaults: Table) -> None:
        self._folder, self._defaults = folder, defaults
        self._load_theme = cache(load_theme)
        self._locate(defaults)
        self.language = language_of(defaults.values.get("language", "en"))  # of the page

    def clip(self, name: str, clip: Clip, table: Table) -> Item:
        self._locate(table)
        inherited = self._inherited(table)
        formats = (inherited | table.values).get("formats", _DEFAULT_FORMATS)

        def look(form: str) -> LookSettings:
            # Subtitles keep the video's times.
            forms = ("mp4", form) if form in ("vtt", "srt") and "mp4" in formats else (form,)
            layers = [inherited, *map(self._defaults.of_format, forms)]
            return _merged(clip.settings, *layers, table.values, *map(table.of_format, forms))

        looks = {form: look(form) for form in formats}
        if "png" not in formats:
            looks["poster.png"] = looks.get("mp4") or looks.get("gif") or looks[formats[0]]
        if "mp4" in formats:
            looks.setdefault("vtt", look("vtt"))
        poster = looks.get("png") or looks["poster.png"]
        if (gif := looks.get("gif")) and not _have_one_still(gif, poster):
            looks[PAUSED] = gif.model_copy(update={"beats": gif.beats or "core"})
        source = _source(name, clip, inherited, table.values | table.of_format("mp4"))
        return Item(name, (source,), self._outputs(name, looks, formats, table))

    def chapter(self, name: str, clip: Clip) -> Source:
        """A kind of clip, with the defaults."""
        return _source(name, clip, self._defaults.values, {})

    def card(self, table: Table) -> Card:
        self._locate(table)
        return Card(**table.values)

    def lecture(
        self, name: str, sources: Sequence[Source], cards: Sequence[tuple[int, Card]], table: Table
    ) -> Item:
        self._locate(table)
        shared = self._defaults.values | self._defaults.of_format("mp4")
        inherited = {key: value for key, value in shared.items() if key not in _ABOUT_ONE_CLIP}
        look = _merged(LectureSettings, inherited, table.values)
        looks = dict.fromkeys((*_LECTURE_FILES, "poster.png"), look)
        outputs = self._outputs(name, looks, _LECTURE_FILES, table)
        outline = Outline(look.subtitle, tuple(cards))
        return Item(name, tuple(sources), outputs, is_lecture=True, outline=outline)

    def lab(self, name: str, sources: Sequence[Source], table: Table) -> Item:
        """`sources` are those of the course's clips and lectures."""
        self._locate(table)
        inherited = self._inherited(table)
        inherited = {key: inherited[key] for key in inherited.keys() & LabSettings.model_fields}
        loops = _loops_to_follow(sources, _merged(ClipSettings, inherited, table.values), table)[:1]
        if loops:
            inherited |= {key: getattr(loops[0].settings, key) for key in RunSettings.model_fields}
        settings = _merged(ClipSettings, inherited, table.values)
        outputs = self._outputs(name, {"html": settings}, ["html"], table)
        return Item(name, (Source(name, CLIPS["loop"], settings), *loops), outputs)

    def _inherited(self, table: Table) -> dict[str, Any]:
        displaced = {other for key in table.values for other in _DISPLACES.get(key, ())}
        defaults = self._defaults.values
        own = defaults | table.values
        if any(own.get(key) != defaults.get(key) for key in _DECIDE_THE_CLUSTERS):
            displaced.add("names")
        return {key: value for key, value in defaults.items() if key not in displaced}

    def _outputs(
        self, name: str, looks: Mapping[str, LookSettings], asked: Sequence[str], table: Table
    ) -> tuple[Output, ...]:
        folder = (self._defaults.values | table.values).get("base_url")
        urls = {form: table.of_format(form.split(".")[-1]).get("url") for form in looks}
        if (url := table.values.get("url", "")).endswith("/"):
            folder = url
        elif url:
            named = PurePosixPath(url.split("?")[0]).suffix[1:].lower()
            form = named if named in asked else asked[0]
            urls[form] = urls[form] or url
        outputs = []
        for form, look in looks.items():
            file = f"{name}.{form}"
            url = urls[form] or (f"{folder.rstrip('/')}/{quote(file)}" if folder else None)
            outputs.append(Output(file, look, url))
        return tuple(outputs)

    def _locate(self, table: Table) -> None:
        """Make the table's paths relative to the course file, and check what they name."""
        for key in PATH_KEYS:
            if key in table.values:
                try:
                    table.values[key] = self._located(key, str(table.values[key]))
                except InputError as error:
                    table.fault(str(error), key)
                    if key == "language":
                        del table.values[key]  # Later checks would repeat the fault.
        for each in table.formats.values():
            if each.values.pop("language", None):
                each.fault("A clip's files share one language. Add a second [[clip]].", "language")
            self._locate(each)

    def _located(self, key: str, value: str) -> str | Path:
        if not value or "\0" in value:
            raise InputError(f"'{key}' cannot be {value!r}: write a name or a path.")
        if (key, value) == ("data", "-"):
            raise InputError("A course cannot read standard input. Name a file.")
        if (key == "data" and value in BUILT_IN) or (key == "theme" and value in THEMES):
            return value
        path = self._folder / user_path(value)
        if key == "language":
            language_of(choice := path if is_po_file(value) else value)
            return choice
        if key == "voice" and Path(value).name == value and not path.exists():
            return value
        if key == "theme":
            self._load_theme(path)
        if key == "image" and not path.is_file():
            raise InputError(f"There is no image '{path}'.")
        if key == "recordings" and not path.is_dir():
            raise InputError(f"There is no folder '{path}'.")
        return path


def _have_one_still(first: LookSettings, second: LookSettings) -> bool:
    (width, height), (other_width, other_height) = (x.size or (16, 9) for x in (first, second))
    same_shape = isclose(width / height, other_width / other_height, rel_tol=0.01)
    return same_shape and _agree(first, second, _DECIDE_A_STILL)


def _loops_to_follow(sources: Sequence[Source], lab: ClipSettings, table: Table) -> list[Source]:
    """Those on the lab's points that its own keys allow. One with its inherited keys is first."""
    binding = _DECIDE_THE_POINTS | (_DECIDE_THE_RUN & table.values.keys())
    loops = (each for each in sources if each.clip.name == "loop")
    allowed = (each for each in loops if _agree(each.settings, lab, binding))
    return sorted(allowed, key=lambda each: not _agree(each.settings, lab, _DECIDE_THE_RUN))


def _agree(first: LookSettings, second: LookSettings, keys: Iterable[str]) -> bool:
    return all(getattr(first, key) == getattr(second, key) for key in keys)


def _source(name: str, clip: Clip, inherited: Mapping[str, Any], own: Mapping[str, Any]) -> Source:
    """The defaults' look reaches a chapter through its lecture, which may overrule it."""
    skipped = LookSettings.model_fields.keys() - _ABOUT_ONE_CLIP
    shared = {key: value for key, value in inherited.items() if key not in skipped}
    return Source(name, clip, _merged(clip.settings, shared, own))


def _merged(model: type[_Look], *layers: Mapping[str, Any]) -> _Look:
    """Later layers win. Keys that the model has no use for are skipped."""
    known = model.model_fields
    return model.checked({k: v for layer in layers for k, v in layer.items() if k in known}, repr)
