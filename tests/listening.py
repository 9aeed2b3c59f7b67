"""Making sounds for tests, and finding them again in a video."""

import wave

import av
import numpy as np


def write_tone(path, seconds, level=0.3, rate=22_050, channels=1, silence=0.0):
    tone = np.pad(level * np.sin(np.arange(int(seconds * rate)) * 2000 / rate), int(silence * rate))
    with wave.open(str(path), "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes(np.repeat(tone * 32767, channels).astype("<i2").tobytes())
    return path


def heard(video):
    """(start, end) in seconds of each stretch of sound."""
    spans = []
    with av.open(video) as file:
        for frame in file.decode(audio=0):
            if frame.to_ndarray().std() > 0.02:
                end = frame.time + frame.samples / frame.rate
                continues = spans and frame.time - spans[-1][1] < 0.1
                spans.append((spans.pop()[0] if continues else frame.time, end))
    return spans
