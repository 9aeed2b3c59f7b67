"""Frames to BT.709 YUV 4:2:0, converting only the tiles that changed."""

import math
from functools import lru_cache
from typing import NamedTuple

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from kmeans_scenes.frame import Frame, Pixels, Size
from kmeans_scenes.tiles import TILE, Tiles

_SCALES = (1, 2, 2)  # of the three planes


class Patch(NamedTuple):
    """What a frame changes. Unlike the frame, it may be kept."""

    tiles: Tiles
    sheet: av.VideoFrame

    @property
    def pixels(self) -> int:
        return self.sheet.width * self.sheet.height


def patch_of(frame: Frame) -> Patch | None:
    if not frame.changed:
        return None
    sheet = frame.changed.take(frame.pixels)
    converted = _converter(len(sheet)).reformat(
        av.VideoFrame.from_numpy_buffer(sheet, format="rgba"),
        format="yuv420p",
        dst_colorspace=Colorspace.ITU709,
        dst_color_range=ColorRange.MPEG,
        interpolation="AREA",
        threads=1,
    )
    return Patch(frame.changed, converted)


class YuvPicture:
    """The latest frame. It starts grey."""

    def __init__(self, size: Size) -> None:
        self.frame = av.VideoFrame(*size, "yuv420p")
        self._planes = _planes(self.frame)
        for plane in self._planes:
            plane[:] = 128

    def update(self, patch: Patch, enough: float) -> float:
        """Returns the greatest change to a tile or, if that exceeds `enough`, any one that does."""
        change, tiles = 0.0, patch.tiles
        for plane, padded, scale in zip(self._planes, _planes(patch.sheet), _SCALES, strict=True):
            new = padded[:, : patch.sheet.width // scale]
            # In most frames the first few tiles settle it.
            for some in (tiles.first_row, tiles):
                if change <= enough:
                    old = some.take(plane, scale)
                    change = max(change, _greatest_change(old, new[: len(old)], TILE // scale))
            tiles.put(plane, new, scale)
        return change


def _greatest_change(old: Pixels, new: Pixels, side: int) -> float:
    """Between two sheets: the root mean square, in levels, of the tile that differs most."""
    steps = np.subtract(old, new, dtype=np.int16).astype(np.float32).reshape(-1, side, old.shape[1])
    squares = np.einsum("trc,trc->tc", steps, steps).reshape(-1, side).sum(1)
    return math.sqrt(squares.max()) / side


@lru_cache(maxsize=32)
def _converter(height: int) -> VideoReformatter:
    """One for each size, since it takes longer to prepare for another than to convert a sheet."""
    return VideoReformatter()


def _planes(frame: av.VideoFrame) -> list[Pixels]:
    """With whatever pads their rows."""
    return [
        np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)
        for plane in frame.planes
    ]
