"""A GIF with one palette, no dither, only the pixels that change, and holds as one long frame."""

from __future__ import annotations

import pickle
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import GifImagePlugin, Image

from kmeans_clips.formats.gif_palette import Histogram, Indexer, choose_palette, packed
from kmeans_clips.rendering.segmenting import segments_of, shown_times
from kmeans_clips.rendering.segments import Segment
from kmeans_scenes.frame import Pixels, Size, Viewer

if TYPE_CHECKING:  # Workers import this module, and must not load the settings with it.
    from kmeans_clips.rendering.job import RenderJob
    from kmeans_clips.rendering.timing import Timing

_FINAL_REST = 1.0  # seconds, before the GIF starts over
_SAMPLES = 24
_KEEP_AND_SEE_THROUGH = 0b101  # An image stays under the next, in which index 0 is transparent.
_LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"


@dataclass(frozen=True)
class Quality:
    size: Size
    fps: int
    colours: int = 255


def colours_in(job: RenderJob, timing: Timing, quality: Quality) -> list[Histogram]:
    """The colours of frames sampled from the whole GIF. They serve any lower quality too."""
    selection = timing.selection("core")
    times = shown_times(segments_of(selection, quality.fps))
    samples = {*times[:: 1 + len(times) // _SAMPLES], *(beat.still for beat in selection.source)}
    segments = [Segment([time]) for time in sorted(samples)]
    counted = job.render(timing, segments, quality.size, _count_colours, ".npy")
    return [tuple(np.load(each.path)) for each in counted]


def write_at(
    job: RenderJob, timing: Timing, path: Path, quality: Quality, histograms: list[Histogram]
) -> None:
    fps, palette = quality.fps, choose_palette(histograms, quality.colours)
    rest = 0 if job.settings.beats else _FINAL_REST
    plain = segments_of(timing.selection("core"), fps, hold=rest)
    # Each segment opens with the last frame of the one before, so that its first frame
    # can be stored as a change too.
    overlapping = [
        replace(each, times=[before.times[-1], *each.times], cuts=before.cuts + each.cuts)
        for before, each in pairwise(plain)
    ]
    writer = partial(_write_segment, palette=palette)
    segments = job.render(timing, [plain[0], *overlapping], quality.size, writer, ".part")
    repetition = b"" if job.settings.once else _LOOP_FOREVER
    with path.open("wb") as file:
        file.write(b"GIF89a" + struct.pack("<HHBBB", *quality.size, 0xF7, 0, 0))
        file.write((palette[:3] + palette).ljust(768, b"\0") + repetition)
        for image, first, end in _held(segments):
            # Delays are hundredths of a second; rounding the ends keeps the total exact.
            delay = round(100 * end / fps) - round(100 * first / fps)
            file.write(struct.pack("<3sBHBB", b"!\xf9\x04", _KEEP_AND_SEE_THROUGH, delay, 0, 0))
            file.write(image)
        file.write(b";")


def _held(segments: Sequence[Segment]) -> Iterator[tuple[bytes, int, int]]:
    """Each image with the frame at which it appears and the one at which the next does."""
    images = _images(segments)
    shown, first, end = next(images), 0, 1
    for image in images:
        if image:
            yield shown, first, end
            shown, first = image, end
        end += 1
    yield shown, first, end


def _images(segments: Sequence[Segment]) -> Iterator[bytes]:
    for i, segment in enumerate(segments):
        images = pickle.loads(segment.path.read_bytes())
        yield from images[min(i, 1) : segment.shown]
        # The next image builds on a spare one, so that must stay if it changes anything.
        yield from filter(None, images[segment.shown :])


def _count_colours(segment: Segment) -> Viewer:
    frame = yield segment.times[0]
    np.save(segment.path, np.unique(packed(frame.pixels), return_counts=True))


def _write_segment(segment: Segment, palette: bytes) -> Viewer:
    """One compressed image per frame; an empty one where nothing changed."""
    index = _indexer(palette)
    frame = yield segment.times[0]
    shown = index(frame.pixels)
    images = [_compressed(shown)]
    for time in segment.times[1:]:
        frame = yield time
        if not (tiles := frame.changed):
            images.append(b"")
            continue
        new, changes = index(tiles.take(frame.pixels)), np.zeros_like(shown)
        # Unchanged pixels get entry 0, which is transparent. np.where would be slower.
        tiles.put(changes, new * (new != tiles.take(shown)))
        tiles.put(shown, new)
        images.append(_compressed(changes))
    segment.path.write_bytes(pickle.dumps(images))


def _compressed(indices: Pixels) -> bytes:
    image = Image.fromarray(indices)
    box = image.getbbox()
    return b"".join(GifImagePlugin.getdata(image.crop(box), box[:2])) if box else b""


_indexer = lru_cache(maxsize=1)(Indexer)
