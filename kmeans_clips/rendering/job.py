"""One scene with its story and settings: what every format asks for its times and frames."""

from collections.abc import Sequence
from pathlib import Path
from threading import Event

from kmeans_clips.presentation import direction_of
from kmeans_clips.rendering.cross_fade import CrossFading
from kmeans_clips.rendering.pool import WorkerPool
from kmeans_clips.rendering.progress import Progress
from kmeans_clips.rendering.scene_spec import SceneSpec
from kmeans_clips.rendering.scheduler import render_segments
from kmeans_clips.rendering.segments import SegmentWriter, segments_for
from kmeans_clips.rendering.timing import Timing, silent_timing, voiced_timing
from kmeans_clips.settings import LookSettings
from kmeans_clips.voice.narration import voice_notes
from kmeans_core.stories.story import Story
from kmeans_scenes.frame import Size
from kmeans_scenes.theme import Theme

_DRAFT = ((854, 480), 15)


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
    ) -> None:
        """`name` is what voice recordings are named after; by default, the clip's command.

        `theme` is that of the settings, if it has been read already.
        """
        self.pool, self.story, self.settings = pool, story, settings
        self.name = name or scene.partition(":")[0].rpartition(".")[2].replace("_", "-")
        self.direction = direction_of(settings, theme)
        self.spec = SceneSpec.saved(scene, story, self.direction, pool.folder())
        self.progress = Progress(cancelled)
        self.notes: list[str] = []  # for the lecturer, such as what a GIF gave up to fit
        # Not cached properties: in Python 3.11 their one lock would make all jobs queue.
        self._silent: Timing | None = None
        self._with_sound: Timing | None = None

    def timing(self, sound: bool = True) -> Timing:
        """With `sound`, each beat waits for the voice, if the settings have one."""
        settings = self.settings
        has_voice = settings.narrate or settings.recordings is not None
        if self._silent is None:
            self._silent = silent_timing(self.pool, self.spec, settings)
        if has_voice and not sound:
            return self._silent
        if self._with_sound is None:
            beats = [beat.name for beat in self._silent.timeline.beats]
            self.notes += voice_notes(settings, [(self.name, beats)])
            if has_voice:
                self._with_sound = voiced_timing(self.pool, self._silent, self.name, settings)
            else:
                self._with_sound = self._silent
        return self._with_sound

    def size_and_fps(self, size: Size = (1920, 1080), fps: int = 60) -> tuple[Size, int]:
        """From the settings. The arguments are the format's defaults."""
        if self.settings.draft:
            size, fps = _DRAFT
        return self.settings.size or size, self.settings.fps or fps

    def render(
        self,
        timing: Timing,
        segment_times: Sequence[Sequence[float]],
        size: Size,
        writer: SegmentWriter,
        suffix: str,
        cuts: tuple[tuple[float, float], ...] = (),
    ) -> list[Path]:
        """One scratch file for each segment. Times never go backwards.

        The picture fades across the `cuts` of a selection.
        """
        if cuts:
            writer = CrossFading(writer, cuts)
        segments = segments_for(segment_times, self.pool.folder(), suffix)
        render_segments(self.pool, timing.spec, size, segments, writer, self.progress)
        return [segment.path for segment in segments]
