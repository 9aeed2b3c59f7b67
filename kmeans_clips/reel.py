"""The units of work that pass between the main process and the workers."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np

from kmeans_core.stories.story import Story
from kmeans_scenes.direction import Direction
from kmeans_scenes.frame import Viewer

_LARGE_ARRAY = 2**23  # bytes
_LONGEST_REEL, _SHORTEST_REEL = 5, 1.5  # seconds


@dataclass(frozen=True)
class Take:
    """A scene and what it shows. The story waits in a file, so that tasks stay small."""

    scene: str  # module:Class
    story_file: Path
    direction: Direction

    @classmethod
    def of(cls, scene: str, story: Story, direction: Direction, folder: Path) -> "Take":
        take, numbers = cls(scene, folder / "story.pickle", direction), count()

        def stays_inside(array: pickle.PickleBuffer) -> bool:
            if array.raw().nbytes < _LARGE_ARRAY:
                return True
            (folder / f"{next(numbers):05}.array").write_bytes(array)
            return False

        with take.story_file.open("wb") as file:
            pickle.dump(story, file, protocol=5, buffer_callback=stays_inside)
        return take


def load_story(story_file: Path) -> Story:
    """Large arrays are mapped, not read, so that all workers share one copy of a big table."""
    arrays = [np.memmap(path, mode="c") for path in sorted(story_file.parent.glob("*.array"))]
    with story_file.open("rb") as file:
        story: Story = pickle.load(file, buffers=arrays)
    return story


@dataclass(frozen=True)
class Reel:
    """Frames at these times go into this file. The first worker to get there takes it on."""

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


# Asks for a reel's frames and writes its file. It runs in a worker, so it must pickle.
Recorder = Callable[[Reel], Viewer]


def in_reels(times: Sequence[float], fps: int) -> list[Sequence[float]]:
    """Runs of frames that get shorter towards the end, so that the workers finish together."""
    runs = []
    while times:
        length = round(min(_LONGEST_REEL * fps, max(_SHORTEST_REEL * fps, len(times) / 3)))
        # A reel of one frame would put two key frames with one number in a row, against H.264.
        if len(times) == length + 1:
            length += 1
        runs.append(times[:length])
        times = times[length:]
    return runs


@dataclass(frozen=True)
class EndlessReels:
    """For a scene whose length is not known yet. The one in which it ends stays short."""

    folder: Path
    suffix: str
    fps: int

    def __iter__(self) -> Iterator[Reel]:
        length = _LONGEST_REEL * self.fps
        for first in count(0, length):
            times = [frame / self.fps for frame in range(first, first + length)]
            yield Reel(self.folder / f"{first}{self.suffix}", times, first)
