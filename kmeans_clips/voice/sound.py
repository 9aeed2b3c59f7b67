"""Short mono sounds: reading them, making them equally loud, and keeping them."""

import wave
from collections.abc import Iterable, Iterator
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray

from kmeans_core.errors import InputError

Samples = NDArray[np.float32]  # mono, at RATE, from -1 to 1

RATE = 48_000
LOUDNESS = -19.0  # LUFS in mono, which is the usual -16 once it comes from two speakers
LONGEST_RECORDING = 600  # seconds
_SILENT = -70.0  # LUFS
_PEAK = 0.84
_LIMITER = f"limit={_PEAK}:level=false:latency=true"
_STEP = RATE // 100
_MARGIN = 8  # steps kept on either side of the speech, for its soft first and last sounds


def read(path: Path) -> Samples:
    """Any sound file that FFmpeg reads."""
    try:
        with av.open(path) as file:
            if not file.streams.audio:
                raise InputError(f"The recording '{path}' has no sound in it.")
            if (file.duration or 0) > LONGEST_RECORDING * av.time_base:
                raise InputError(f"The recording '{path}' is over ten minutes: give one per beat.")
            return _resampled(file.decode(audio=0))
    except av.FFmpegError as error:
        reason = f"Cannot read the recording '{path}': {error.strerror}."
        raise InputError(f"{reason} Save it again, as WAV or MP3.") from None


def from_rate(samples: Samples, rate: int) -> Samples:
    return _resampled([as_frame(samples, rate)])


def levelled(samples: Samples) -> Samples:
    """Without the silence at its ends, at the common loudness. Empty if all of it is silence."""
    samples = trimmed(samples)
    for _ in range(2):  # The limiter takes some loudness from a peaky voice.
        if (level := loudness(samples)) <= _SILENT:
            return samples[:0]
        samples = samples * np.float32(10 ** ((LOUDNESS - level) / 20))
        if np.abs(samples).max() <= _PEAK:
            break
        samples = _joined(_filtered(samples, "alimiter", _LIMITER))
    return samples


def loudness(samples: Samples) -> float:
    """In LUFS, by EBU R 128."""
    padded = np.pad(samples, (0, max(0, RATE // 2 - len(samples))))  # It measures 0.4 s blocks.
    readings = [frame.metadata for frame in _filtered(padded, "ebur128", "metadata=1")]
    return float(next(each for each in reversed(readings) if each)["lavfi.r128.I"])


def save(samples: Samples, path: Path) -> None:
    # Left to open the file itself, `wave` prints a traceback if the folder has gone.
    with path.open("wb") as opened, wave.open(opened, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.round(np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())


def load(saved: Path) -> Samples:
    """What `save` wrote. FFmpeg would take seconds over all the sentences of a lecture."""
    with wave.open(str(saved)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
    return samples.astype(np.float32) / np.float32(32768)


def seconds(saved: Path) -> float:
    with wave.open(str(saved)) as file:
        return float(file.getnframes() / RATE)


def is_whole(saved: Path) -> bool:
    """Whether it holds all the samples that its header promises."""
    try:
        return len(load(saved)) == round(seconds(saved) * RATE)
    except (OSError, EOFError, ValueError, wave.Error):
        return False


def as_frame(samples: Samples, rate: int = RATE, start: int = 0) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(samples[None], format="fltp", layout="mono")
    frame.sample_rate, frame.pts = rate, start
    return frame


def trimmed(samples: Samples) -> Samples:
    """Without the silence at its ends."""
    if not samples.any():
        return samples[:0]
    steps = np.pad(samples, (0, -len(samples) % _STEP)).reshape(-1, _STEP).std(1)
    heard = np.flatnonzero(steps >= 0.03 * steps.max())
    return samples[max(0, heard[0] - _MARGIN) * _STEP : (heard[-1] + 1 + _MARGIN) * _STEP]


def _resampled(frames: Iterable[av.AudioFrame]) -> Samples:
    resampler = av.AudioResampler("fltp", "mono", RATE)
    converted = [each for frame in frames for each in resampler.resample(frame)]
    return _joined(converted + resampler.resample(None))


def _joined(frames: Iterable[av.AudioFrame]) -> Samples:
    parts = [frame.to_ndarray()[0] for frame in frames]
    return np.concatenate([np.zeros(0), *parts], dtype=np.float32)


def _filtered(samples: Samples, name: str, options: str) -> Iterator[av.AudioFrame]:
    graph = av.filter.Graph()
    source = graph.add_abuffer(format="fltp", sample_rate=RATE, layout="mono")
    steps = (graph.add(name, options), graph.add("aformat", "fltp"), graph.add("abuffersink"))
    graph.link_nodes(source, *steps).configure()
    graph.push(as_frame(samples))
    graph.push(None)
    while True:
        try:
            frame = graph.pull()
        except EOFError:
            return
        assert isinstance(frame, av.AudioFrame)
        yield frame
