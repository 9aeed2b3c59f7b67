"""The lectures that come ready made."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kmeans_clips.catalogue import CLIPS
from kmeans_clips.lecture.telling import Entry
from kmeans_clips.settings import DataSettings, RunSettings
from kmeans_core.errors import InputError


@dataclass(frozen=True)
class _Item:
    """A clip that names its `data` in `own` leaves the lecturer's alone."""

    name: str
    clip: str | None = None
    own: Mapping[str, str | None] = field(default_factory=dict)


TITLES = {"intro": "How k-means works", "theory": "Why k-means works"}
_ITEMS = {
    "intro": (
        _Item("by-hand", "loop", {"data": "six"}),
        *map(_Item, ("loop", "voronoi", "cost", "trap", "landscape", "seeding", "restarts")),
        _Item("limits", own={"data": None}),
        _Item("quiz"),
    ),
    "theory": (
        *map(_Item, ("loop", "mean", "proof", "trap", "bisector", "voronoi")),
        _Item("rings", "limits", {"data": "rings"}),
        _Item("uneven", "limits", {"data": "uneven"}),
        _Item("kernel"),
        _Item("quiz", own={"questions": "theory"}),
    ),
}


def programme(name: str, settings: RunSettings, chapters: str | None = None) -> list[Entry]:
    """The lecture's clips on this data. `chapters` is all, core, a name or a range, A..B."""
    beats = chapters if chapters in ("all", "core") else None
    items = _ITEMS[name] if beats or not chapters else _chosen(_ITEMS[name], chapters)
    entries = []
    for item in items:
        clip = CLIPS[item.clip or item.name]
        given: dict[str, object] = {**item.own, "beats": beats}
        if issubclass(clip.settings, RunSettings) and "data" not in item.own:
            fields = (RunSettings if clip.shows_one_run else DataSettings).model_fields
            given = {key: getattr(settings, key) for key in fields} | given
            given |= {"k": settings.k or (settings.start and len(settings.start))}
        entries.append(Entry(item.name, clip, clip.settings.checked(given)))
    return entries


def _chosen(items: tuple[_Item, ...], choice: str) -> tuple[_Item, ...]:
    names = [item.name for item in items]
    first, dots, last = (part.strip() for part in choice.partition(".."))
    first, last = first or names[0], last or (names[-1] if dots else first)
    if first in names and last in names[names.index(first) :]:
        return items[names.index(first) : names.index(last) + 1]
    raise InputError(f"There are no chapters '{choice}'. In order they are: {', '.join(names)}.")
