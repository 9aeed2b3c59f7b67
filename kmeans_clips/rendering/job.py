"""One scene with its story and settings: what every format asks for its times and frames."""

import pickle
from collections.abc import Sequence
from dataclasses import replace
from threading import Event
from typing import cast

from kmeans_clips.presentation import direction_of
from kmeans_clips.rendering.cache import RenderCache
from kmeans_clips.rendering.cache_keys import CacheKeys, files_drawn
from kmeans_clips.rendering.cross_fade import CrossFading
from kmeans_clips.rendering.pool import WorkerPool
from kmeans_clips.rendering.progress import Progress
from kmeans_clips.rendering.scene_spec import SceneSpec
from kmeans_clips.rendering.scheduler import render_segments
from kmeans_clips.rendering.segments import Segment, SegmentWriter
from kmeans_clips.rendering.timing import Timing, silent_timing, voiced_timing
from kmeans_clips.settings import LookSettings
from kmeans_clips.voice.narration import voice_notes
from kmeans_core.stories.story import Story
from kmeans_scenes.frame import Size
from kmeans_scenes.theme import Theme
from kmeans_scenes.timeline import Timeline

DRAFT = ((854, 480), 15)


class RenderJob:
    def __init__(
        self,
        pool: WorkerPool,
        scene: str,
        story: Story,
        settings: LookSettings,
        *,
        name: str | None = None,
        theme: Theme | None = None,
        cancelled: Event | None = None,
        cache: RenderCache | None = None,
    ) -> None:
        """`name` is what voice recordings are named after; by default, the clip's command.

        `theme` is that of the settings, if it has been read already. A `cache` is only for our own
        scenes, whose code is part of its keys.
        """
        self.pool, self.story, self.settings = pool, story, settings
        self.name = name or scene.partition(":")[0].rpartition(".")[2].replace("_", "-")
        self.direction = direction_of(settings, theme)
        self.spec = SceneSpec.saved(scene, story, self.direction, pool.folder())
        self.progress = Progress(cancelled)
        self.frames_drawn = 0  # and not found in the cache
        self._cache = cache
        if cache:
            cache.watch(files_drawn(story, self.direction))
        self._keys = CacheKeys(scene, story, self.direction) if cache else None
        self.notes: list[str] = []  # for the lecturer, such as what a GIF gave up to fit
        # Not cached properties: in Python 3.11 their one lock would make all jobs queue.
        self._silent: Timing | None = None
        self._with_sound: Timing | None = None

    def timing(self, sound: bool = True) -> Timing:
        """With `sound`, each beat waits for the voice, if the settings have one."""
        settings = self.settings
        has_voice = settings.narrate or settings.recordings is not None
        if self._silent is None:
            self._silent = silent_timing(self.timeline_of, self.spec, settings)
        if has_voice and not sound:
            return self._silent
        if self._with_sound is None:
            beats = [beat.name for beat in self._silent.timeline.beats]
            self.notes += voice_notes(settings, [(self.name, beats)])
            if has_voice:
                self._with_sound = voiced_timing(
                    self.timeline_of, self._silent, self.name, settings, self.pool.folder()
                )
            else:
                self._with_sound = self._silent
        return self._with_sound

    def size_and_fps(self, size: Size = (1920, 1080), fps: int = 60) -> tuple[Size, int]:
        """From the settings. The arguments are the format's defaults."""
        if self.settings.draft:
            size, fps = DRAFT
        return self.settings.size or size, self.settings.fps or fps

    def timeline_of(self, spec: SceneSpec) -> Timeline:
        """Have a worker play the scene without drawing it."""
        if not (self._cache and self._keys):
            return cast(Timeline, self.pool.rehearse("timeline_of", spec).result())
        key = self._keys.of_timeline(spec.direction)
        if stored := self._cache.load(key):
            return cast(Timeline, pickle.loads(stored))
        timeline: Timeline = self.pool.rehearse("timeline_with_digests", spec).result()
        self._cache.store(key, pickle.dumps(timeline))
        return timeline

    def render(
        self,
        timing: Timing,
        segments: Sequence[Segment],
        size: Size,
        writer: SegmentWriter,
        suffix: str,
    ) -> list[Segment]:
        """The same segments, each with its scratch file. Times never go backwards."""
        folder = self.pool.folder()
        placed = [replace(each, path=folder / f"{i}{suffix}") for i, each in enumerate(segments)]
        if not (self._cache and self._keys):
            self._draw(timing, placed, size, writer)
            return placed
        keys = self._keys.of_segments(timing.spec.direction, timing.timeline, placed, size, writer)
        missing = []
        for key, segment in zip(keys, placed, strict=True):
            if stored := self._cache.load(key):
                segment.path.write_bytes(stored)
            else:
                missing.append((key, segment))
        try:
            self._draw(timing, [segment for _, segment in missing], size, writer)
        finally:
            # What a cancelled job has finished may serve the next one.
            for key, segment in missing:
                if segment.done:
                    self._cache.store(key, segment.path.read_bytes())
        return placed

    def _draw(
        self, timing: Timing, segments: Sequence[Segment], size: Size, writer: SegmentWriter
    ) -> None:
        render_segments(self.pool, timing.spec, size, segments, CrossFading(writer), self.progress)
        self.frames_drawn += sum(len(segment.times) for segment in segments)
