"""Which cell, and which three centroids, make the clearest examples.

Sites are (k, 2) and scaled to the widest window, which reaches from (-ASPECT, -1) to (ASPECT, 1).
The bulk of the data reaches from -`half` to `half`, inside it.
"""

from itertools import combinations

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats, Ints
from kmeans_core.stories.voronoi.neighbours import meeting_point, neighbours

ASPECT = 1.6  # of the widest window, which is about that of a wide frame's stage
_NARROWEST, _WIDEST = 0.55, 2.0  # aspects of the stages in other frames
_MOST_CANDIDATES = 8  # for the trio, since later clusters are hard to tell from these on screen


def fullest_cell(sites: Floats, in_sight: Ints, half: Floats) -> int:
    """A large cell with many sides in view, and few that are not."""
    reach = _always_shown(half)
    polygons = voronoi.cells(sites, (-reach[0], -reach[1], reach[0], reach[1]))

    def merit(j: int) -> float:
        corners = polygons[j]
        middles = (corners + np.roll(corners, 1, axis=0)) / 2
        sides = int((reach - np.abs(middles) > 1e-6).all(1).sum())
        unseen = max(0, len(neighbours(sites, j)) - sides)
        return float(min(sides, 6) ** 3 * voronoi.area(corners) / (1 + unseen) ** 2)

    return max(map(int, in_sight), key=merit)


def imagined_third(pair: Floats, dimensions: int, half: Floats) -> Floats:
    """A third site for a run that has only two in sight."""
    if dimensions == 1:
        return np.asarray(pair[0] + 0.3 * (pair[1] - pair[0]))
    across, up = np.meshgrid(np.linspace(-1, 1, 15), np.linspace(-1, 1, 10))
    places = 0.9 * np.maximum(half, 0.9) * np.column_stack([across.ravel(), up.ravel()])
    return np.asarray(places[max(range(len(places)), key=lambda i: _clarity([*pair, places[i]]))])


def clearest_trio(sites: Floats, in_sight: Ints) -> tuple[int, int, int]:
    """Two sites to start with, and then the one that joins them."""
    trios = combinations(map(int, in_sight[:_MOST_CANDIDATES]), 3)
    trio = max(trios, key=lambda each: _clarity(sites[list(each)]))
    three = sites[list(trio)]
    # The first two are far apart, but not so that their midpoint is taken for the meeting point.
    sides, meeting = opposite_sides(three), meeting_point(three)
    if meeting is not None:
        sides = np.where(_to_midpoints(three, meeting) > 0.25, sides, -sides)
    last = trio[int(sides.argmax())]
    first, second = (j for j in trio if j != last)
    return first, second, last


def is_in_window(point: Floats) -> bool:
    return bool(_margin(point) >= 0)


def _always_shown(half: Floats) -> Floats:
    """How far from its centre a stage of any shape reaches."""
    return np.asarray(np.maximum(half, half[::-1] * (_NARROWEST, 1 / _WIDEST)))


def _clarity(corners: Floats | list[Floats]) -> tuple[bool, float]:
    """Best is a roomy triangle whose meeting point is well inside it, and inside the window."""
    three = np.asarray(corners)
    shortest, meeting = float(opposite_sides(three).min()), meeting_point(three)
    if meeting is None or not is_in_window(meeting):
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
