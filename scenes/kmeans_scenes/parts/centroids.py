"""Numbered centroid badges, and the trails that they leave."""

from collections.abc import Iterable

import numpy as np
from manim import linear
from manim.utils.rate_functions import ease_out_cubic
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.motion import animation, between, phase, staggered
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text


class Badge(Part):
    """Cluster j's numbered disc."""

    def __init__(self, j: int, at: ArrayLike, layer: float = Layer.CENTROIDS) -> None:
        colour = theme().cluster(j)
        self.radius = 24 if j < 9 else 27
        self._rim = Shape(fill=theme().page, layer=layer)
        self._disc = Shape(fill=colour, stroke=theme().text, width=3, layer=layer)
        ink = theme().ink_on(colour)
        self.number = Text(
            str(j + 1), at, colour=ink, bold=True, align="centre", middle=True, layer=layer
        )
        super().__init__(self._rim, self._disc, self.number)
        self.place(at)

    def place(self, at: ArrayLike, scale: float = 1.0) -> None:
        self.at = np.asarray(at, dtype=float)
        self._rim.set_outline(outlines.circles(at, (self.radius + 5) * scale))
        self._disc.set_outline(outlines.circles(at, self.radius * scale))
        self.number.place(at, scale)


class Centroids(Part):
    """`positions` are (k, d) in the clustered space; `pixels` are where they are drawn.

    A centroid beyond the stage waits at its edge, with an arrow. On a number line each has a stem.
    """

    def __init__(self, stage: Stage, positions: Floats) -> None:
        super().__init__()
        self._stage = stage
        self.badges = [Badge(j, (0, 0)) for j in range(len(positions))]
        self._pointers = [
            Shape(stroke=theme().cluster(j), layer=Layer.MARKS) for j in range(len(positions))
        ]
        self.markers = [Part(*pair) for pair in zip(self._pointers, self.badges, strict=True)]
        self._trail = Shape(stroke=theme().text, width=3, layer=Layer.MARKS)
        self._stops = Shape(fill=theme().page, stroke=theme().text, width=2.5, layer=Layer.MARKS)
        self.trails = Part(self._trail, self._stops)
        self._paths: list[list[Floats]] = [[] for _ in positions]
        self.add(self.trails, *self.markers)
        self.jump(positions)

    def jump(self, positions: Floats) -> None:
        """Move at once."""
        self.positions, self.pixels = positions, self._stage.place(positions)
        self._shown = self._stage.box.inset(30).clamp(self.pixels)
        for j, (badge, pointer) in enumerate(zip(self.badges, self._pointers, strict=True)):
            pixel, away = self._shown[j], self.pixels[j] - self._shown[j]
            outline = outlines.NOTHING
            if (distance := np.hypot(*away)) > 30:
                pixel = pixel - away / distance * min(44, distance - 30)
                outline = outlines.arrow(pixel, pixel + away / distance * 64)
            elif self._stage.flat:
                foot = self._stage.line_y + self._stage.depth_of_pile + 18
                outline = outlines.segments(pixel, (pixel[0], foot))
            badge.place(pixel)
            pointer.set_outline(outline)

    def hide(self, clusters: Iterable[int] | None = None) -> None:
        """Hide some or all until they `drop`."""
        for j in range(len(self.badges)) if clusters is None else clusters:
            set_visibility(self.markers[j], 0)

    def drop(self, clusters: Iterable[int] | None = None) -> Tween:
        """Fall into place, one after another."""
        chosen = list(range(len(self.badges)) if clusters is None else clusters)
        self.hide(chosen)
        return staggered(*map(self._fall, chosen), lag=min(0.22, 1.2 / len(chosen)))

    @animation(1.2)
    def glide(self, positions: Floats, trail: bool = True) -> Update:
        start = self.positions
        if trail:
            self.mark_stop()

        def update(progress: float) -> None:
            self.jump(between(start, positions, progress))
            if trail:
                self.draw_trails()

        return update

    @animation(0.7, linear)
    def pulse(self, clusters: Iterable[int] | None = None) -> Update:
        badges = self.badges if clusters is None else [self.badges[j] for j in clusters]

        def update(progress: float) -> None:
            swell = phase(progress, 0, 0.5) - phase(progress, 0.5, 1)
            for badge in badges:
                badge.place(badge.at, 1 + 0.3 * swell)

        return update

    def mark_stop(self) -> None:
        """Make the present positions corners of the trails. Tiny steps leave no mark."""
        for path, pixel in zip(self._paths, self._shown, strict=True):
            if not path or np.hypot(*(pixel - path[-1])) > 14:
                path.append(pixel)

    def draw_trails(self) -> None:
        pairs = zip(self._paths, self._shown, strict=True)
        lines = [outlines.polyline([*path, pixel]) for path, pixel in pairs]
        self._trail.set_outline(outlines.joined(*lines))
        stops = np.array([stop for path in self._paths for stop in path])
        self._stops.set_outline(outlines.circles(stops, 5))

    @animation(0.55, linear)
    def _fall(self, j: int) -> Update:
        badge, landing = self.badges[j], self.badges[j].at
        height = min(70, landing[1] - self._stage.box.top - 30)

        def update(progress: float) -> None:
            left = 1 - ease_out_cubic(progress)
            badge.place(landing - (0, height * left), 1 + 0.6 * left)
            set_visibility(self.markers[j], phase(progress, 0, 0.5))

        return update
