"""One section of a lecture as video, with its beats and sounds."""

import math
from dataclasses import replace

from kmeans_clips.formats import mp4
from kmeans_clips.lecture.chapter import LEAD
from kmeans_clips.lecture.fades import Fading
from kmeans_clips.rendering.cache import RenderedScene
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.rendering.segments import split_times
from kmeans_core.stories.story import Story
from kmeans_scenes.lecture.cards import LEAD_FADE, QuestionStory, RecapStory

_FINAL_HOLD = 0.6  # seconds on a scene's last frame, the end of which fades


def time_section(job: RenderJob) -> RenderedScene:
    """Its beats and sounds, without drawing a frame."""
    timing, fps = job.timing(), job.size_and_fps()[1]
    beats = tuple(timing.selection().beats)
    heard = tuple(timing.utterances(beats))
    return RenderedScene(job.name, timing.timeline.title, len(_times(job)), fps, beats, heard)


def render_section(job: RenderJob) -> RenderedScene:
    (size, fps), times = job.size_and_fps(), _times(job)
    last = math.inf if _ends_the_lecture(job.story) else len(times) - 1
    writer = Fading(mp4.segment_writer(job), last, fps, job.direction.theme.page)
    timing = job.timing()
    cuts = timing.selection().cuts
    segments = job.render(timing, split_times(times, fps), size, writer, ".mp4", cuts)
    mp4.join(segments, video := job.pool.folder() / "video.mp4", fps)
    for segment in segments:
        segment.unlink()
    return replace(time_section(job), video=video)


def _ends_the_lecture(story: Story) -> bool:
    """The last picture stays, where any other fades out."""
    return isinstance(story, QuestionStory) or (isinstance(story, RecapStory) and story.is_the_end)


def _times(job: RenderJob) -> list[float]:
    """The scene's time for each frame, with those that follow its last beat."""
    selection, fps = job.timing().selection(), job.size_and_fps()[1]
    times = selection.times(fps)
    if job.name == LEAD:
        return times + [selection.source[-1].end + i / fps for i in range(round(LEAD_FADE * fps))]
    return times + times[-1:] * round(_FINAL_HOLD * fps)
