"""One scene of a lecture as video, with its beats and sounds."""

import math
from dataclasses import dataclass
from pathlib import Path

from kmeans_clips.formats.mp4 import join, recorder_for
from kmeans_clips.lecture.chapter import LEAD, RECAP
from kmeans_clips.lecture.fades import Fading
from kmeans_clips.lecture.shots import Shot
from kmeans_clips.presentation import direction_of
from kmeans_clips.production import Production
from kmeans_clips.reel import in_reels
from kmeans_clips.studio import Studio
from kmeans_clips.voice.narration import Utterance
from kmeans_scenes.lecture.cards import WAY_OUT
from kmeans_scenes.theme import Theme
from kmeans_scenes.timeline import Beat

_LAST_LOOK = 0.6  # seconds on a scene's last frame, the end of which fades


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


def production_of(studio: Studio, theme: Theme, shot: Shot) -> Production:
    direction = direction_of(shot.settings, theme)
    return Production(studio, shot.scene, shot.story, shot.settings, direction, shot.name)


def make_piece(production: Production, filmed: bool = True) -> Piece:
    size, fps = production.picture()
    cut = production.cut()
    times = cut.times(fps)
    if production.name == LEAD:
        times += [cut.source[-1].end + i / fps for i in range(round(WAY_OUT * fps))]
    else:
        times += times[-1:] * round(_LAST_LOOK * fps)
    video = None
    if filmed:
        last = math.inf if production.name == RECAP else len(times) - 1  # The recap stays up.
        recorder = Fading(recorder_for(production), last, fps, production.take.direction.theme.page)
        reels = production.record(in_reels(times, fps), size, recorder, ".mp4")
        join(reels, video := production.studio.folder() / "video.mp4", fps)
        for reel in reels:
            reel.unlink()
    title, heard = production.timeline.title, tuple(production.utterances(cut.beats))
    return Piece(production.name, title, len(times), fps, tuple(cut.beats), heard, video)
