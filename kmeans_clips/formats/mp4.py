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
from kmeans_clips.languages.locales import track_code
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.rendering.segmenting import segments_of
from kmeans_clips.rendering.segments import Segment, SegmentWriter
from kmeans_clips.rendering.timing import Timing
from kmeans_clips.voice.narration import Utterance
from kmeans_clips.voice.track import sound_track

SUFFIXES = (".mp4",)
HAS_SOUND = True

# Adds its stream to a file at once, and gives that stream's packets in order.
Track = Callable[[OutputContainer], Iterator["av.Packet[Any]"]]


def write(job: RenderJob, path: Path) -> None:
    timing, fps = job.timing(HAS_SOUND), job.size_and_fps()[1]
    selection = timing.selection()
    segments = videos(job, timing, segments_of(selection, fps))
    duration = sum(segment.shown for segment in segments) / fps
    tracks = sound(timing.utterances(selection.beats), duration)
    join(segments, path, fps, tracks, job.direction.language.locale)


def videos(job: RenderJob, timing: Timing, segments: Sequence[Segment]) -> list[Segment]:
    """Each as a silent video."""
    return job.render(timing, segments, job.size_and_fps()[0], segment_writer(job), ".mp4")


def segment_writer(job: RenderJob) -> SegmentWriter:
    tuning = h264.tuning_for(job.story.data.n)
    return partial(h264.write_segment, fps=job.size_and_fps()[1], tuning=tuning)


def sound(utterances: Sequence[Utterance], duration: float) -> list[Track]:
    """The sound track, if there is anything to hear."""
    return [partial(sound_track, utterances, duration)] if utterances else []


def join(
    parts: Sequence[Segment], path: Path, fps: int, tracks: Sequence[Track] = (), locale: str = "en"
) -> None:
    """Put videos of one size and rate end to end, without encoding them again."""
    with av.open(path, "w", format="mp4", options={"movflags": "+faststart"}) as output:
        with av.open(parts[0].path) as first:
            stream = output.add_stream_from_template(first.streams.video[0])
        frames = _frames(parts, stream, fps)
        packets = [frames, *(track(output) for track in tracks)]
        for each in output.streams:
            if each.type in ("audio", "subtitle"):
                each.metadata["language"] = track_code(locale)
        for packet in heapq.merge(*packets, key=lambda each: (each.dts or 0) * each.time_base):
            output.mux(packet)


def _frames(
    parts: Sequence[Segment], stream: av.VideoStream, fps: int
) -> Iterator["av.Packet[Any]"]:
    index = 0
    for part in parts:
        # Left to itself, FFmpeg decodes a frame of each file that it opens.
        with av.open(part.path, format="mp4", options={"skip_frame": "all"}) as source:
            for packet in islice(source.demux(video=0), part.shown):
                packet.stream, packet.time_base = stream, Fraction(1, fps)
                packet.pts = packet.dts = index
                packet.duration = 1
                yield packet
                index += 1
