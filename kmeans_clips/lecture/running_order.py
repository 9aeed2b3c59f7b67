"""Pieces laid end to end. Every time comes from a count of frames, so nothing drifts."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from kmeans_clips.cut import shifted
from kmeans_clips.lecture.chapter import Chapter
from kmeans_clips.lecture.piece import Piece
from kmeans_clips.lecture.tracks import Mark
from kmeans_clips.lecture.wording import titles
from kmeans_clips.voice.narration import Utterance


class RunningOrder:
    """`pieces` are the opening, a lead and a clip for each chapter, and the recap."""

    def __init__(self, pieces: Sequence[Piece], chapters: Sequence[Chapter]) -> None:
        self.pieces, self.fps = pieces, pieces[0].fps
        frames = accumulate((piece.frames for piece in pieces), initial=0)
        *starts, self.duration = (count / self.fps for count in frames)
        placed = list(zip(starts, pieces, strict=True))
        self.named_beats = [(p.name, shifted(beat, at)) for at, p in placed for beat in p.beats]
        self.beats = [beat for _, beat in self.named_beats]
        self.utterances = [
            Utterance(at + each.start, each.path) for at, p in placed for each in p.utterances
        ]
        names = ["Opening", *titles([p.title for p in pieces[2::2]], chapters), "Recap"]
        spans = pairwise([0.0, *starts[1::2], self.duration])  # A chapter starts with its lead.
        self.marks = [Mark(title, *span) for title, span in zip(names, spans, strict=True)]
