"""A centroid that is dragged about, and points whose colours keep up with it."""

from collections.abc import Callable

import numpy as np
from manim.utils.rate_functions import ease_in_out_sine

from kmeans_core.arrays import Floats, Ints
from kmeans_core.stories.voronoi import VoronoiStory
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.points import Points
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.voronoi.routes import round_trip

_HANDLE_RADIUS = 38

# Called on every frame with the sites' positions and the points' (n,) labels.
Follow = Callable[[Floats, Ints], None]


class Drag:
    """Takes the centroid of the story's cell, ringed by a `handle`, away from home and back."""

    def __init__(self, stage: Stage, story: VoronoiStory, centroid_pixels: Floats) -> None:
        self._stage, self._story = stage, story
        self._path = round_trip(stage, centroid_pixels, story.cell)
        self._home = self._path[0]
        self._farthest = int(np.hypot(*(self._path - self._home).T).round(3).argmax())
        self.handle = ring(self._home, _HANDLE_RADIUS)

    def largest_cluster(self) -> int:
        """About the most points that any cluster has on the way."""
        positions = map(self._stage.locate, self._path[::4])
        labels = map(self._story.labels_with_centroid_at, positions)
        return max(int(np.bincount(each).max()) for each in labels)

    def away(self, follow: Follow) -> Tween:
        return self._along(self._path[: self._farthest + 1], follow)

    def back(self, follow: Follow) -> Tween:
        return self._along(self._path[self._farthest :], follow)

    def _along(self, path: Floats, follow: Follow) -> Tween:
        story = self._story

        def update(progress: float) -> None:
            pixel, sites = outlines.leading(path, progress)[-1], story.sites.copy()
            # At home the run's own centroid is kept, so that rounding cannot relabel a point.
            if np.hypot(*(pixel - self._home)) > 1e-6:
                sites[story.cell] = self._stage.locate(pixel)
            self.handle.set_outline(outlines.circles(pixel, _HANDLE_RADIUS))
            follow(sites, story.labels_with_centroid_at(sites[story.cell]))

        return Tween(update).eased(ease_in_out_sine)


class FollowingPoints(Points):
    """Points that can be relabelled on every frame, since unchanged clusters are not redrawn."""

    _by_label: dict[int, list[Shape]]

    def jump(self, labels: Ints | None = None) -> None:
        super().jump(labels)
        self._by_label = {}

    def follow(self, labels: Ints) -> None:
        old, new = self.labels, labels[self._stage.rows]
        changed = np.union1d(old[old != new], new[old != new]).tolist()
        kept = {label: each for label, each in self._by_label.items() if label not in changed}
        self._by_label = {
            label: kept.get(label) or [shape for shape, _ in self._shapes(new, new == label)]
            for label in np.unique(new).tolist()
        }
        self.labels = new
        self.hold(*(shape for shapes in self._by_label.values() for shape in shapes))
