"""A mistake's message, with the line of the course file that caused it."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kmeans_clips.course.build import failure_lines
from kmeans_clips.course.model import Item
from kmeans_clips.course.toml_tables import sections
from kmeans_clips.decoding import decode
from kmeans_core.errors import InputError

Line = tuple[int, str]  # its number and its text


@dataclass(frozen=True)
class Mistake:
    message: str
    line: Line | None = None


def in_course_file(error: Exception, file: Path) -> list[Mistake]:
    """Each fault that reading it found. Their messages give their lines."""
    if not isinstance(error, InputError):
        return [Mistake(_message(error, file.name))]
    lines = dict(enumerate(_text_of(file).rstrip().split("\n"), 1))

    def located(fault: str) -> Mistake:
        found = re.search(r", line (\d+)[,:]|\(at (?:line (\d+)|end of document)", fault)
        number = int(found[1] or found[2] or len(lines)) if found else 0
        return Mistake(fault, (number, lines[number].strip()) if number in lines else None)

    return [located(fault) for fault in str(error).split("\n")]


def in_item(error: Exception, item: Item, file: Path) -> Mistake:
    """Stories and scenes know nothing of lines, so this looks for what their message quotes.

    Failing that, the line is the one on which the item begins.
    """
    message = _message(error, item.name)
    if not isinstance(error, InputError):
        return Mistake(message)
    lines = _lines_of(item, _text_of(file))
    suspects = (
        line for clue in _clues(str(error), lines) for line in lines if re.search(clue, line[1])
    )
    return Mistake(message, next(suspects, lines[0] if lines else None))


def _message(error: Exception, name: str) -> str:
    return next(failure_lines({name: error}))


def _clues(message: str, lines: list[Line]) -> Iterator[str]:
    """Patterns for the line at fault, the surest first."""
    if placeholder := re.search(r"has no (\{\w+\})", message):
        yield re.escape(placeholder[1])
    if quoted := re.search(r"(?<!\w)'([^']+)'", message):
        yield rf"(?<![\w-]){re.escape(quoted[1])}(?![\w-])"
    for _, text in lines:
        for value in re.findall(r"""=\s*["']([^"']+)["']""", text):
            if Path(value).suffix and Path(value).name in message:
                yield re.escape(value)
    for option in re.findall(r"(?<![\w-])(?:--|-(?=k\b)|(?=k\b))([a-z][a-z-]*)", message):
        yield rf"^{option.replace('-', '[_-]')}\s*="


def _lines_of(item: Item, text: str) -> list[Line]:
    """Those of its own table, its chapters, its cards and then the defaults, without comments."""
    tables, names = sections(text), [item.name, *(source.name for source in item.sources)]
    names += [card.name for _, card in item.outline.cards]
    by_name: dict[str, list[Line]] = {}
    with suppress(ValueError, TypeError, AttributeError):  # It may have been saved again since.
        document = tomllib.loads(text)
        for sort in ("clip", "card", "lecture"):
            for index, given in enumerate(document.get(sort, [])):
                by_name[str(given.get("name", given.get("kind")))] = tables.get((sort, index), [])
    lines = [line for name in dict.fromkeys(names) for line in by_name.get(name, [])]
    lines += tables.get(("defaults", 0), [])
    return [(number, each.strip()) for number, each in lines if not re.match(r"\s*(#|$)", each)]


def _text_of(file: Path) -> str:
    with suppress(OSError, InputError):
        return decode(file.read_bytes(), file.name, None)
    return ""
