"""`.png`: the last frame, which works alone as a slide."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from kmeans_clips.rendering.segments import Segment
from kmeans_scenes.frame import Size, Viewer

if TYPE_CHECKING:  # Workers import this module, and must not load the settings with it.
    from kmeans_clips.rendering.job import RenderJob
    from kmeans_clips.rendering.timing import Timing


SUFFIXES = (".png",)
HAS_SOUND = False


def write(job: RenderJob, path: Path) -> None:
    timing = job.timing(HAS_SOUND)
    stills(job, timing, [timing.selection().source[-1].still])[0].replace(path)


def stills(
    job: RenderJob, timing: Timing, times: Sequence[float], size: Size | None = None
) -> list[Path]:
    """Frames that are seen on their own, so each has the whole of its caption."""
    whole = replace(timing, spec=timing.spec.with_direction(for_stills=True))
    return frames(job, whole, times, size)


def frames(
    job: RenderJob, timing: Timing, times: Sequence[float], size: Size | None = None
) -> list[Path]:
    """A PNG file for each of the scene's times, which come in order."""
    size = size or job.size_and_fps()[0]
    segments = [Segment([time]) for time in times]
    return [each.path for each in job.render(timing, segments, size, _write_segment, ".png")]


def _write_segment(segment: Segment) -> Viewer:
    frame = yield segment.times[0]
    Image.fromarray(frame.pixels).convert("RGB").save(segment.path, compress_level=4)
