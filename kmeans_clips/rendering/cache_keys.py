"""What a timeline and a segment depend on, so that an edit to one beat leaves the others' keys."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

import numpy as np

from kmeans_clips.rendering.cross_fade import JUST_BEFORE
from kmeans_clips.rendering.digests import digest, ordered_digest, source_digest
from kmeans_clips.rendering.segments import Segment, SegmentWriter
from kmeans_core.stories.story import Story
from kmeans_scenes.direction import Direction
from kmeans_scenes.frame import Size
from kmeans_scenes.timeline import TIME_DIGITS, Timeline

# Segments from two releases of an encoder could not even be joined.
_LIBRARIES = ("av", "fontpkg-inter", "manim", "manimpango", "numpy", "pillow", "pycairo", "typst")


class CacheKeys:
    """For one scene with its story."""

    def __init__(self, scene: str, story: Story, direction: Direction) -> None:
        told = ordered_digest(replace(story, notes=()))  # A recap's cards are a mapping.
        self._scene = digest(_program(), scene, told, direction.theme.files)

    def of_timeline(self, direction: Direction) -> str:
        return digest(self._scene, direction)

    def of_segments(
        self,
        direction: Direction,
        timeline: Timeline,
        segments: Sequence[Segment],
        size: Size,
        writer: SegmentWriter,
    ) -> list[str]:
        # What is given for a single beat shows in its own digest.
        common = digest(self._scene, direction.without_beat_tables(), size, writer)
        return [
            digest(
                common,
                _moments(timeline, segment.times),
                [
                    _moments(timeline, [before - JUST_BEFORE, after])
                    for before, after in segment.cuts
                ],
                segment.opacities,
            )
            for segment in segments
        ]


def files_drawn(story: Story, direction: Direction) -> list[Path]:
    """The fonts and images that workers read for themselves."""
    images = (each for each in vars(story).values() if isinstance(each, Path))
    return [*direction.theme.files, *images]


def _moments(timeline: Timeline, times: Sequence[float]) -> object:
    """Times as beats and seconds into them, which hold when an earlier beat grows."""
    starts = np.array([beat.start for beat in timeline.beats])
    within = np.searchsorted(starts, np.add(times, 10.0**-TIME_DIGITS), "right") - 1
    beats, counts = np.unique(within, return_counts=True)
    named = [(timeline.beats[i].name, timeline.beats[i].digest) for i in beats]
    return named, counts, np.abs(np.round(times - starts[within], TIME_DIGITS))


@cache
def _program() -> str:
    return digest(source_digest(), [version(name) for name in _LIBRARIES])
