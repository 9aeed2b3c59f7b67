"""`voronoi`: why the borders are straight and the cells convex."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kmeans_core.algorithm.distances import costs, nearest
from kmeans_core.arrays import Floats, Ints
from kmeans_core.errors import NothingToShow
from kmeans_core.search.request import Request
from kmeans_core.stories.loop import teaching_run
from kmeans_core.stories.story import Story
from kmeans_core.stories.voronoi.examples import (
    ASPECT,
    clearest_trio,
    fullest_cell,
    imagined_third,
    opposite_sides,
)
from kmeans_core.stories.voronoi.neighbours import meeting_point, neighbours


@dataclass(frozen=True, eq=False, kw_only=True)
class VoronoiStory(Story):
    """Positions are in the clustered space, which has one or two dimensions."""

    window: Floats  # (2, d) opposite corners of a stage-shaped box round the data
    sites: Floats  # the run's centroids; a run with only two gets an imagined third
    trio: tuple[int, int, int]  # the sites met first; the last of them joins the other two
    meeting: Floats | None  # of the trio's bisectors, unless they are parallel
    cell: int  # the one that is cut out, and whose centroid is dragged
    neighbours: tuple[int, ...]  # whose half-planes make its sides, nearest first
    others: tuple[int, ...]  # whose half-planes then cut nothing

    @property
    def third_is_imagined(self) -> bool:
        """Whether the trio's third is not one of the run's centroids."""
        return len(self.sites) > self.run.k

    @property
    def outer_pair(self) -> list[int]:
        """The two of the trio that are farthest apart."""
        inner = int(opposite_sides(self.data.view.project(self.sites[list(self.trio)])).argmax())
        return [j for j in self.trio if j != self.trio[inner]]

    def trio_distances(self, point: Floats) -> Floats:
        return np.sqrt(costs(self.sites[list(self.trio)], point))

    def midpoint(self, first: int, second: int) -> float:
        """On one column, the border between two sites, in the file's units."""
        return float(self.data.to_units(self.sites[[first, second]].mean(0))[0])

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
    half = np.maximum(half, half[::-1] * (ASPECT, 1 / ASPECT))
    # Scale the window to reach from -1 to 1 upwards, so that no choice depends on the units.
    unit = half[1]
    scaled = (data.view.project(run.centroids) - centre) / unit
    cell = fullest_cell(scaled)
    sides = neighbours(scaled, cell)
    by_distance = np.argsort(costs(scaled, scaled[cell]), kind="stable").tolist()

    def unscaled(position: Floats) -> Floats:
        return np.asarray((centre + unit * position)[..., : data.dimensions])

    sites = run.centroids
    if run.k == 2:
        scaled = np.vstack([scaled, imagined_third(scaled, data.dimensions)])
        sites = np.vstack([sites, unscaled(scaled[2])])
    trio = (0, 1, 2) if run.k == 2 else clearest_trio(scaled)
    meeting = meeting_point(scaled[list(trio)])
    return VoronoiStory(
        data=data,
        runs=(run,),
        notes=notes,
        window=unscaled(np.array([[-ASPECT, -1], [ASPECT, 1]])),
        sites=sites,
        trio=trio,
        meeting=None if meeting is None else unscaled(meeting),
        cell=cell,
        neighbours=tuple(sides),
        others=tuple(j for j in by_distance if j != cell and j not in sides),
    )
