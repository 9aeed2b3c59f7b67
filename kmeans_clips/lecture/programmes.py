"""The lectures that come ready made."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kmeans_clips.catalogue import CLIPS
from kmeans_clips.names import name_range
from kmeans_clips.rendering.sources import Source
from kmeans_clips.settings import DataSettings, RunSettings
from kmeans_core.errors import InputError
from kmeans_scenes.words import N_


@dataclass(frozen=True)
class _Item:
    """A chapter. If its `own` settings name the `data`, it does not use the lecturer's."""

    name: str
    clip: str | None = None
    own: Mapping[str, str | None] = field(default_factory=dict)


TITLES = {"intro": N_("How k-means works"), "theory": N_("Why k-means works")}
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


def programme(name: str, settings: RunSettings, chapters: str | None = None) -> list[Source]:
    """The lecture's clips on this data. `chapters` is all, core, a name or a range, A..B."""
    beats = chapters if chapters in ("all", "core") else None
    items = _ITEMS[name] if beats or not chapters else _chosen(_ITEMS[name], chapters)
    sources = []
    for item in items:
        clip = CLIPS[item.clip or item.name]
        given: dict[str, object] = {**item.own, "beats": beats}
        if issubclass(clip.settings, RunSettings) and "data" not in item.own:
            fields = (RunSettings if clip.shows_one_run else DataSettings).model_fields
            given = {key: getattr(settings, key) for key in fields} | given
            given["names"] = settings.names
            given["k"] = len(settings.start) if settings.start and not settings.k else settings.k
        sources.append(Source(item.name, clip, clip.settings.checked(given)))
    return sources


def _chosen(items: tuple[_Item, ...], choice: str) -> tuple[_Item, ...]:
    names = [item.name for item in items]
    first, last = name_range(choice, names)
    if first in names and last in names[names.index(first) :]:
        return items[names.index(first) : names.index(last) + 1]
    raise InputError(f"There are no chapters '{choice}'. In order they are: {', '.join(names)}.")
