"""Voronoi cells in the plane, as convex polygons clipped to a box."""

import numpy as np

from kmeans_core.arrays import Floats

Bounds = tuple[float, float, float, float]  # left, bottom, right, top
_Corners = list[tuple[float, float]]
_SIDES = 72
_ANGLES = 2 * np.pi * (np.arange(_SIDES) + 0.5) / _SIDES
# The corners of a polygon whose sides touch the unit circle.
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]) / np.cos(np.pi / _SIDES)


def cells(centroids: Floats, bounds: Bounds) -> list[Floats]:
    """For each of (k, 2) centroids, the (m, 2) corners of its cell, anticlockwise.

    The cells tile the box. Of two centroids on one spot, the first gets the cell.
    """
    sites = centroids.tolist()
    box = box_corners(bounds).tolist()
    result = []
    for j, site in enumerate(sites):
        corners: _Corners = [] if site in sites[:j] else box
        for other in sites:
            if other != site:
                corners = _clip(corners, site, other)
        result.append(np.array(corners, dtype=float).reshape(-1, 2))
    return result


def nearer_part(polygon: Floats, site: Floats, other: Floats) -> Floats:
    """The part of a convex (m, 2) polygon that is at least as near to `site` as to `other`."""
    return np.array(_clip(polygon.tolist(), site.tolist(), other.tolist())).reshape(-1, 2)


def within(polygon: Floats, centre: Floats, radius: float) -> Floats:
    """The part of a convex, anticlockwise (m, 2) polygon inside a circle of many short sides."""
    if radius <= 0 or len(polygon) < 3 or not area(polygon):
        return np.empty((0, 2))
    # The circle is cut by the polygon's few sides, which is quicker than the other way round.
    circle: Floats = centre + radius * _CIRCLE
    steps = np.roll(polygon, -1, axis=0) - polygon
    lengths = np.hypot(*steps.T)
    real = lengths > 1e-9
    inwards = steps[real, ::-1] * (-1, 1) / lengths[real, None]
    for start, inward in zip(polygon[real], inwards, strict=True):
        circle = nearer_part(circle, start + inward, start - inward)
    return circle


def inside_box(polygon: Floats, bounds: Bounds) -> Floats:
    """The part of a convex (m, 2) polygon inside the box."""
    left, bottom, right, top = bounds
    centre = np.array([left + right, bottom + top]) / 2
    for step in ((right - left, 0), (left - right, 0), (0, top - bottom), (0, bottom - top)):
        polygon = nearer_part(polygon, centre, centre + step)
    return polygon


def bisector(site: Floats, other: Floats, bounds: Bounds) -> Floats:
    """(2, 2) the ends of the line of ties inside the box, or (0, 2) if it misses the box."""
    middle = site + (other - site) / 2
    along = np.array([site[1] - other[1], other[0] - site[0]])
    first, last = -np.inf, np.inf
    for axis in (0, 1):
        limits = np.array([bounds[axis], bounds[axis + 2]]) - middle[axis]
        if along[axis]:
            low, high = np.sort(limits / along[axis])
            first, last = max(first, low), min(last, high)
        elif limits[0] > 0 or limits[1] < 0:
            return np.empty((0, 2))
    if not -np.inf < first < last:
        return np.empty((0, 2))
    return np.asarray(middle + np.outer([first, last], along))


def box_corners(bounds: Bounds) -> Floats:
    left, bottom, right, top = bounds
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top]], dtype=float)


def area(polygon: Floats) -> float:
    x, y = (polygon - polygon[:1]).T
    return float(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2)


def _clip(corners: _Corners, site: list[float], other: list[float]) -> _Corners:
    # Plain floats: these polygons are too small for numpy to pay. Measuring from the site keeps
    # precision at large offsets.
    dx, dy = other[0] - site[0], other[1] - site[1]
    half = (dx * dx + dy * dy) / 2
    site_x, site_y = site
    beyond = [(x - site_x) * dx + (y - site_y) * dy - half for x, y in corners]
    if not beyond or max(beyond) <= 0:
        return corners
    kept = []
    for i, here in enumerate(beyond):
        following = i + 1 - len(corners)
        there = beyond[following]
        if here <= 0:
            kept.append(corners[i])
        if here < 0 < there or there < 0 < here:
            share = here / (here - there)
            (x, y), (next_x, next_y) = corners[i], corners[following]
            kept.append((x + (next_x - x) * share, y + (next_y - y) * share))
    return kept
