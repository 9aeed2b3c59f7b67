"""Fading from the page's colour and back to it, so that no scene starts or ends with a jump."""

from dataclasses import dataclass

import numpy as np

from kmeans_clips.reel import Recorder, Reel
from kmeans_scenes.frame import Frame, Pixels, Viewer, canvas_on
from kmeans_scenes.theme import rgb

_FADE = 0.3  # seconds


@dataclass(frozen=True)
class Fading:
    """A recorder whose first frame, and the one numbered `last`, are the empty page."""

    inner: Recorder
    last: float
    fps: int
    page: str

    def __call__(self, reel: Reel) -> Viewer:
        recorder = self.inner(reel)
        time, before = next(recorder), 1.0
        for index in range(reel.first_frame, reel.first_frame + len(reel.times)):
            frame = yield time
            share = min(1.0, min(index, self.last - index) / (_FADE * self.fps))
            if min(share, before) < 1:
                height, width, _ = frame.pixels.shape
                frame = Frame(self._faded(frame.pixels, share), [(0, 0, width, height)])
            before = share
            try:
                time = recorder.send(frame)
            except StopIteration:
                return

    def _faded(self, pixels: Pixels, share: float) -> Pixels:
        faded = np.array(pixels)
        context = canvas_on(faded)
        red, green, blue = rgb(self.page)
        context.set_source_rgba(blue, green, red, 1 - share)
        context.paint()
        return faded
