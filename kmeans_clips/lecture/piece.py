"""One scene of a lecture as video, with its beats and sounds."""

from dataclasses import dataclass
from pathlib import Path

from kmeans_clips.formats.mp4 import join
from kmeans_clips.lecture.chapter import LEAD
from kmeans_clips.lecture.fades import TAIL, Fading
from kmeans_clips.lecture.shots import Shot
from kmeans_clips.production import Production, in_reels
from kmeans_clips.studio import Studio
from kmeans_clips.voice.narration import Utterance
from kmeans_scenes.timeline import Beat


@dataclass(frozen=True)
class Piece:
    """Times count from its own start."""

    name: str
    title: str
    frames: int
    fps: int
    beats: tuple[Beat, ...]
    utterances: tuple[Utterance, ...]
    video: Path | None = None  # None if it was only rehearsed


def production_of(studio: Studio, shot: Shot) -> Production:
    return Production(studio, shot.scene, shot.story, shot.settings, name=shot.name)


def make_piece(production: Production, filmed: bool = True) -> Piece:
    size, fps = production.picture()
    cut, tail = production.cut(), round(TAIL * fps)
    times, end = cut.times(fps), cut.source[-1].end
    # A lead plays on into its way out. Any other scene rests on its last frame.
    times += [end + i / fps for i in range(tail)] if production.name == LEAD else times[-1:] * tail
    video = None
    if filmed:
        recorder = Fading(len(times), fps, production.take.direction.theme.page)
        reels = production.record(in_reels(times, fps), size, recorder, ".mp4")
        join(reels, video := production.studio.folder() / "video.mp4", fps)
        for reel in reels:
            reel.unlink()
    title, heard = production.timeline.title, tuple(production.utterances(cut.beats))
    return Piece(production.name, title, len(times), fps, tuple(cut.beats), heard, video)
