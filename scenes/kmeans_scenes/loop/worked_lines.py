"""Lines of working, each beside its cluster's badge."""

import re
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from kmeans_core.numbers import whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.text import Text, width_of
from kmeans_scenes.words import ngettext

JOINED = "\N{NO-BREAK SPACE}"
_DIGIT = re.compile("[0-9]")
_LINE, _BETWEEN, _ROOMY = 44, 12, 22
_INDENT, _COLUMN_GAP = 70, 30


class Entry(NamedTuple):
    """Lines break at spaces, unless those are `JOINED`. A `heading` has the cluster's colour."""

    cluster: int | None  # None for no badge
    lines: Sequence[str]
    heading: str = ""


class Lines(Part):
    """The first of the `versions` that fits the box, or else as much of the last one as does.

    Short entries stand side by side where they must. `entries` are not its members, so that they
    can appear one by one after the grey `titles`.
    """

    def __init__(
        self, box: Box, versions: Sequence[Sequence[Entry]], titles: Sequence[str] = ()
    ) -> None:
        super().__init__(*title_lines(titles, box))
        box = box.trimmed(top=len(self.members) * _LINE + (10 if titles else 0))
        fitting = (each for each in versions if height_of(each, box.width) <= box.height)
        chosen = list(next(fitting, versions[-1]))
        shown, rest = chosen, list[Entry]()
        while shown and height_of([*shown, *rest], box.width) > box.height:
            shown = shown[:-1]
            unseen = len(chosen) - len(shown)
            more = ngettext("and {count} more", "and {count} more", unseen).format(
                count=whole(unseen)
            )
            rest = [Entry(None, [more])]
        self.entries = _placed([*shown, *rest], box) if shown else []


def title_lines(titles: Sequence[str], box: Box) -> list[Text]:
    """A title and its unit, on one line if they fit."""
    grey = theme().secondary
    return [
        Text(words, (box.left, box.top + 26 + i * _LINE), colour=grey, max_width=box.width)
        for i, words in enumerate(_title_rows(titles, box.width))
    ]


def title_height(titles: Sequence[str], width: float) -> float:
    return len(_title_rows(titles, width)) * _LINE - 6


def natural_width(entries: Sequence[Entry]) -> float:
    """At which no line breaks."""
    return max(_indent(each) + room_for(line) for each in entries for line in _all_lines(each))


def height_of(entries: Sequence[Entry], width: float) -> float:
    """The least that they need."""
    return sum(_row_heights(entries, width, _most_columns(entries, width)))


def _title_rows(titles: Sequence[str], width: float) -> list[str]:
    titles = [each for each in titles if each]
    return [" ".join(titles)] if titles and width_of(" ".join(titles)) <= width else titles


def _placed(entries: Sequence[Entry], box: Box) -> list[Part]:
    most = _most_columns(entries, box.width)
    count = next(
        (c for c in range(1, most) if sum(_row_heights(entries, box.width, c)) <= box.height), most
    )
    heights = _row_heights(entries, box.width, count)
    air = min(_ROOMY, (box.height - sum(heights)) / len(heights))
    parts = []
    for i, entry in enumerate(entries):
        row, column = divmod(i, count)
        left = box.left + column * (natural_width(entries) + _COLUMN_GAP)
        y = box.top + sum(heights[:row]) + row * air + (_LINE + _BETWEEN) / 2
        parts.append(_entry(entry, left, y, box.right))
    return parts


def _entry(entry: Entry, left: float, y: float, right: float) -> Part:
    part = Part() if entry.cluster is None else Part(Badge(entry.cluster, (left + 28, y)))
    left += _indent(entry)
    room = right - left
    colour = None if entry.cluster is None else theme().cluster(entry.cluster)
    for paragraph, ink in [(entry.heading, colour), *((line, None) for line in entry.lines)]:
        for words in _wrapped(paragraph, room):
            part.add(Text(words, (left, y), colour=ink, middle=True, max_width=room, verbatim=True))
            y += _LINE
    return part


def _most_columns(entries: Sequence[Entry], width: float) -> int:
    return max(1, int((width + _COLUMN_GAP) // (natural_width(entries) + _COLUMN_GAP)))


def _row_heights(entries: Sequence[Entry], width: float, columns: int) -> list[float]:
    counts = [
        sum(len(_wrapped(line, width - _indent(each))) for line in _all_lines(each))
        for each in entries
    ]
    rows = (counts[i * columns : (i + 1) * columns] for i in range(ceil(len(counts) / columns)))
    return [max(row) * _LINE + _BETWEEN for row in rows]


def _wrapped(paragraph: str, width: float) -> list[str]:
    lines: list[str] = []
    for word in filter(None, paragraph.split(" ")):
        if lines and room_for(f"{lines[-1]} {word}") <= width + 1e-6:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def room_for(words: str) -> float:
    """At least their width. Typesetting is slow, so it goes by words, all digits as the widest."""
    space = width_of("1 1") - width_of("11")
    return sum(width_of(word) + space + 1 for word in _DIGIT.sub("4", words).split()) - space


def _all_lines(entry: Entry) -> list[str]:
    return [entry.heading, *entry.lines]


def _indent(entry: Entry) -> float:
    return 0 if entry.cluster is None else _INDENT
