"""Sharing a scene's segments among the workers, and waiting for them."""

from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, wait
from dataclasses import replace
from itertools import takewhile

from kmeans_clips.rendering.pool import WorkerPool
from kmeans_clips.rendering.progress import Progress
from kmeans_clips.rendering.scene_spec import SceneSpec
from kmeans_clips.rendering.segments import Segment, SegmentWriter
from kmeans_scenes.frame import Size

_REPORT_EVERY = 0.1  # seconds


def render_segments(
    pool: WorkerPool,
    spec: SceneSpec,
    size: Size,
    segments: Sequence[Segment],
    writer: SegmentWriter,
    progress: Progress,
) -> None:
    """Every worker is given all the segments, and claims those that it reaches first."""
    segments = [replace(each, last_path=segments[-1].path) for each in segments]
    workers = min(pool.workers, len(segments))
    pending = {pool.submit("draw_segments", spec, size, segments, writer) for _ in range(workers)}
    total = sum(len(segment.times) for segment in segments)
    while pending:
        finished, pending = wait(pending, _REPORT_EVERY, FIRST_EXCEPTION)
        for task in finished:
            task.result()
        done = takewhile(lambda segment: segment.done, segments)
        progress.report(sum(len(segment.times) for segment in done), total)
