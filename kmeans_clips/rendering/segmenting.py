"""Dividing chosen beats into segments whose frames do not depend on the beats before them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kmeans_clips.rendering.cross_fade import FADE_SECONDS
from kmeans_clips.rendering.segments import Segment
from kmeans_clips.rendering.selection import BeatSelection
from kmeans_scenes.timeline import TIME_DIGITS

_LONGEST = 4  # seconds, so that the workers finish together
# A segment of one frame would put two key frames in a row, and H.264 forbids that when they have
# the same number.
_FEWEST_FRAMES = 3


def segments_of(
    selection: BeatSelection, fps: int, hold: float = 0.0, run_on: float = 0.0
) -> list[Segment]:
    """At the end the last frame is held for `hold` seconds, or the scene plays on for `run_on`.

    A beat's frames count from its own start. Its last is spare where the output would otherwise
    fall behind its sound and subtitles.
    """
    segments: list[Segment] = []
    for first, last in _runs_of_beats(selection, fps):
        start, end = selection.beats[first].start, selection.beats[last].end
        times = _times(selection, first, last, fps)
        room = round(end * fps) - round(start * fps)
        spare = min(max(0, len(times) - room), len(times) - 1)
        if last == len(selection.beats) - 1:
            times += times[-1:] * round(hold * fps)
            times += [selection.source[last].end + i / fps for i in range(round(run_on * fps))]
        for piece in np.array_split(times, math.ceil(len(times) / (_LONGEST * fps))):
            near = (cut for cut in selection.cuts if piece[0] - FADE_SECONDS < cut[1] <= piece[-1])
            segments.append(Segment(piece.tolist(), cuts=tuple(near)))
        segments[-1] = replace(segments[-1], spare=spare)
    return segments


def shown_times(segments: Sequence[Segment]) -> list[float]:
    """The scene's time for each frame of the output."""
    return [time for segment in segments for time in segment.times[: segment.shown]]


def _runs_of_beats(selection: BeatSelection, fps: int) -> Iterator[tuple[int, int]]:
    """The first and last beat of each. A beat stands alone unless it has too few frames."""
    first, beats = 0, selection.beats
    for i, beat in enumerate(beats[:-1]):
        shorter = min(beat.end - beats[first].start, selection.duration - beat.end)
        if shorter * fps >= _FEWEST_FRAMES:
            yield first, i
            first = i + 1
    yield first, len(beats) - 1


def _times(selection: BeatSelection, first: int, last: int, fps: int) -> list[float]:
    beats, source = selection.beats[first : last + 1], selection.source[first : last + 1]
    starts = np.array([beat.start - beats[0].start for beat in beats])
    frames = math.ceil(round((beats[-1].end - beats[0].start) * fps, TIME_DIGITS - 3))
    clock = np.arange(max(1, frames)) / fps
    within = np.searchsorted(starts, clock, "right") - 1
    in_scene = np.array([beat.start for beat in source])
    times: list[float] = (in_scene[within] + (clock - starts[within])).tolist()
    return times
