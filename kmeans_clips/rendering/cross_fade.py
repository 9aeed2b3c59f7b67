"""A short cross-fade wherever beats were left out, so that the picture does not jump."""

from dataclasses import dataclass, field

import numpy as np
from PIL import Image

from kmeans_clips.rendering.segments import Segment, SegmentWriter
from kmeans_scenes.frame import Frame, Viewer

FADE_SECONDS = 0.4
JUST_BEFORE = 1e-6


@dataclass
class CrossFading:
    """A writer that lays the last frame before each cut over the first frames after it."""

    inner: SegmentWriter
    # Kept between a worker's segments, because its scene cannot go back to draw one again.
    _before: dict[float, Image.Image] = field(default_factory=dict)

    def __call__(self, segment: Segment) -> Viewer:
        writer = self.inner(segment)
        time, was_blended = next(writer), False
        while True:
            near = (cut for cut in segment.cuts if -JUST_BEFORE <= time - cut[1] < FADE_SECONDS)
            cut = max(near, default=None)
            if cut and cut[0] not in self._before:
                last = yield cut[0] - JUST_BEFORE
                self._before = {cut[0]: Image.fromarray(last.pixels.copy())}
            frame = yield time
            if cut:
                share = max(0.0, time - cut[1]) / FADE_SECONDS
                blend = Image.blend(self._before[cut[0]], Image.fromarray(frame.pixels), share)
                frame = Frame.whole(np.array(blend))
            elif was_blended:
                frame = Frame.whole(frame.pixels)
            was_blended = cut is not None
            try:
                time = writer.send(frame)
            except StopIteration:
                return
