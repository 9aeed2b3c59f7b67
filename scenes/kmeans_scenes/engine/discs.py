"""Masks of many small circles, from each pixel's distance. Cairo takes ten times as long."""

from __future__ import annotations

from dataclasses import dataclass

import cairo
import numpy as np
from numpy.typing import NDArray

from kmeans_core.arrays import Floats
from kmeans_scenes.engine import outlines
from kmeans_scenes.frame import Size

_CIRCLE = outlines.circles((0, 0), 1).view(complex).ravel()
_FEWEST = 12
_SMALLEST, _LARGEST = 0.3, 40  # radii in pixels
_Shares = NDArray[np.float32]


@dataclass(frozen=True)
class Discs:
    centres: NDArray[np.complex128]
    radii: Floats
    size: Size

    @classmethod
    def of(cls, points: NDArray[np.complex128], size: Size, rim: float) -> Discs | None:
        """If the outline is all such circles, and with this rim they lie wholly in the mask."""
        if len(points) % len(_CIRCLE) or len(points) < _FEWEST * len(_CIRCLE):
            return None
        pieces = points.reshape(-1, len(_CIRCLE))
        centres = (pieces[:, 0] + pieces[:, 8]) / 2
        radii = (pieces[:, 0] - centres).real
        if not _SMALLEST <= radii.min() <= radii.max() <= _LARGEST:
            return None
        errors = (pieces - centres[:, None] - radii[:, None] * _CIRCLE).view(float)
        x, y = centres.real, centres.imag
        room = np.min([x, y, size[0] - x, size[1] - y], axis=0)
        fits = (room >= radii + rim).all() and np.abs(errors).max() < 1e-3
        return cls(centres, radii, size) if fits else None

    def mask(self, stroke: float) -> cairo.ImageSurface:
        """Their rims in a line this wide, or with 0 their insides."""
        surface = cairo.ImageSurface(cairo.FORMAT_A8, *self.size)
        pixels, stride = np.asarray(surface.get_data()), surface.get_stride()
        reaches = 2 * np.ceil((self.radii + stroke / 2 + 0.5) / 2).astype(int)
        for reach in np.unique(reaches).tolist():
            centres, radii = self.centres[reaches == reach], self.radii[reaches == reach]
            # The circles run along the last axis, where numpy is quickest.
            steps = np.arange(-reach, reach)[:, None]
            columns, rows = (steps + np.round(each) for each in (centres.real, centres.imag))
            across, down = columns + 0.5 - centres.real, rows + 0.5 - centres.imag
            across, down = across.astype(np.float32), down.astype(np.float32)
            distances = np.sqrt(across**2 + down[:, None] ** 2)
            shares = _covered(distances, radii + stroke / 2)
            if stroke:
                shares -= _covered(distances, radii - stroke / 2)
            places = columns.astype(np.intp) + (rows * stride).astype(np.intp)[:, None]
            # Only pixels with no ink can lie beyond the mask.
            places = places.ravel().clip(0, len(pixels) - 1)
            np.maximum.at(pixels, places, (255 * shares + 0.5).astype(np.uint8).ravel())
        surface.mark_dirty()
        return surface


def _covered(distances: _Shares, radii: Floats) -> _Shares:
    """A soft edge makes a disc look larger, so its squared radius is first cut by a twelfth."""
    edges = np.where(radii > _SMALLEST, np.sqrt(np.abs(radii**2 - 1 / 12)) + 0.5, radii)
    return np.asarray(np.clip(edges.astype(np.float32) - distances, 0, 1))
