"""Masks of many copies of one small marker, by stamping it. Cairo is slow where they overlap."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

import cairo
import numpy as np
from numpy.typing import NDArray

from kmeans_scenes.frame import Size

_Points = NDArray[np.complex128]
_Masks = dict[float, cairo.ImageSurface]
_FEWEST_POINTS = 4000  # of the outline: 250 squares
_MOST_CURVES, _WIDEST = 8, 24  # of a marker; the second in pixels
_STEPS = 8  # A copy is placed to an eighth of a pixel.
_SAME = 1e-3  # pixels


@dataclass(frozen=True)
class Copies:
    marker: _Points  # within the first `side` pixels each way, even if moved by nearly one
    side: int
    corners: _Points  # of the copies' squares
    size: Size

    @classmethod
    def of(cls, points: _Points, size: Size, rim: float) -> Copies | None:
        """If the outline is all such copies, and with this rim they lie wholly in the mask."""
        if len(points) < _FEWEST_POINTS:
            return None
        closings = np.flatnonzero(np.abs(points[3 : 4 * _MOST_CURVES : 4] - points[0]) < _SAME)
        if not len(closings) or len(points) % (length := 4 * (int(closings[0]) + 1)):
            return None
        pieces, first = points.reshape(-1, length), points[:length]
        side = math.ceil(max(np.ptp(first.real), np.ptp(first.imag)) + 2 * rim + 1)
        marker = first - complex(first.real.min() - rim, first.imag.min() - rim)
        corners = pieces[:, 0] - marker[0]
        if side > _WIDEST or np.abs((pieces - corners[:, None] - marker).view(float)).max() > _SAME:
            return None
        ends = corners + complex(marker.real.max() + rim, marker.imag.max() + rim)
        fits = (
            corners.view(float).min() >= 0
            and ends.real.max() < size[0]
            and ends.imag.max() < size[1]
        )
        return cls(marker, side, corners, size) if fits else None

    def masks(self, draw: Callable[[_Points, Size], _Masks]) -> _Masks:
        """`draw` makes the masks of any outline."""
        steps = np.arange(_STEPS) * (self.side + 1 / _STEPS)
        # One stamp for each place within a pixel.
        places = (steps + 1j * steps[:, None]).reshape(-1, 1)
        sheets = draw((places + self.marker).ravel(), (_STEPS * self.side, _STEPS * self.side))
        return {width: self._stamped(sheet) for width, sheet in sheets.items()}

    def _stamped(self, sheet: cairo.ImageSurface) -> cairo.ImageSurface:
        side = self.side
        stamps = _pixels(sheet).reshape(_STEPS, side, _STEPS, side).swapaxes(1, 2).copy()
        (lefts, across), (tops, down) = (
            np.divmod(np.rint(_STEPS * each).astype(np.intp), _STEPS)
            for each in (self.corners.real, self.corners.imag)
        )
        surface = cairo.ImageSurface(cairo.FORMAT_A8, *self.size)
        stride = surface.get_stride()
        square = (stride * np.arange(side)[:, None] + np.arange(side)).ravel()
        pixels = _pixels(surface).ravel()
        # Only pixels with no ink can lie beyond the mask.
        covered = np.minimum((stride * tops + lefts)[:, None] + square, len(pixels) - 1).ravel()
        # Each copy hides its share of what still shows, so a crowd is as solid as Cairo makes it.
        showing = np.ones(len(pixels), np.float32)
        np.multiply.at(showing, covered, (1 - stamps / np.float32(255))[down, across].ravel())
        pixels[covered] = 255.5 - 255 * showing[covered]
        surface.mark_dirty()
        return surface


def _pixels(mask: cairo.ImageSurface) -> NDArray[np.uint8]:
    return np.asarray(mask.get_data()).reshape(-1, mask.get_stride())
