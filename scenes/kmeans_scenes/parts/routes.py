"""Paths in pixels for things that wander about a stage."""

import numpy as np

from kmeans_core import voronoi
from kmeans_core.arrays import Floats
from kmeans_scenes.parts.bisection import axes_of
from kmeans_scenes.parts.stage import Stage


def rounded(corners: Floats) -> Floats:
    """A smooth path with the same ends. Corners are only cut, so it stays in any convex room."""
    for _ in range(4):
        steps = np.diff(corners, axis=0)
        cuts = np.stack([corners[:-1] + steps / 4, corners[1:] - steps / 4], axis=1)
        corners = np.vstack([corners[0], *cuts, corners[-1]])
    return corners


def weave(stage: Stage, first: Floats, second: Floats) -> Floats:
    """To and fro across the bisector of two spots, from one end of it to the other."""
    room, middle = stage.box.inset(36), (first + second) / 2
    if stage.flat:
        turns = [0.7 * first[0] + 0.3 * middle[0], room.left, room.right, middle[0]]
        return np.column_stack([turns, np.full(len(turns), stage.line_y)])
    ends = voronoi.bisector(first, second, room.bounds)
    sway = 0.36 * stage.box.width * axes_of(first, second)[0]
    stations = np.linspace(ends[0], ends[1], 6)
    corners = room.clamp(stations + np.outer([-0.55, 1, -1, 1, -1, 0.55], sway))
    return rounded(corners)


def excursion(stage: Stage, spots: Floats, j: int) -> Floats:
    """A round trip for spot j: a loop as wide as it can be while it keeps clear of the others."""
    home, others, room = spots[j], np.delete(spots, j, axis=0), stage.box.inset(40)
    turn = np.linspace(0, 2 * np.pi, 49)
    loop = np.sin(turn) + 0j if stage.flat else (1 - np.exp(1j * turn)) / 2
    best, best_reach = np.array([home, home]), 0.0
    for direction in np.exp(1j * turn[:1] if stage.flat else 1j * turn[:-1:3]):
        for reach in (380, 300, 240, 190, 150, 110, 70, 40):
            steps = reach * direction * loop
            path = home + np.column_stack([steps.real, steps.imag])
            gaps = np.linalg.norm(path[:, None] - others, axis=2)
            clear = (gaps.min(0) >= np.minimum(90, 0.6 * gaps[0])).all()
            fits = np.allclose(room.clamp(path)[:, : 2 - stage.flat], path[:, : 2 - stage.flat])
            if clear and fits and reach > best_reach:
                best, best_reach = path, reach
    best[-1] = home
    return best
