"""The sound track of an MP4."""

from collections.abc import Iterator, Sequence

import av
import numpy as np
from av.container import OutputContainer

from kmeans_clips.voice import sound
from kmeans_clips.voice.narration import Utterance
from kmeans_clips.voice.sound import RATE, Samples


def sound_track(
    utterances: Sequence[Utterance], duration: float, output: OutputContainer
) -> Iterator["av.Packet[av.AudioStream]"]:
    """One AAC stream. Each sound is placed from the start of the video, so none can drift."""
    stream = output.add_stream("aac", RATE, {"aac_coder": "fast"}, layout="mono", bit_rate=96_000)

    def packets() -> Iterator["av.Packet[av.AudioStream]"]:
        done = 0
        for samples in _mixed(utterances, round(duration * RATE)):
            yield from stream.encode(sound.as_frame(samples, start=done))
            done += len(samples)
        yield from stream.encode(None)

    return packets()


def _mixed(utterances: Sequence[Utterance], total: int) -> Iterator[Samples]:
    """Exactly `total` samples, at most a second of them at a time."""
    edges = [0, *(min(total, round(each.start * RATE)) for each in utterances), total]
    for i, each in enumerate([None, *utterances]):
        samples = sound.load(each.path) if each else np.zeros(0, np.float32)
        room = edges[i + 1] - edges[i]
        for first in range(0, room, RATE):
            length = min(RATE, room - first)
            block = samples[first : first + length]
            yield np.pad(block, (0, length - len(block)))
