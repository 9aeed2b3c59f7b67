"""Segments: the stretches of frames into which an output is divided among the workers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from kmeans_scenes.frame import Viewer

_LONGEST, _SHORTEST = 5, 1.5  # seconds


@dataclass(frozen=True)
class Segment:
    """Frames at these times go into this file. The first worker to get there claims it."""

    path: Path
    times: Sequence[float]
    first_frame: int  # in the whole output

    def claim(self) -> bool:
        try:
            self.path.with_suffix(".claimed").touch(exist_ok=False)
        except FileExistsError:
            return False
        return True

    def mark_done(self) -> None:
        self.path.with_suffix(".done").touch()

    @property
    def done(self) -> bool:
        return self.path.with_suffix(".done").exists()


# Asks for a segment's frames and writes its file. It runs in a worker, so it must pickle.
SegmentWriter = Callable[[Segment], Viewer]


def split_times(times: Sequence[float], fps: int) -> list[Sequence[float]]:
    """Into segments that get shorter towards the end, so that the workers finish together."""
    segment_times = []
    while times:
        length = round(min(_LONGEST * fps, max(_SHORTEST * fps, len(times) / 3)))
        # A segment of one frame would put two key frames in a row, and H.264 forbids that
        # when they have the same number.
        if len(times) == length + 1:
            length += 1
        segment_times.append(times[:length])
        times = times[length:]
    return segment_times


def segments_for(
    segment_times: Sequence[Sequence[float]], folder: Path, suffix: str
) -> list[Segment]:
    segments, first_frame = [], 0
    for i, times in enumerate(segment_times):
        segments.append(Segment(folder / f"{i}{suffix}", times, first_frame))
        first_frame += len(times)
    return segments
