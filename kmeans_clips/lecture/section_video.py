"""One section of a lecture as video, with its beats and sounds."""

from dataclasses import dataclass, replace
from threading import Event

from kmeans_clips.formats import mp4
from kmeans_clips.lecture.chapter import LEAD
from kmeans_clips.lecture.fades import Fading, with_fades
from kmeans_clips.lecture.sections import Section
from kmeans_clips.rendering.cache import RenderCache
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.rendering.pool import WorkerPool
from kmeans_clips.rendering.segmenting import segments_of
from kmeans_clips.rendering.segments import Segment
from kmeans_clips.voice.narration import Utterance
from kmeans_core.errors import InputError
from kmeans_core.stories.story import Story
from kmeans_scenes.lecture.cards import LEAD_FADE, QuestionStory, RecapStory
from kmeans_scenes.theme import Theme
from kmeans_scenes.timeline import Beat

_FINAL_HOLD = 0.6  # seconds on a scene's last frame, the end of which fades


@dataclass(frozen=True)
class SectionVideo:
    """Times count from its own start. Its segments have files once it is rendered."""

    name: str
    title: str
    fps: int
    beats: tuple[Beat, ...]
    utterances: tuple[Utterance, ...]
    segments: list[Segment]
    beat_names: tuple[str, ...]  # with those that are left out

    @property
    def frames(self) -> int:
        return sum(segment.shown for segment in self.segments)


def section_job(
    pool: WorkerPool,
    theme: Theme,
    cache: RenderCache | None,
    section: Section,
    cancelled: Event | None = None,
) -> RenderJob:
    given = (pool, section.scene, section.story, section.settings)
    return RenderJob(*given, name=section.name, theme=theme, cancelled=cancelled, cache=cache)


def check_section(job: RenderJob) -> None:
    """A scene's errors speak of its own beats, so a lecture must say which part it is."""
    try:
        job.timing(sound=False).selection()
    except InputError as error:
        raise InputError(f"In the part {job.name}: {error}") from None


def time_section(job: RenderJob) -> SectionVideo:
    """Its beats and sounds, without drawing a frame."""
    check_section(job)
    timing, fps = job.timing(), job.size_and_fps()[1]
    selection = timing.selection()
    if job.name == LEAD:
        segments = segments_of(selection, fps, run_on=LEAD_FADE)
    else:
        segments = segments_of(selection, fps, hold=_FINAL_HOLD)
    segments = with_fades(segments, fps, fades_out=not _ends_the_lecture(job.story))
    heard = tuple(timing.utterances(selection.beats))
    title, names = timing.timeline.title, tuple(beat.name for beat in timing.timeline.beats)
    return SectionVideo(job.name, title, fps, tuple(selection.beats), heard, segments, names)


def render_section(job: RenderJob) -> SectionVideo:
    timed, size = time_section(job), job.size_and_fps()[0]
    writer = Fading(mp4.segment_writer(job), job.direction.theme.page)
    return replace(timed, segments=job.render(job.timing(), timed.segments, size, writer, ".mp4"))


def _ends_the_lecture(story: Story) -> bool:
    """The last picture stays, where any other fades out."""
    return isinstance(story, QuestionStory) or (isinstance(story, RecapStory) and story.is_the_end)
