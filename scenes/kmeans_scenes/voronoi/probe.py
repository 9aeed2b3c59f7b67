"""A probe that walks about the stage and measures its distance to two or three centroids."""

from collections.abc import Callable, Sequence

import numpy as np
from manim.utils.rate_functions import ease_in_out_sine

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.bisection import axes_of
from kmeans_scenes.parts.layout import Layout
from kmeans_scenes.parts.motion import animation, between, phase
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.subtitle import distance_unit
from kmeans_scenes.voronoi.distance_columns import DistanceColumns

_TIE = 0.01  # Distances that differ by fewer pixels than this are equal.
# Rulers on a number line would hide each other, so each is raised by its own amount.
_RAISED = (9, -9, 0)


class Probe(Part):
    """`measure` gives a point's distances to the three `clusters`, which stand at `pixels`.

    The third counts only after `admit_third`. The `columns` show the distances in the panel, at
    a scale that suits all the pixels in `visits`. The probe starts at the first of those.
    """

    def __init__(
        self,
        stage: Stage,
        layout: Layout,
        clusters: Sequence[int],
        pixels: Floats,
        measure: Callable[[Floats], Floats],
        visits: Floats,
    ) -> None:
        self._stage, self._clusters, self._pixels, self._measure = stage, clusters, pixels, measure
        self._third, self._reach = 0.0, 0.0
        # The third centroid is measured only from the last two visits.
        longest = max(measure(stage.locate(pixel))[:2].max() for pixel in visits)
        longest = max(longest, *(measure(stage.locate(pixel)).max() for pixel in visits[-2:]))
        self.columns = DistanceColumns(
            layout.panel, clusters, float(longest), distance_unit(stage.data)
        )
        self._shows_columns = layout.shows_panel
        self._rulers = [Shape(stroke=theme().cluster(j), width=5) for j in clusters]
        self._dot = Shape(
            fill=theme().text, stroke=theme().text, width=4, halo=3, layer=Layer.CENTROIDS + 0.5
        )
        super().__init__(*self._rulers, self._dot)
        self.jump(visits[0])

    def jump(self, at: Floats) -> None:
        self.at = at
        distances = self._measure(self._stage.locate(at))
        counted = np.array([True, True, self._third > 0.7])
        nearest = counted & (distances < distances[counted].min() + _TIE / self._stage.zoom)
        self.columns.jump(distances, nearest, self._third)
        colour = theme().cluster(self._clusters[int(nearest.argmax())])
        self._dot.set_outline(outlines.circles(at, 14))
        self._dot.paint(fill=theme().text if nearest.sum() > 1 else colour)
        for i, reach in enumerate((self._reach, self._reach, self._third)):
            start, end = self._ruler(i)
            line = outlines.segments(start, between(start, end, reach))
            self._rulers[i].set_outline(line if reach else outlines.NOTHING)
            self._rulers[i].paint(opacity=1.0 if nearest[i] else 0.55)

    @animation(0.5)
    def extend_rulers(self) -> Update:
        def update(progress: float) -> None:
            self._reach = progress
            self.jump(self.at)

        return update

    @animation(0.9)
    def turn_rulers_into_columns(self) -> Update:
        """Copies of the two rulers fly to the panel and become its columns, if it shows."""
        flights = []
        for i, column in enumerate(self.columns.corners[:2] if self._shows_columns else []):
            start, end = self._ruler(i)
            side = 2.5 * axes_of(start, end)[1]
            thin = np.array([start - side, start + side, end + side, end - side])
            flights.append((Shape(fill=theme().cluster(self._clusters[i])), thin, column))
        members = self.members

        def update(progress: float) -> None:
            self.hold(*members, *(copy for copy, _, _ in flights if progress < 1))
            for copy, thin, column in flights:
                copy.set_outline(outlines.polygon(_turned(thin, column, phase(progress, 0, 0.9))))
                copy.paint(opacity=1 - phase(progress, 0.9, 1))
            set_visibility(self.columns.readings, phase(progress, 0.8, 1))

        return update

    @animation(0.8)
    def admit_third(self) -> Update:
        """Add the third ruler and its column."""

        def update(progress: float) -> None:
            self._third = progress
            self.jump(self.at)

        return update

    @animation(1.0, ease_in_out_sine)
    def walk(self, *stops: Floats, trail: Callable[[Floats], object] | None = None) -> Update:
        """Go through the stops. On every frame `trail` is given the path walked so far."""
        path = np.vstack([self.at, *stops])

        def update(progress: float) -> None:
            walked = outlines.leading(path, progress)
            self.jump(walked[-1])
            if trail:
                trail(walked)

        return update

    def _ruler(self, i: int) -> tuple[Floats, Floats]:
        start = self.at - (0, _RAISED[i]) if self._stage.flat else self.at
        return start, self._stage.reach(start, self._pixels[i])


def _turned(start: Floats, end: Floats, progress: float) -> Floats:
    """Between two rectangles, whose corners are paired so that it turns as little as it can."""
    pairings = [end[order] for order in ([0, 1, 2, 3], [1, 0, 3, 2], [2, 3, 0, 1], [3, 2, 1, 0])]
    return between(start, min(pairings, key=lambda each: ((each - start) ** 2).sum()), progress)
