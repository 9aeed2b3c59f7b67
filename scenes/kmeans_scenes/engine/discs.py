"""Masks of many small circles, from each pixel's distance. Cairo takes ten times as long."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cairo
import numpy as np
from numpy.typing import NDArray

from kmeans_core.arrays import Floats, Ints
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

    def masks(self, strokes: Sequence[float]) -> dict[float, cairo.ImageSurface]:
        """Their rims in a line of each width, or with 0 their insides."""
        surfaces = {stroke: cairo.ImageSurface(cairo.FORMAT_A8, *self.size) for stroke in strokes}
        stride = cairo.ImageSurface.format_stride_for_width(cairo.FORMAT_A8, self.size[0])
        reaches = _reaches(self.radii + max(strokes) / 2 + 0.5)
        for reach in np.unique(reaches).tolist():
            chosen = reaches == reach
            centres, radii = self.centres[chosen], self.radii[chosen]
            # The circles run along the last axis, where numpy is quickest.
            steps = np.arange(-reach, reach)[:, None]
            columns, rows = steps + np.rint(centres.real), steps + np.rint(centres.imag)
            across = np.square(columns + (0.5 - centres.real), dtype=np.float32)
            down = np.square(rows + (0.5 - centres.imag), dtype=np.float32)
            distances = np.sqrt(across + down[:, None])
            # Only pixels with no ink can lie beyond the mask.
            columns = columns.astype(np.intp).clip(0, self.size[0] - 1)
            rows = rows.astype(np.intp).clip(0, self.size[1] - 1)
            places = (columns + stride * rows[:, None]).ravel()
            for stroke, surface in surfaces.items():
                levels = _covered(distances, radii + stroke / 2)
                if stroke:
                    levels -= _covered(distances, radii - stroke / 2)
                levels *= 255
                levels += 0.5
                np.maximum.at(
                    np.asarray(surface.get_data()), places, levels.astype(np.uint8).ravel()
                )
        for surface in surfaces.values():
            surface.mark_dirty()
        return surfaces


def _reaches(radii: Floats) -> Ints:
    """In whole pixels, with few distinct values, since each takes a pass of its own."""
    reaches = np.ceil(radii).astype(np.intp)
    return np.asarray(np.where(reaches <= 4, reaches, reaches + reaches % 2))


def _covered(distances: _Shares, radii: Floats) -> _Shares:
    """A soft edge makes a disc look larger, so its squared radius is first cut by a twelfth."""
    edges = np.where(radii > _SMALLEST, np.sqrt(np.abs(radii**2 - 1 / 12)) + 0.5, radii)
    shares: _Shares = edges.astype(np.float32) - distances
    return shares.clip(0, 1, out=shares)
