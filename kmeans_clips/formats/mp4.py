"""`.mp4`: H.264 at a constant frame rate, in BT.709, ready to stream, with any narration."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import av
from av.container import OutputContainer

from kmeans_clips.formats import h264
from kmeans_clips.production import Production
from kmeans_clips.reel import Recorder
from kmeans_clips.voice.narration import Utterance
from kmeans_clips.voice.track import sound_track

# Adds its stream to a file at once, and gives that stream's packets in order.
Track = Callable[[OutputContainer], Iterator["av.Packet[Any]"]]


def write(production: Production, path: Path) -> None:
    reels = production.record_video(recorder_for(production), ".mp4")
    fps, cut = production.picture()[1], production.cut()
    frames = len(cut.times(fps))
    join(reels, path, fps, sound(production.utterances(cut.beats), frames / fps), frames)


def record(production: Production, runs: Sequence[Sequence[float]]) -> list[Path]:
    """A piece of video for each run of times."""
    return production.record(runs, production.picture()[0], recorder_for(production), ".mp4")


def recorder_for(production: Production) -> Recorder:
    tuning = h264.tuning_for(production.story.data.n, production.settings.draft)
    return partial(h264.record, fps=production.picture()[1], tuning=tuning)


def sound(utterances: Sequence[Utterance], duration: float) -> list[Track]:
    """The sound track, if there is anything to hear."""
    return [partial(sound_track, utterances, duration)] if utterances else []


def join(
    pieces: Sequence[Path],
    path: Path,
    fps: int,
    tracks: Sequence[Track] = (),
    most_frames: int | None = None,
) -> None:
    """Put pieces of one size and rate end to end, without encoding them again."""
    with av.open(path, "w", format="mp4", options={"movflags": "+faststart"}) as output:
        with av.open(pieces[0]) as first:
            stream = output.add_stream_from_template(first.streams.video[0])
        frames = islice(_frames(pieces, stream, fps), most_frames)
        packets = [frames, *(track(output) for track in tracks)]
        for packet in heapq.merge(*packets, key=lambda each: (each.dts or 0) * each.time_base):
            output.mux(packet)


def _frames(pieces: Sequence[Path], stream: av.VideoStream, fps: int) -> Iterator["av.Packet[Any]"]:
    index = 0
    for piece in pieces:
        with av.open(piece) as source:
            for packet in source.demux(video=0):
                if packet.size:
                    packet.stream, packet.time_base = stream, Fraction(1, fps)
                    packet.pts = packet.dts = index
                    packet.duration = 1
                    yield packet
                    index += 1
