"""The tables of a course file, each key checked where it stands."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from kmeans_clips.formats.registry import FORMATS
from kmeans_clips.names import did_you_mean
from kmeans_clips.settings import DataSettings, LookSettings, Settings
from kmeans_core.errors import InputError

FORMAT_NAMES = tuple(suffix[1:] for suffix in FORMATS)
_LONGEST_NAME = 80


def hint_for(word: str, names: Iterable[str]) -> str:
    """In a course file, a hint is given for any letter case and for a looser match."""
    return did_you_mean(word.lower(), names, cutoff=0.5)


def _file_name(name: str) -> str:
    if not re.fullmatch(r"\w([\w .,+()&'’-]*[\w)])?", name) or len(name) > _LONGEST_NAME:
        raise ValueError(
            f"it names files, so use up to {_LONGEST_NAME} letters, digits, spaces and hyphens"
        )
    return name


def _listed(value: Any) -> Any:
    words = [word.strip() for word in value.split(",")] if isinstance(value, str) else value
    if not isinstance(words, list) or not words:
        raise ValueError('write a list of one or more names, like ["a", "b"]')
    return words


def _formats(names: tuple[str, ...]) -> tuple[str, ...]:
    plain = tuple(dict.fromkeys(name.lower().lstrip(".") for name in names))
    if not set(plain) <= set(FORMAT_NAMES):
        raise ValueError(f"choose from {', '.join(FORMAT_NAMES)}")
    return plain


def _address(url: str) -> str:
    scheme = re.match(r"([^/?#]*):", url.strip())
    if not url.strip() or (scheme and scheme[1].lower() not in ("http", "https")):
        raise ValueError("write a web address, like https://example.edu/clips/, or a relative one")
    return url.strip()


Words = Annotated[tuple[str, ...], BeforeValidator(_listed)]
Address = Annotated[str, AfterValidator(_address)]


class Hosted(Settings):
    base_url: Address | None = None


class CourseKeys(Hosted):
    title: str | None = None


class SharedKeys(Hosted):
    formats: Annotated[Words, AfterValidator(_formats)] | None = None


class FileKeys(Settings):
    url: Address | None = None


class NamedKeys(FileKeys, Hosted):
    name: Annotated[str, AfterValidator(_file_name)] | None = None


class ClipKeys(NamedKeys, SharedKeys):
    kind: str | None = None


class LectureKeys(NamedKeys):
    clips: Words | None = None


def _lines(value: Any) -> Any:
    lines = value.splitlines() if isinstance(value, str) else value
    if not isinstance(lines, list):
        raise ValueError('write a list of lines, like ["First", "Second"]')
    return [" ".join(str(line).split()) for line in lines if str(line).strip()]


class CardKeys(Settings):
    name: Annotated[str, AfterValidator(_file_name)] | None = None
    heading: (
        Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)] | None
    ) = None
    lines: Annotated[tuple[str, ...], BeforeValidator(_lines), Field(max_length=8)] = ()
    image: str | None = None
    say: str | None = None


@dataclass
class Table:
    """One table of the file. Faults are collected, so that one run names them all."""

    file: str
    place: str
    lines: list[tuple[int, str]]  # those that it stands on, numbered
    faults: list[str]
    values: dict[str, Any] = field(default_factory=dict)
    formats: dict[str, "Table"] = field(default_factory=dict)

    def fault(self, message: str, key: str | None = None) -> None:
        pattern = rf"^[^#]*(?<![\w-]){re.escape(key or '').replace('_', '[_-]')}['\"]?\s*[=.\]]"
        found = [number for number, line in self.lines if key and re.match(pattern, line)]
        line = [f"line {number}" for number in found or [n for n, _ in self.lines]][:1]
        self.faults.append(f"{', '.join(filter(None, [self.file, *line, self.place]))}: {message}")

    def take(
        self,
        given: Mapping[str, Any],
        models: Iterable[type[Settings]],
        format_models: Iterable[type[Settings]] = (),
    ) -> None:
        """Keep the keys that one of the models accepts, and tables named after a format."""
        owners = {name: model for model in models for name in model.model_fields}
        for written, value in given.items():
            key = written.replace("-", "_")
            if key in self.values:
                self.fault(f"'{key}' is given twice.", key)
            elif key in owners:
                self._take_value(owners[key], key, value)
            elif key in FORMAT_NAMES and format_models:
                self._take_format(key, value, format_models)
            else:
                known = [*owners, *(FORMAT_NAMES if format_models else ())]
                self.fault(f"There is no key '{written}' here.{hint_for(key, known)}", key)

    def _take_value(self, model: type[Settings], key: str, value: Any) -> None:
        try:
            checked = model.checked({key: value}, repr)
        except InputError as error:
            self.fault(str(error), key)
        else:
            # A clip's settings are validated again once they are merged with the defaults.
            is_merged = isinstance(checked, LookSettings | DataSettings)
            self.values[key] = value if is_merged else getattr(checked, key)

    def _take_format(self, name: str, value: Any, models: Iterable[type[Settings]]) -> None:
        if not isinstance(value, dict):
            self.fault(f"'{name}' takes a table, like {name} = {{ pace = 1.5 }}.", name)
            return
        self.formats[name] = Table(self.file, f"{self.place}, {name}", self.lines, self.faults)
        self.formats[name].take(value, models)

    def of_format(self, name: str) -> dict[str, Any]:
        return self.formats[name].values if name in self.formats else {}


def sections(text: str) -> dict[tuple[str, int], list[tuple[int, str]]]:
    """Numbered lines by table and its index, since tomllib keeps no places. The top is ("", 0)."""
    current = ("", 0)
    found: dict[tuple[str, int], list[tuple[int, str]]] = {current: []}
    for number, line in enumerate(text.split("\n"), 1):
        if header := re.match(r"\s*(\[\[?)\s*([A-Za-z_-]+)\s*([].])", line):
            opening, name, after = header.groups()
            earlier = sum(table == name for table, _ in found)
            current = (name, earlier if (opening, after) == ("[[", "]") else max(0, earlier - 1))
            found["", 0].append((number, line))
            found.setdefault(current, []).append((number, line))
        else:
            found[current].append((number, line))
    return found
