"""Outlines as (4m, 2) arrays of cubic curves, for a Shape. One outline may hold many pieces."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.algorithm.voronoi import box_corners
from kmeans_core.arrays import Floats
from kmeans_scenes.engine.geometry import Box

NOTHING: Floats = np.empty((0, 2))
_THIRDS = np.linspace(0, 1, 4)[:, None]
_QUARTER = np.array([[1, 0], [1, 0.5523], [0.5523, 1], [0, 1]])
_QUARTERS = np.array([_QUARTER @ np.linalg.matrix_power([[0, 1], [-1, 0]], i) for i in range(4)])


def joined(*outlines: Floats) -> Floats:
    return np.concatenate([NOTHING, *outlines])


def segments(starts: ArrayLike, ends: ArrayLike) -> Floats:
    """Straight lines. Either argument may be one point, shared by all."""
    first, last = np.reshape(starts, (-1, 1, 2)), np.reshape(ends, (-1, 1, 2))
    return np.asarray(first * (1 - _THIRDS) + last * _THIRDS, dtype=float).reshape(-1, 2)


def polyline(corners: ArrayLike) -> Floats:
    pixels = np.reshape(corners, (-1, 2))
    return segments(pixels[:-1], pixels[1:])


def polygon(corners: ArrayLike) -> Floats:
    pixels = np.reshape(corners, (-1, 2))
    return polyline(np.concatenate([pixels, pixels[:1]]))


def rectangle(box: Box, rounding: float = 0) -> Floats:
    if not rounding:
        return polygon(box_corners(box.bounds))
    centres = box_corners(box.inset(rounding).bounds)[[2, 3, 0, 1]]
    arcs = centres[:, None] + rounding * _QUARTERS
    sides = segments(arcs[:, 3], np.roll(arcs[:, 0], -1, axis=0)).reshape(4, 4, 2)
    return np.concatenate([arcs, sides], axis=1).reshape(-1, 2)


def circles(centres: ArrayLike, radii: ArrayLike) -> Floats:
    return markers(0, centres, radii)


def markers(cluster: int, centres: ArrayLike, radii: ArrayLike) -> Floats:
    """A cluster's marker at each centre, about as heavy as a circle of that radius."""
    stamp = _MARKERS[max(cluster, 0) % len(_MARKERS)]
    # As complex numbers, because numpy is slow along an axis of two.
    middles = np.array(centres, dtype=float, order="C").reshape(-1, 2).view(complex)
    pixels = middles + np.reshape(radii, (-1, 1)) * stamp.view(complex).ravel()
    return np.asarray(pixels.view(float).reshape(-1, 2))


def ring_corners(centre: ArrayLike, radii: ArrayLike, sides: int = 96) -> Floats:
    """A closed path round a circle, or an ellipse given two radii, for `dashed` or `leading`."""
    angles = np.linspace(-np.pi / 2, 1.5 * np.pi, sides + 1)
    return np.asarray(np.column_stack([np.cos(angles), np.sin(angles)]) * radii + centre)


def leading(corners: ArrayLike, share: float) -> Floats:
    """The corners of the first share of a path, by length."""
    pixels = np.reshape(corners, (-1, 2)).astype(float)
    lengths = _lengths(pixels)
    reach = share * lengths[-1]
    return np.vstack([pixels[lengths < reach], _along(pixels, np.array([reach]))])


def dashed(corners: ArrayLike, dash: float = 14, gap: float = 12) -> Floats:
    pixels = np.reshape(corners, (-1, 2)).astype(float)
    if len(pixels) < 2:
        return NOTHING
    starts = np.arange(0, _lengths(pixels)[-1], dash + gap)
    return segments(_along(pixels, starts), _along(pixels, starts + dash))


def arrow(start: ArrayLike, end: ArrayLike, head: float = 16) -> Floats:
    """A line with an open head, to be stroked."""
    tip = np.asarray(end, dtype=float)
    back = np.subtract(start, tip)
    length = float(np.hypot(*back))
    if length < 1e-6:
        return NOTHING
    back *= min(head, length) / length
    side = 0.6 * np.array([-back[1], back[0]])
    return joined(segments(start, tip), polyline([tip + back + side, tip, tip + back - side]))


def _lengths(pixels: Floats) -> Floats:
    return np.append(0, np.linalg.norm(np.diff(pixels, axis=0), axis=1).cumsum())


def _along(pixels: Floats, distances: Floats) -> Floats:
    return np.column_stack([np.interp(distances, _lengths(pixels), axis) for axis in pixels.T])


def _regular(sides: int, first_degrees: float, *radii: float) -> Floats:
    angles = np.radians(first_degrees) + np.linspace(0, 2 * np.pi, sides, endpoint=False)
    reach = np.resize(radii, sides)[:, None]
    return polygon(np.column_stack([np.cos(angles), np.sin(angles)]) * reach)


# With seven shapes and ten colours, no two of twenty clusters have the same of both.
_MARKERS = (
    _QUARTERS.reshape(-1, 2),
    _regular(4, 45, 1.25),
    _regular(3, -90, 1.36),
    _regular(4, 0, 1.24),
    _regular(3, 90, 1.36),
    _regular(8, 0, 1.5, 0.66),
    _regular(3, 0, 1.36),
)
