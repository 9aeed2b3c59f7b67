"""A lecture's scenes laid end to end. Every time comes from a count of frames, so none drifts."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from kmeans_clips.lecture.section_video import SectionVideo
from kmeans_clips.lecture.tracks import Mark
from kmeans_clips.rendering.selection import shifted
from kmeans_clips.voice.narration import Utterance


class LectureTimeline:
    """Each of the `parts` has a chapter mark: its title, and scenes such as a lead and a clip."""

    def __init__(self, parts: Sequence[tuple[str, Sequence[SectionVideo]]]) -> None:
        self.scenes = scenes = [scene for _, its_scenes in parts for scene in its_scenes]
        self.fps = scenes[0].fps
        self.segments = [segment for scene in scenes for segment in scene.segments]
        frames = accumulate((scene.frames for scene in scenes), initial=0)
        *starts, self.duration = edges = [count / self.fps for count in frames]
        placed = list(zip(starts, scenes, strict=True))
        self.named_beats = [(s.name, shifted(beat, at)) for at, s in placed for beat in s.beats]
        self.beats = [beat for _, beat in self.named_beats]
        self.utterances = [
            Utterance(at + each.start, each.path) for at, s in placed for each in s.utterances
        ]
        firsts = accumulate((len(its_scenes) for _, its_scenes in parts), initial=0)
        spans = pairwise(edges[first] for first in firsts)
        self.marks = [Mark(title, *span) for (title, _), span in zip(parts, spans, strict=True)]
