"""One clip on its way to files: what every format asks for its frames."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, wait
from copy import copy
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from kmeans_clips.cut import Cut, position
from kmeans_clips.presentation import direction_of
from kmeans_clips.reel import EndlessReels, Recorder, Reel, Take, in_reels
from kmeans_clips.settings import LookSettings
from kmeans_clips.studio import Studio
from kmeans_clips.voice.narration import Narration, Utterance, voice_notes
from kmeans_core.stories.story import Story
from kmeans_scenes.direction import Direction
from kmeans_scenes.frame import Size
from kmeans_scenes.timeline import Beat, Timeline

# Told the frames done so far and the frames in all (0 if unknown), again and again.
Progress = Callable[[int, int], None]

_NO_VOICE = {"narrate": False, "voice": None, "recordings": None}
_DRAFT = ((854, 480), 15)


@dataclass(frozen=True)
class _Rehearsal:
    take: Take
    timeline: Timeline
    narration: Narration | None = None


class Production:
    """`name` is what the clip's recordings are named after; by default, its command."""

    def __init__(
        self,
        studio: Studio,
        scene: str,
        story: Story,
        settings: LookSettings,
        direction: Direction | None = None,
        name: str | None = None,
    ) -> None:
        self.studio, self.story, self.settings = studio, story, settings
        self.name = name or scene.partition(":")[0].rpartition(".")[2].replace("_", "-")
        self.take = Take.of(scene, story, direction or direction_of(settings), studio.folder())
        self.progress: Progress = lambda done, total: None
        self.notes: list[str] = []  # for the lecturer, such as what a GIF gave up to fit
        self._voiced = settings.narrate or settings.recordings is not None
        self._played: Timeline | None = None  # if filming came before any rehearsal
        self._rehearsal: _Rehearsal | None = None

    @property
    def timeline(self) -> Timeline:
        """With a voice, each beat is long enough for its words."""
        return self._rehearsed().timeline

    @property
    def silent(self) -> "Production":
        """The same clip at its own speed, for a format that has no sound to wait for."""
        if not self._voiced:
            return self
        twin = copy(self)
        twin.settings = self.settings.model_copy(update=_NO_VOICE)
        twin._voiced, twin._rehearsal = False, None
        return twin

    def utterances(self, beats: Sequence[Beat]) -> list[Utterance]:
        """What is heard during these beats of a cut."""
        narration = self._rehearsed().narration
        return narration.utterances(beats) if narration else []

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
        take = self._rehearsed().take if self._voiced else self.take
        workers = min(self.studio.workers, len(reels))
        tasks = [self.studio.submit("shoot", take, size, reels, recorder) for _ in range(workers)]
        self._wait(tasks, reels, total)
        return [reel.path for reel in reels]

    def record_video(self, recorder: Recorder, suffix: str) -> list[Path]:
        """The cut, in reels, of which the last may hold a frame too many."""
        (size, fps), settings = self.picture(), self.settings
        if not settings.draft or self._voiced or settings.beats not in (None, "all"):
            return self.record(in_reels(self.cut().times(fps), fps), size, recorder, suffix)
        # Rehearsing would take a tenth of a draft's time, and only lets workers finish together.
        reels, workers = EndlessReels(self.studio.folder(), suffix, fps), range(self.studio.workers)
        tasks = [self.studio.submit("shoot", self.take, size, reels, recorder) for _ in workers]
        self._wait(tasks, reels, 0)
        self._played = tasks[0].result()
        frames = len(self.cut().times(fps))
        return [reel.path for reel in takewhile(lambda reel: reel.first_frame < frames, reels)]

    def _wait(self, tasks: Sequence[Future[Any]], reels: Iterable[Reel], total: int) -> None:
        pending = set(tasks)
        while pending:
            finished, pending = wait(pending, 0.1, FIRST_EXCEPTION)
            for task in finished:
                task.result()
            self.progress(sum(len(r.times) for r in takewhile(lambda r: r.done, reels)), total)

    def _rehearsed(self) -> _Rehearsal:
        # Not a cached_property, whose one lock would make a lecture's chapters queue.
        if self._rehearsal is None:
            timeline = self._played or self.studio.submit("timeline_of", self.take).result()
            for name in (*self.settings.reword, *self.settings.lengthen):
                position(timeline.beats, name)  # A misspelt beat must not be passed over.
            names = [beat.name for beat in timeline.beats]
            self.notes += voice_notes(self.settings, [(self.name, names)])
            plain = _Rehearsal(self.take, timeline)
            self._rehearsal = self._with_voice(timeline) if self._voiced else plain
        return self._rehearsal

    def _with_voice(self, timeline: Timeline) -> _Rehearsal:
        """Speak the captions, then rehearse again with beats that wait for them."""
        chosen = Cut.of(timeline, self.settings.beats or "all").source
        narration = Narration(self.name, chosen, self.settings, self.studio.folder())
        least = dict(self.take.direction.least_seconds)
        for name, seconds in narration.least_seconds.items():
            least[name] = max(seconds, least.get(name, 0))
        take = replace(self.take, direction=replace(self.take.direction, least_seconds=least))
        return _Rehearsal(take, self.studio.submit("timeline_of", take).result(), narration)
