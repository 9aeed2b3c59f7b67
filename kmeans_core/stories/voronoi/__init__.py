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
    is_in_window,
    opposite_sides,
)
from kmeans_core.stories.voronoi.neighbours import meeting_point, neighbours
from kmeans_core.stories.voronoi.window import box_around, sites_in_sight


@dataclass(frozen=True, eq=False, kw_only=True)
class VoronoiStory(Story):
    """Positions are in the clustered space, which has one or two dimensions."""

    landmarks: Floats  # (m, d) what a stage of any shape must show
    sites: Floats  # the run's centroids, and an imagined third if only two are in sight
    trio: tuple[int, int, int]  # the sites met first; the last of them joins the other two
    meeting: Floats | None  # of the trio's bisectors, unless they are parallel
    meets_in_window: bool  # so that the meeting point is one of the landmarks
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
    centroids = data.view.project(run.centroids)
    in_sight = sites_in_sight(data.bulk, centroids)
    low, high = box_around(data.bulk, centroids[in_sight])
    centre, half = (low + high) / 2, (high - low) / 2
    # Scale the window to reach from -1 to 1 upwards, so that no choice depends on the units.
    unit = max(half[1], half[0] / ASPECT)
    scaled = (centroids - centre) / unit
    cell = fullest_cell(scaled, in_sight, half / unit)
    sides = neighbours(scaled, cell)
    by_distance = np.argsort(costs(scaled, scaled[cell]), kind="stable").tolist()

    def unscaled(position: Floats) -> Floats:
        return np.asarray((centre + unit * position)[..., : data.dimensions])

    sites = run.centroids
    if len(in_sight) == 2:
        third = imagined_third(scaled[in_sight], data.dimensions, half / unit)
        scaled, sites = np.vstack([scaled, third]), np.vstack([sites, unscaled(third)])
        trio = (int(in_sight[0]), int(in_sight[1]), run.k)
    else:
        trio = clearest_trio(scaled, in_sight)
    meeting = meeting_point(scaled[list(trio)])
    shown = [scaled[[*trio, cell]]]
    meets_in_window = False
    if meeting is not None and is_in_window(meeting):
        meets_in_window = True
        shown.append(meeting)
    return VoronoiStory(
        data=data,
        runs=(run,),
        notes=notes,
        landmarks=unscaled(np.vstack(shown)),
        sites=sites,
        trio=trio,
        meeting=None if meeting is None else unscaled(meeting),
        meets_in_window=meets_in_window,
        cell=cell,
        neighbours=tuple(sides),
        others=tuple(j for j in by_distance if j != cell and j not in sides),
    )
