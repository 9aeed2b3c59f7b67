"""Which cell, and which three centroids, make the clearest examples.

Sites are (k, 2) and scaled to the window, which reaches from (-ASPECT, -1) to (ASPECT, 1).
"""

from itertools import combinations

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats
from kmeans_core.stories.voronoi.neighbours import meeting_point

ASPECT = 1.6  # of the window, which is about that of a stage
_MOST_CANDIDATES = 8  # for the trio, since later clusters are hard to tell from these on screen


def fullest_cell(sites: Floats) -> int:
    """A large cell with many sides in view."""
    polygons = voronoi.cells(sites, (-ASPECT, -1, ASPECT, 1))

    def merit(j: int) -> float:
        corners = polygons[j]
        middles = (corners + np.roll(corners, 1, axis=0)) / 2
        sides = int((_margin(middles) > 1e-6).sum())
        return float(min(sides, 6) ** 3 * voronoi.area(corners))

    return max(range(len(sites)), key=merit)


def imagined_third(pair: Floats, dimensions: int) -> Floats:
    """A third site for a run that has only two."""
    if dimensions == 1:
        return np.asarray(pair[0] + 0.3 * (pair[1] - pair[0]))
    across, up = np.meshgrid(np.linspace(-1.4, 1.4, 15), np.linspace(-0.9, 0.9, 10))
    places = np.column_stack([across.ravel(), up.ravel()])
    return np.asarray(places[max(range(len(places)), key=lambda i: _clarity([*pair, places[i]]))])


def clearest_trio(sites: Floats) -> tuple[int, int, int]:
    """Two sites to start with, and then the one that joins them."""
    trios = combinations(range(min(len(sites), _MOST_CANDIDATES)), 3)
    trio = max(trios, key=lambda each: _clarity(sites[list(each)]))
    three = sites[list(trio)]
    # The first two are far apart, but not so that their midpoint is taken for the meeting point.
    sides, meeting = opposite_sides(three), meeting_point(three)
    if meeting is not None:
        sides = np.where(_to_midpoints(three, meeting) > 0.25, sides, -sides)
    last = trio[int(sides.argmax())]
    first, second = (j for j in trio if j != last)
    return first, second, last


def _clarity(corners: Floats | list[Floats]) -> tuple[bool, float]:
    """Best is a roomy triangle whose meeting point is well inside it, and inside the window."""
    three = np.asarray(corners)
    shortest, meeting = float(opposite_sides(three).min()), meeting_point(three)
    if meeting is None or _margin(meeting) < 0:
        return False, shortest
    to_middles = _to_midpoints(three, meeting)
    radius = np.hypot(*(three[0] - meeting))
    return True, float(min(shortest, 4 * to_middles.min(), 1.5 + 2 * (_margin(meeting) - radius)))


def opposite_sides(three: Floats) -> Floats:
    """(3,) the length of the side opposite each corner."""
    return np.asarray(np.hypot(*(three[[1, 2, 0]] - three[[2, 0, 1]]).T))


def _to_midpoints(three: Floats, point: Floats) -> Floats:
    """From a point to the middle of the side opposite each corner."""
    return np.asarray(np.hypot(*((three.sum(0) - three) / 2 - point).T))


def _margin(points: Floats) -> Floats:
    """How far inside the window."""
    return np.asarray((np.array([ASPECT, 1]) - np.abs(points)).min(-1))
