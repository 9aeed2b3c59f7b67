"""`.mp4`: H.264 at a constant frame rate, in BT.709, ready to stream."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path

import av

from kmeans_clips.formats import h264
from kmeans_clips.production import Production, in_reels


def write(production: Production, path: Path) -> None:
    fps = production.picture()[1]
    join(record(production, in_reels(production.cut().times(fps), fps)), path, fps)


def record(production: Production, runs: Sequence[Sequence[float]]) -> list[Path]:
    """A piece of video for each run of times."""
    size, fps = production.picture()
    return production.record(runs, size, partial(h264.record, fps=fps), ".mp4")


def join(pieces: Sequence[Path], path: Path, fps: int) -> None:
    """Put pieces of one size and rate end to end, without encoding them again."""
    with av.open(path, "w", format="mp4", options={"movflags": "+faststart"}) as output:
        with av.open(pieces[0]) as first:
            stream = output.add_stream_from_template(first.streams.video[0])
        index = 0
        for piece in pieces:
            with av.open(piece) as source:
                for packet in source.demux(video=0):
                    if packet.size:
                        packet.stream, packet.time_base = stream, Fraction(1, fps)
                        packet.pts = packet.dts = index
                        packet.duration = 1
                        output.mux(packet)
                        index += 1
