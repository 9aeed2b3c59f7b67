"""Fading from the page's colour and back to it, so that no scene starts or ends with a jump."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kmeans_clips.rendering.segments import Segment, SegmentWriter
from kmeans_scenes.frame import Frame, Pixels, Viewer, canvas_on
from kmeans_scenes.theme import rgb

_FADE = 0.3  # seconds


def with_fades(segments: Sequence[Segment], fps: int, fades_out: bool) -> list[Segment]:
    """The first frame is the empty page, and so is the last if the scene fades out."""
    counts = [len(segment.times) for segment in segments]
    rising = np.minimum(1, np.arange(sum(counts)) / (_FADE * fps))
    opacities = np.minimum(rising, rising[::-1]) if fades_out else rising
    shares = np.split(opacities, np.cumsum(counts)[:-1])
    faded = [replace(s, opacities=own.tolist()) for s, own in zip(segments, shares, strict=True)]
    return [*faded[:-1], replace(faded[-1], spare=0)]


@dataclass(frozen=True)
class Fading:
    """A writer that gives each frame its opacity."""

    inner: SegmentWriter
    page: str

    def __call__(self, segment: Segment) -> Viewer:
        writer = self.inner(segment)
        time, before = next(writer), 1.0
        for share in segment.opacities:
            frame = yield time
            if min(share, before) < 1:
                frame = Frame.whole(self._faded(frame.pixels, share))
            before = share
            try:
                time = writer.send(frame)
            except StopIteration:
                return

    def _faded(self, pixels: Pixels, share: float) -> Pixels:
        faded = np.array(pixels)
        context = canvas_on(faded)
        red, green, blue = rgb(self.page)
        context.set_source_rgba(blue, green, red, 1 - share)
        context.paint()
        return faded
