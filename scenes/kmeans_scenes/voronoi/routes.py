"""Paths in pixels for things that wander about a stage."""

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats
from kmeans_scenes.parts.bisection import axes_of, is_inside
from kmeans_scenes.parts.layout import Box
from kmeans_scenes.parts.stage import Stage


def weave(stage: Stage, first: Floats, second: Floats) -> Floats:
    """To and fro across the bisector of two centroids, from one end of it to the other."""
    room, middle = stage.box.inset(36), (first + second) / 2
    if stage.flat:
        turns = [0.7 * first[0] + 0.3 * middle[0], room.left, room.right]
        return np.column_stack([turns, np.full(len(turns), stage.line_y)])
    ends = voronoi.bisector(first, second, room.bounds)
    sway = 0.36 * stage.box.width * axes_of(first, second)[0]
    stations = np.linspace(ends[0], ends[1], 6)
    corners = room.clamp(stations + np.outer([-0.55, 1, -1, 1, -1, 0.55], sway))
    return _rounded(corners)


def round_trip(stage: Stage, pixels: Floats, j: int) -> Floats:
    """The widest loop from centroid j and back that keeps clear of the other centroids.

    It stays near the points and heads for them, so that some change colour.
    """
    home, others = pixels[j], np.delete(pixels, j, axis=0)
    # Loops that reach 1 from the origin in various directions, as complex numbers.
    turn = np.linspace(0, 2 * np.pi, 97)
    if stage.flat:
        loops = [np.sin(turn) + 0j, np.sin(turn / 2) + 0j, -np.sin(turn / 2) + 0j]
    else:
        loops = [np.exp(1j * angle) * (1 - np.exp(1j * turn)) / 2 for angle in turn[:-1:6]]
    crowd = np.median(stage.pixels, axis=0)
    # On a small stage a long trip would leave the data behind.
    scale = float(np.clip(stage.zoom * np.ptp(stage.data.bulk, axis=0).max() / 780, 0.4, 1))
    room = stage.box.inset(34)
    if not stage.flat:
        near = Box.around([home, *np.quantile(stage.pixels, [0.05, 0.95], axis=0)])
        room = Box.around(room.clamp(np.reshape(near.inset(-100 * scale).bounds, (2, 2))))
    reaches = scale * np.array([380, 300, 240, 190, 150, 110, 70, 40, 20])
    # A centroid that goes right round a neighbour is hard to follow.
    longest = max(reaches[5], 1.3 * np.hypot(*(others - home).T).min())
    for reach in reaches[reaches <= longest]:
        paths = (home + reach * np.column_stack([loop.real, loop.imag]) for loop in loops)
        free = [path for path in paths if _is_free(path, room, others, stage.flat)]
        if free:
            from_crowd = [np.hypot(*(path.mean(0) - crowd)) for path in free]
            return np.asarray(free[0 if stage.flat else np.argmin(from_crowd)])
    return np.array([home, home])


def _rounded(corners: Floats) -> Floats:
    """A smooth path with the same ends. It only cuts corners, so it never leaves the stage."""
    for _ in range(4):
        steps = np.diff(corners, axis=0)
        cuts = np.stack([corners[:-1] + steps / 4, corners[1:] - steps / 4], axis=1)
        corners = np.vstack([corners[0], *cuts, corners[-1]])
    return corners


def _is_free(path: Floats, room: Box, others: Floats, flat: bool) -> bool:
    """Whether it stays in the room, away from the others, and on a number line passes none."""
    gaps = np.linalg.norm(path[:, None] - others, axis=2)
    clear = (gaps.min(0) >= np.minimum(90, 0.6 * gaps[0])).all()
    passes = flat and np.ptp((path[:, :1] < others[:, 0]).sum(1)) > 0
    return bool(clear and not passes and is_inside(path, room))
