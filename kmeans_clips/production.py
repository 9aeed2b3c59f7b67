"""One clip on its way to files: what every format asks for its frames."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, wait
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from kmeans_clips.cut import Cut, position
from kmeans_clips.presentation import direction_of
from kmeans_clips.reel import Recorder, Reel, Take
from kmeans_clips.settings import LookSettings
from kmeans_clips.studio import Studio
from kmeans_core.story import Story
from kmeans_scenes.direction import Direction
from kmeans_scenes.frame import Size
from kmeans_scenes.timeline import Timeline

# Told the frames done so far and the frames in all, again and again while reels are recorded.
Progress = Callable[[int, int], None]

_DRAFT = ((854, 480), 15)
_LONGEST_REEL, _SHORTEST_REEL = 5.0, 1.5  # seconds


class Production:
    def __init__(
        self,
        studio: Studio,
        scene: str,
        story: Story,
        settings: LookSettings,
        direction: Direction | None = None,
    ) -> None:
        self.studio, self.story, self.settings = studio, story, settings
        self.take = Take.of(scene, story, direction or direction_of(settings), studio.folder())
        self.progress: Progress = lambda done, total: None
        self.notes: list[str] = []  # for the lecturer, such as what a GIF gave up to fit

    @cached_property
    def timeline(self) -> Timeline:
        timeline: Timeline = self._submit("timeline_of").result()
        for name in (*self.settings.reword, *self.settings.lengthen):
            position(timeline.beats, name)  # A misspelt beat must not be passed over in silence.
        return timeline

    def cut(self, default: str = "all") -> Cut:
        return Cut.of(self.timeline, self.settings.beats or default)

    def picture(self, size: Size = (1920, 1080), fps: int = 60) -> tuple[Size, int]:
        """The frame size and rate: the user's, or else the format's own."""
        if self.settings.draft:
            size, fps = _DRAFT
        return self.settings.size or size, self.settings.fps or fps

    def record(
        self, runs: Sequence[Sequence[float]], size: Size, recorder: Recorder, suffix: str
    ) -> list[Path]:
        """Make one file for each run of times, on all workers. Times never go backwards."""
        folder, reels, total = self.studio.folder(), [], 0
        for i, times in enumerate(runs):
            reels.append(Reel(folder / f"{i}{suffix}", times, total))
            total += len(times)
        workers = min(self.studio.workers, len(reels))
        pending = {self._submit("shoot", size, reels, recorder) for _ in range(workers)}
        while pending:
            finished, pending = wait(pending, 0.1, FIRST_EXCEPTION)
            for task in finished:
                task.result()
            self.progress(sum(len(reel.times) for reel in reels if reel.done), total)
        return [reel.path for reel in reels]

    def _submit(self, task: str, *arguments: object) -> Future[Any]:
        return self.studio.executor.submit(_in_worker, task, self.take, *arguments)


def in_reels(times: Sequence[float], fps: int) -> list[Sequence[float]]:
    """Runs of frames that get shorter towards the end, so that the workers finish together."""
    runs = []
    while times:
        length = round(min(_LONGEST_REEL * fps, max(_SHORTEST_REEL * fps, len(times) / 3)))
        runs.append(times[:length])
        times = times[length:]
    return runs


def _in_worker(task: str, *arguments: object) -> object:
    # Named, not imported, to keep Manim out of the main process.
    return resolve_name(f"kmeans_clips.shooting:{task}")(*arguments)
