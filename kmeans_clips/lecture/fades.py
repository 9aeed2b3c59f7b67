"""Fading from the page's colour and back to it, so that no scene starts or ends with a jump."""

from dataclasses import dataclass

import numpy as np

from kmeans_clips.rendering.segments import Segment, SegmentWriter
from kmeans_scenes.frame import Frame, Pixels, Viewer, canvas_on
from kmeans_scenes.theme import rgb

_FADE = 0.3  # seconds


@dataclass(frozen=True)
class Fading:
    """A writer whose first frame, and the one numbered `last`, are the empty page."""

    inner: SegmentWriter
    last: float
    fps: int
    page: str

    def __call__(self, segment: Segment) -> Viewer:
        writer = self.inner(segment)
        time, before = next(writer), 1.0
        for index in range(segment.first_frame, segment.first_frame + len(segment.times)):
            frame = yield time
            share = min(1.0, min(index, self.last - index) / (_FADE * self.fps))
            if min(share, before) < 1:
                height, width, _ = frame.pixels.shape
                frame = Frame(self._faded(frame.pixels, share), [(0, 0, width, height)])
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
