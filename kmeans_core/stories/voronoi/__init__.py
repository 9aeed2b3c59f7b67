"""`voronoi`: why the borders are straight and the cells convex."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.algorithm.distances import costs, nearest
from kmeans_core.arrays import Floats, Ints
from kmeans_core.errors import NothingToShow
from kmeans_core.numbers import number
from kmeans_core.search.request import Request
from kmeans_core.stories.loop import teaching_run
from kmeans_core.stories.story import Story
from kmeans_core.stories.voronoi.neighbours import meeting_point, neighbours

_ASPECT = 1.6  # of a stage
_COLOURS = 8  # Later clusters have colours that are close to these, or the same.


@dataclass(frozen=True, eq=False, kw_only=True)
class VoronoiStory(Story):
    """Positions are in the clustered space, which has one or two dimensions."""

    window: Floats  # (2, d) opposite corners of a stage-shaped box round the data
    sites: Floats  # the run's centroids; a run with only two gets a supposed third
    trio: tuple[int, int, int]  # the sites met first; the last of them joins the other two
    meeting: Floats | None  # of the trio's bisectors, unless they are parallel
    cell: int  # the one that is cut out, and whose centroid is dragged
    neighbours: tuple[int, ...]  # whose half-planes make its sides, nearest first
    others: tuple[int, ...]  # whose half-planes then cut nothing

    @property
    def supposed(self) -> bool:
        """Whether the trio's third is not one of the run's centroids."""
        return len(self.sites) > self.run.k

    @property
    def outer_pair(self) -> list[int]:
        """The two of the trio that are farthest apart."""
        inner = int(_opposite_sides(self.data.view.project(self.sites[list(self.trio)])).argmax())
        return [j for j in self.trio if j != self.trio[inner]]

    def trio_distances(self, point: Floats) -> Floats:
        return np.sqrt(costs(self.sites[list(self.trio)], point))

    def midpoint_written(self, first: int, second: int) -> str:
        """On one column: in the file's units, with digits enough for values at a large offset."""
        value = float(self.data.to_units(self.sites[[first, second]].mean(0))[0])
        span = float(np.ptp(self.data.to_units(self.sites)))
        return number(value, 3 + round(np.log10(max(abs(value) / span, 1))))

    def labels_with_centroid_at(self, position: Floats) -> Ints:
        """(n,) each point's cell while the centroid of `cell` is dragged. A tie changes nothing."""
        rivals, to_rival = self._rivals
        to_dragged = costs(self.data.points, position)
        stays = (to_dragged == to_rival) & (self.run.labels == self.cell)
        return np.where((to_dragged < to_rival) | stays, self.cell, rivals)

    @cached_property
    def _rivals(self) -> tuple[Ints, Floats]:
        """Each point's nearest among the centroids that stay, and its squared distance."""
        points, centroids, labels = self.data.points, self.run.centroids, self.run.labels
        staying = np.delete(np.arange(self.run.k), self.cell)
        own = labels == self.cell
        labels[own] = staying[nearest(points[own], centroids[staying])]
        return labels, costs(points, centroids, labels)


def tell(request: Request) -> VoronoiStory:
    if request.k < 2:
        raise NothingToShow("One cluster has no borders. Ask for two or more, for example `k` 3.")
    request = request.flattened()
    data = request.data
    run, notes = teaching_run(request)
    low, high = data.corners
    centre, half = (low + high) / 2, (high - low) / 2
    half = np.maximum(half, half[::-1] * (_ASPECT, 1 / _ASPECT))
    # From here on the window is centred on 0 and reaches 1 above it, whatever the units.
    unit = half[1]
    spots = (data.view.project(run.centroids) - centre) / unit
    cell = _fullest_cell(spots)
    sides = neighbours(spots, cell)
    by_distance = np.argsort(costs(spots, spots[cell]), kind="stable").tolist()

    def in_space(spot: Floats) -> Floats:
        return np.asarray((centre + unit * spot)[..., : data.dimensions])

    sites = run.centroids
    if run.k == 2:
        spots = np.vstack([spots, _supposed_third(spots, data.dimensions)])
        sites = np.vstack([sites, in_space(spots[2])])
    trio = (0, 1, 2) if run.k == 2 else _clearest_trio(spots)
    meeting = meeting_point(spots[list(trio)])
    return VoronoiStory(
        data=data,
        runs=(run,),
        notes=notes,
        window=in_space(np.array([[-_ASPECT, -1], [_ASPECT, 1]])),
        sites=sites,
        trio=trio,
        meeting=None if meeting is None else in_space(meeting),
        cell=cell,
        neighbours=tuple(sides),
        others=tuple(j for j in by_distance if j != cell and j not in sides),
    )


def _fullest_cell(spots: Floats) -> int:
    """A large cell with many sides in view."""
    polygons = voronoi.cells(spots, (-_ASPECT, -1, _ASPECT, 1))

    def merit(j: int) -> float:
        corners = polygons[j]
        middles = (corners + np.roll(corners, 1, axis=0)) / 2
        sides = int((_margin(middles) > 1e-6).sum())
        return float(min(sides, 6) ** 3 * voronoi.area(corners))

    return max(range(len(spots)), key=merit)


def _supposed_third(pair: Floats, dimensions: int) -> Floats:
    if dimensions == 1:
        return np.asarray(pair[0] + 0.3 * (pair[1] - pair[0]))
    across, up = np.meshgrid(np.linspace(-1.4, 1.4, 15), np.linspace(-0.9, 0.9, 10))
    places = np.column_stack([across.ravel(), up.ravel()])
    return np.asarray(places[max(range(len(places)), key=lambda i: _clarity([*pair, places[i]]))])


def _clearest_trio(spots: Floats) -> tuple[int, int, int]:
    trios = combinations(range(min(len(spots), _COLOURS)), 3)
    trio = max(trios, key=lambda each: _clarity(spots[list(each)]))
    three = spots[list(trio)]
    # The first two are far apart, but not so that their midpoint is taken for the meeting point.
    sides, meeting = _opposite_sides(three), meeting_point(three)
    if meeting is not None:
        sides = np.where(_to_midpoints(three, meeting) > 0.25, sides, -sides)
    last = trio[int(sides.argmax())]
    first, second = (j for j in trio if j != last)
    return first, second, last


def _clarity(corners: Floats | list[Floats]) -> tuple[bool, float]:
    """Best is a roomy triangle whose meeting point is well inside it, and inside the window."""
    three = np.asarray(corners)
    shortest, meeting = float(_opposite_sides(three).min()), meeting_point(three)
    if meeting is None or _margin(meeting) < 0:
        return False, shortest
    to_middles = _to_midpoints(three, meeting)
    radius = np.hypot(*(three[0] - meeting))
    return True, float(min(shortest, 4 * to_middles.min(), 1.5 + 2 * (_margin(meeting) - radius)))


def _opposite_sides(three: Floats) -> Floats:
    return np.asarray(np.hypot(*(three[[1, 2, 0]] - three[[2, 0, 1]]).T))


def _to_midpoints(three: Floats, spot: Floats) -> Floats:
    """From a spot to the middle of the side opposite each corner."""
    return np.asarray(np.hypot(*((three.sum(0) - three) / 2 - spot).T))


def _margin(spots: Floats) -> Floats:
    """How far inside the window."""
    return np.asarray((np.array([_ASPECT, 1]) - np.abs(spots)).min(-1))
