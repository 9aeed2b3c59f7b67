"""Bringing the board up to date after one save, the visible part first."""

from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

from kmeans_clips.course.fingerprints import Inputs
from kmeans_clips.course.model import Course, Item
from kmeans_clips.formats import mp4, png
from kmeans_clips.lecture.assembly import say_voice_notes
from kmeans_clips.lecture.section_video import check_section, render_section, section_job
from kmeans_clips.lecture.sections import Section
from kmeans_clips.lecture.timeline import LectureTimeline
from kmeans_clips.presentation import language_notes, language_of
from kmeans_clips.preview.board import Board, Draft, ShownBeat, View
from kmeans_clips.preview.mistakes import Mistake, in_item
from kmeans_clips.preview.scenes import scenes_of, still_size
from kmeans_clips.preview.stories import KeptStories
from kmeans_clips.rendering.cache import RenderCache
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.rendering.outputs import render_file
from kmeans_clips.rendering.pool import WorkerPool
from kmeans_clips.rendering.progress import JobThreads
from kmeans_clips.voice.recordings import file_name
from kmeans_scenes.timeline import Beat

_TIME_TO_STORE = 0.15  # seconds in which a cancelled job caches the segments that it has finished


class Update:
    """Runs in threads of its own, and leaves the board alone once it is cancelled."""

    def __init__(
        self,
        course: Course,
        faults: Sequence[Mistake],
        board: Board,
        stories: KeptStories,
        pool: WorkerPool,
        *,
        may_retry: bool,
    ) -> None:
        """With `faults` in the course file, `course` is the last that had none.

        If it `may_retry`, a dead worker leads to another update, and not to a mistake on the page.
        """
        self._course, self._faults, self._may_retry = course, faults, may_retry
        self._board, self._stories, self._place = board, stories, board.place
        self._item = _chosen(course, self._place.item)
        self._pool, self._cache = pool, RenderCache()
        self._threads = JobThreads(1 + pool.workers)
        self._scenes: dict[str, Section] = {}
        self._jobs: dict[str, RenderJob] = {}
        self._notes: list[str] = []
        self.lost_a_worker = False
        self._thread = Thread(target=self._run, daemon=True)  # Ctrl-C must not wait for a search.

    def start(self) -> None:
        self._board.remove_unused_files()
        self._thread.start()

    def cancel(self) -> None:
        self._threads.cancel()
        self._thread.join(_TIME_TO_STORE)
        self._pool.remove_scratch()

    def _run(self) -> None:
        with suppress(CancelledError):
            try:
                self._draw()
                self._finish([])
            except Exception as error:
                self._fail(error)
        self._threads.cancel()
        self._pool.remove_scratch()
        self._cache.trim()

    @contextmanager
    def _editing(self) -> Iterator[View]:
        with self._board.editing() as view:
            if self._threads.cancelled.is_set():
                raise CancelledError
            yield view

    def _draw(self) -> None:
        self._begin()
        inputs = Inputs({})
        self._theme = inputs.theme(self._item.main.look.theme)
        told, notes = self._stories.of(self._course, self._item, inputs, self._threads.cancelled)
        self._notes += [*language_notes(self._item.language), *notes]
        self._scenes = scenes_of(self._item, told, self._theme)
        with self._editing() as view:
            view.parts = {part: view.parts.get(part, []) for part in self._scenes}
            view.work = "Drawing the stills"
            visible = view.part_with(self._place.beat)
        if self._place.shows == "draft":
            list(self._threads.map(self._job, self._scenes))
            self._draw_draft()
            self._draw_all_stills()
        else:
            self._draw_visible_still(visible)
            self._draw_all_stills()
            self._draw_draft()

    def _begin(self) -> None:
        with self._editing() as view:
            if view.item != self._item.name:
                view.parts, view.draft, view.notes, view.mistakes = {}, None, [], []
            view.title, view.item = self._course.title, self._item.name
            view.items = [item.name for item in self._course.videos]
            view.mistakes, view.work = list(self._faults), "Running k-means"
            for beat in view.beats:
                beat.outdated = True
            if view.draft:
                view.draft.outdated = True

    def _fail(self, error: Exception) -> None:
        if self._threads.cancelled.is_set():
            return  # Whatever it was doing fails once its files are gone.
        self.lost_a_worker = isinstance(error, BrokenExecutor)
        if self.lost_a_worker and self._may_retry:
            self._board.wants_update.set()
        else:
            self._finish([in_item(error, self._item, self._course.file)])

    def _finish(self, mistakes: list[Mistake]) -> None:
        with self._editing() as view:
            view.mistakes, view.work = list(self._faults or mistakes), ""
            if not mistakes:
                view.notes = list(dict.fromkeys(self._notes))

    def _job(self, part: str) -> RenderJob:
        """When it is first needed, its words go onto the board, beside the earlier stills."""
        if part not in self._jobs:
            scene, cancelled = self._scenes[part], self._threads.cancelled
            job = section_job(self._pool, self._theme, self._cache, scene, cancelled)
            if self._item.is_lecture:
                check_section(job)
            beats = _silent_beats(job)
            with self._editing() as view:
                earlier = {beat.name: beat.still for beat in view.parts[part]}
                view.parts[part] = [self._shown(job.name, beat, earlier) for beat in beats]
            self._jobs[part] = job
        return self._jobs[part]

    def _shown(self, scene: str, beat: Beat, stills: dict[str, str | None]) -> ShownBeat:
        name, recording = self._name_of(scene, beat), file_name(scene, beat.name)
        words = beat.caption, beat.narration, dict(beat.facts)
        return ShownBeat(name, *words, recording, stills.get(name))

    def _name_of(self, scene: str, beat: Beat) -> str:
        return f"{scene}.{beat.name}" if self._item.is_lecture else beat.name

    def _draw_visible_still(self, part: str) -> None:
        job = self._job(part)
        beats = _silent_beats(job)
        chosen = [beat for beat in beats if self._name_of(job.name, beat) == self._place.beat]
        self._draw_stills(part, chosen or beats[:1])

    def _draw_all_stills(self) -> None:
        with self._editing() as view:
            view.work = "Drawing the stills"

        def draw(part: str) -> None:
            self._draw_stills(part, _silent_beats(self._job(part)))

        list(self._threads.map(draw, self._scenes))

    def _draw_stills(self, part: str, beats: Sequence[Beat]) -> None:
        job, size = self._job(part), still_size(self._item.main.look)
        paths = png.stills(job, job.timing(sound=False), [beat.still for beat in beats], size)
        drawn = {self._name_of(job.name, b): path for b, path in zip(beats, paths, strict=True)}
        with self._editing() as view:
            for beat in view.parts[part]:
                if beat.name in drawn:
                    beat.still, beat.outdated = self._board.add_file(drawn[beat.name]), False

    def _draw_draft(self) -> None:
        with self._editing() as view:
            view.work = "Drawing the draft"
        path, beats = self._lecture() if self._item.is_lecture else self._clip()
        starts = {self._name_of(scene, beat): beat.start for scene, beat in beats}
        with self._editing() as view:
            view.draft = Draft(self._board.add_file(path), starts)

    def _clip(self) -> tuple[Path, list[tuple[str, Beat]]]:
        job = self._job(self._item.name)
        path = render_file(job, ".mp4")
        self._notes += job.notes
        return path, [(job.name, beat) for beat in job.timing().selection().beats]

    def _lecture(self) -> tuple[Path, list[tuple[str, Beat]]]:
        videos = []
        for video in self._threads.map(render_section, map(self._job, self._scenes)):
            videos.append(video)
            with self._editing() as view:
                view.work = f"Drawing the draft: {len(videos)} of {len(self._scenes)} scenes done"
        timeline, path = LectureTimeline([("", videos)]), self._pool.folder() / "draft.mp4"
        say_voice_notes(timeline, self._item.main.look, self._notes.append)
        sound = mp4.sound(timeline.utterances, timeline.duration)
        mp4.join(
            timeline.segments, path, timeline.fps, sound, language_of(self._item.language).locale
        )
        return path, timeline.named_beats


def _chosen(course: Course, name: str | None) -> Item:
    return next((item for item in course.videos if item.name == name), course.videos[0])


def _silent_beats(job: RenderJob) -> Sequence[Beat]:
    """A voice changes no still and no word, so they need not wait for it."""
    return job.timing(sound=False).selection().source
