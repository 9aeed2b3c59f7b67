"""The lectures that come ready made."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kmeans_clips.catalogue import CLIPS
from kmeans_clips.lecture.outline import Purpose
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


TITLES = {
    "basics": N_("k-means in two steps"),
    "starts": N_("Why the start matters"),
    "practice": N_("k-means in practice"),
    "shapes": N_("What k-means cannot find"),
    "intro": N_("How k-means works"),
    "theory": N_("Why k-means works"),
}
_ITEMS = {
    "basics": tuple(map(_Item, ("loop", "mean", "proof"))),
    "starts": tuple(map(_Item, ("trap", "seeding", "restarts"))),
    "practice": tuple(map(_Item, ("scaling", "choose-k", "profile"))),
    "shapes": (_Item("voronoi"), _Item("limits", own={"data": None})),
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
PURPOSES = {
    "basics": Purpose(
        aim=N_("Our aim: what k-means does, and why it stops."),
        spoken_aim=N_("Our aim is to see how it gets there, and why it always comes to a stop."),
        question=(
            N_("A classmate runs k-means, and sees inertia go up in the third round."),
            N_("How can you be sure that their program has a mistake?"),
        ),
        about="loop",
        is_a_sequel=False,
    ),
    "starts": Purpose(
        aim=N_("Our aim: to see why starts go wrong, and what helps."),
        spoken_aim=N_(
            "But it begins with a guess, so our aim is to see how a bad guess spoils the answer, "
            "and what helps."
        ),
        question=(
            N_("Two classmates run k-means on the same data, with the same k."),
            N_("Both runs settle, on different clusters."),
            N_("Which would you keep, and would more rounds help the other?"),
        ),
        about="trap",
    ),
    "practice": Purpose(
        aim=N_("Our aim: from a table to clusters that mean something."),
        spoken_aim=N_(
            "Our aim is to use it well: to prepare the columns, choose the number of clusters, "
            "and say what they mean."
        ),
        question=(
            N_("A classmate clusters adults by height in metres and by yearly pay."),
            N_("Every cluster turns out to be a band of pay."),
            N_("What went wrong, and what would you do first?"),
        ),
        about="scaling",
    ),
    "shapes": Purpose(
        aim=N_("Our aim: which groups it can find, and which it cannot."),
        spoken_aim=N_(
            "Our aim is to see the shape of its clusters, and so which groups it misses."
        ),
        question=(
            N_("One group of houses is in a town centre, and another lines its ring road."),
            N_("Could k-means with two clusters tell them apart, given enough starts?"),
        ),
        about="limits",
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
