"""A lecture's scenes laid end to end. Every time comes from a count of frames, so none drifts."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from kmeans_clips.lecture.chapter import Chapter
from kmeans_clips.lecture.tracks import Mark
from kmeans_clips.lecture.wording import titles
from kmeans_clips.rendering.cache import RenderedScene
from kmeans_clips.rendering.selection import shifted
from kmeans_clips.voice.narration import Utterance
from kmeans_scenes.words import pgettext


class LectureTimeline:
    """`scenes` are the opening, a lead and a clip for each chapter, and the recap."""

    def __init__(self, scenes: Sequence[RenderedScene], chapters: Sequence[Chapter]) -> None:
        self.scenes, self.fps = scenes, scenes[0].fps
        frames = accumulate((scene.frames for scene in scenes), initial=0)
        *starts, self.duration = (count / self.fps for count in frames)
        placed = list(zip(starts, scenes, strict=True))
        self.named_beats = [(s.name, shifted(beat, at)) for at, s in placed for beat in s.beats]
        self.beats = [beat for _, beat in self.named_beats]
        self.utterances = [
            Utterance(at + each.start, each.path) for at, s in placed for each in s.utterances
        ]
        names = [
            pgettext("chapter mark", "Opening"),
            *titles([clip.title for clip in scenes[2::2]], chapters),
            pgettext("chapter mark", "Recap"),
        ]
        spans = pairwise([0.0, *starts[1::2], self.duration])  # A chapter starts with its lead.
        self.marks = [Mark(title, *span) for title, span in zip(names, spans, strict=True)]
