"""Reels on their way through the workers."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, wait
from pathlib import Path

from kmeans_clips.reel import Recorder, Reel, Take
from kmeans_clips.studio import Studio
from kmeans_scenes.frame import Size

# Told the frames done so far and the frames in all, again and again while reels are recorded.
Progress = Callable[[int, int], None]


class Recording:
    """One file for each run of times. Times never go backwards."""

    def __init__(
        self, studio: Studio, take: Take, size: Size, recorder: Recorder, suffix: str
    ) -> None:
        self._studio, self._folder, self._suffix = studio, studio.folder(), suffix
        self._take, self._size, self._recorder = take, size, recorder
        self._reels: list[Reel] = []
        self._pending: set[Future[None]] = set()
        self.frames = 0

    def start(self, runs: Sequence[Sequence[float]]) -> None:
        """Set as many workers to these runs as can share them."""
        reels: list[Reel] = []
        for i, times in enumerate(runs, len(self._reels)):
            reels.append(Reel(self._folder / f"{i}{self._suffix}", times, self.frames))
            self.frames += len(times)
        self._reels += reels
        for _ in range(min(self._studio.workers, len(reels))):
            self._pending.add(
                self._studio.submit("shoot", self._take, self._size, reels, self._recorder)
            )

    def finish(self, progress: Progress) -> list[Path]:
        while self._pending:
            finished, self._pending = wait(self._pending, 0.1, FIRST_EXCEPTION)
            for task in finished:
                task.result()
            progress(sum(len(reel.times) for reel in self._reels if reel.done), self.frames)
        return [reel.path for reel in self._reels]
