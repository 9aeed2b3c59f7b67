"""A choice of beats, laid end to end."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from kmeans_clips.names import did_you_mean, name_range
from kmeans_core.errors import InputError
from kmeans_scenes.timeline import Beat, Timeline


class BeatSelection:
    """`source` are the beats at the scene's times, and `beats` the same at the output's."""

    def __init__(self, chosen: Sequence[Beat], skip: Collection[str] = ()) -> None:
        self.source = source = tuple(beat for beat in chosen if beat.name not in skip)
        if not source:
            raise InputError("--skip leaves no beat to show. Skip fewer, or choose other --beats.")
        after_a_skip = {later.name for first, later in pairwise(chosen) if first.name in skip}
        # The scene's times on either side of each gap that `skip` made.
        self.cuts = tuple((a.end, b.start) for a, b in pairwise(source) if b.name in after_a_skip)
        self.beats: list[Beat] = []
        skipped = previous_end = 0.0
        for beat in source:
            skipped += beat.start - previous_end
            previous_end = beat.end
            self.beats.append(shifted(beat, -skipped))
        self.duration = self.beats[-1].end

    @classmethod
    def of(cls, timeline: Timeline, choice: str, skip: Collection[str] = ()) -> "BeatSelection":
        """`choice` is all, core, a beat's name, or a range of them such as `a..b`."""
        beats = timeline.beats
        if choice == "all":
            return cls(beats, skip)
        if choice == "core":
            return cls([beat for beat in beats if beat.core] or beats, skip)
        first, last = name_range(choice, [beat.name for beat in beats])
        start, end = index_of(beats, first), index_of(beats, last)
        if end < start:
            raise InputError(f"Beat '{last}' comes before '{first}': use --beats {last}..{first}.")
        return cls(beats[start : end + 1], skip)


def shifted(beat: Beat, seconds: float) -> Beat:
    cues = tuple(replace(c, start=c.start + seconds, end=c.end + seconds) for c in beat.cues)
    return replace(beat, start=beat.start + seconds, end=beat.end + seconds, cues=cues)


def index_of(beats: Sequence[Beat], name: str) -> int:
    names = [beat.name for beat in beats]
    if name in names:
        return names.index(name)
    hint = did_you_mean(name, names)
    raise InputError(f"This clip has no beat '{name}'.{hint} Its beats: {', '.join(names)}.")
