"""Numbered centroid badges, and the trails that they leave."""

from collections.abc import Iterable

import numpy as np
from manim import linear
from manim.utils.rate_functions import ease_out_cubic
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.crowding import ARROW, MARK, RIM, Arrangement, Arranger, pinned
from kmeans_scenes.parts.motion import animation, between, phase, staggered
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text

_FEW_POINTS = 20
_ARM = np.array([(-3, -3), (-3, -MARK), (3, -MARK)])
_CROSS = outlines.polygon([_ARM @ np.linalg.matrix_power([[0, 1], [-1, 0]], i) for i in range(4)])


class Badge(Part):
    """Cluster j's numbered disc. Its `radius` is 0 while it has no room."""

    def __init__(self, j: int, at: ArrayLike, layer: float = Layer.CENTROIDS) -> None:
        colour = theme().cluster(j)
        self._full_radius = 24 if j < 9 else 27
        self._rim = Shape(fill=theme().page, layer=layer)
        self._disc = Shape(fill=colour, stroke=theme().text, width=3, layer=layer)
        ink = theme().ink_on(colour)
        self.number = Text(
            str(j + 1), at, colour=ink, bold=True, align="centre", middle=True, layer=layer
        )
        super().__init__(self._rim, self._disc, self.number)
        self.place(at)

    def place(self, at: ArrayLike, scale: float = 1.0, size: float = 1.0) -> None:
        """`scale` is a passing swell, which `radius` leaves out; `size` lasts."""
        self.at, self.radius = np.asarray(at, dtype=float), self._full_radius * size
        self._rim.set_outline(outlines.circles(at, (self.radius + RIM * size) * scale))
        self._disc.set_outline(outlines.circles(at, self.radius * scale))
        self.number.place(at, scale * size)
        if not size:
            for shape in (self._rim, self._disc, self.number):
                shape.set_outline(outlines.NOTHING)


class Marker(Part):
    """All that shows one centroid: its badge, and a cross and a leader if that stands aside."""

    def __init__(self, stage: Stage, j: int) -> None:
        self._stage, self.badge = stage, Badge(j, (0, 0))
        self._pointer = Shape(stroke=theme().cluster(j), layer=Layer.MARKS)
        self._leader = Shape(stroke=theme().text, width=2, layer=Layer.MARKS)
        # Among a few points the cross is slight, so that a point under it still shows.
        halo, self._arms = (0, 0.7 * _CROSS) if len(stage.rows) <= _FEW_POINTS else (3, _CROSS)
        self._cross = Shape(fill=theme().text, halo=halo, layer=Layer.CENTROIDS - 0.1)
        self._swell, self._lift = 1.0, 0.0
        super().__init__(self._pointer, self._leader, self._cross, self.badge)

    def place(
        self, pixel: Floats, home: Floats, farness: float, offset: Floats, size: float
    ) -> None:
        """`home` and `farness` are as `crowding.pinned` gives them for the true `pixel`."""
        self._pixel, self._farness, self._size = pixel, farness, size
        self.landing = self._stage.box.inset(30).clamp(home + offset)
        self._aside = min(1.0, float(np.hypot(*(self.landing - home))) / 20)
        # A cross at the edge would claim that a far centroid is there.
        self._marked = max(self._aside, 1 - size) * (1 - farness)
        self.spot = between(home, self._stage.box.clamp(pixel), self._marked)
        self._draw()

    def swell(self, scale: float, lift: float = 0) -> None:
        """Enlarge it for a moment, with the badge `lift` pixels above its place."""
        self._swell, self._lift = scale, lift
        self._draw()

    def _draw(self) -> None:
        stage, spot, at = self._stage, self.spot, self.landing - (0, self._lift)
        self.badge.place(at, self._swell, self._size)
        pointer = leader = cross = outlines.NOTHING
        if self._farness:
            way = self._pixel - self.landing
            tip = self.landing + way / np.hypot(*way) * between(20, ARROW, self._farness)
            pointer = outlines.arrow(self.landing, stage.reach(self.landing, tip))
        elif stage.flat:
            pointer = outlines.segments(spot, (spot[0], stage.line_y + stage.depth_of_pile + 18))
        if self._marked:
            cross = spot + self._arms * self._marked * self._swell
            if self._aside:
                leader = outlines.segments(between(spot, at, self._farness), at)
        for shape, outline in zip(
            (self._pointer, self._leader, self._cross), (pointer, leader, cross), strict=True
        ):
            if len(outline) or len(shape.points):
                shape.set_outline(outline)


class Centroids(Part):
    """`positions` are (k, d) in the clustered space, and `pixels` their true places on the stage.

    A centroid whose badge would hide its cluster or another centroid is a small cross, with the
    badge led aside to `badges[j].at`, or left out if there is no room. A centroid beyond the stage
    waits at its edge, with an arrow. On a number line each has a stem.

    Badges' places are chosen only for the ends of a motion, so they never jump. `glide` does that
    by itself. A motion made of `jump`s names its end with `head_for`.
    """

    def __init__(self, stage: Stage, positions: Floats) -> None:
        super().__init__()
        self._stage = stage
        self.markers = [Marker(stage, j) for j in range(len(positions))]
        self.badges = [marker.badge for marker in self.markers]
        self._arranger = Arranger(stage, np.array([badge.radius for badge in self.badges]))
        # Among a few points each one counts, and a stop on top would make it look hollow.
        layer = Layer.POINTS - 0.5 if len(stage.rows) <= _FEW_POINTS else Layer.MARKS
        self._trail = Shape(stroke=theme().text, width=3, layer=layer)
        self._stops = Shape(fill=theme().page, stroke=theme().text, width=2.5, layer=layer)
        self.trails = Part(self._trail, self._stops)
        self._paths: list[list[Floats]] = [[] for _ in positions]
        self._course: tuple[Floats, Floats, Arrangement, Arrangement] | None = None
        self.add(self.trails, *self.markers)
        self.cut_to(positions)

    def cut_to(self, positions: Floats) -> None:
        """Move at once and place the badges afresh, as when the centroids are out of sight."""
        self.pose(positions, self._arranger.arrange(positions))

    def keep_clear_of(self, boxes: Iterable[Box]) -> None:
        """Words that badges must not cover, from the next `cut_to` or motion on."""
        self._arranger.words = [*self._stage.notes, *boxes]

    def head_for(self, positions: Floats) -> None:
        """Name the end of the coming `jump`s, so that the badges reach good places with them."""
        end = self._arranger.arrange(positions, self.arrangement, self.positions)
        self._course = (self.positions, positions, self.arrangement, end)

    def jump(self, positions: Floats) -> None:
        """One frame of a motion. Badges keep their sides, or make for those of `head_for`."""
        if self._course:
            start, end, first, last = self._course
            gone, left = (np.linalg.norm(positions - each) for each in (start, end))
            self.arrangement = first.towards(last, float(gone / ((gone + left) or 1)))
        self._place(positions)

    def arrangements(
        self, stops: Iterable[tuple[Floats, Floats]], trail: bool
    ) -> list[Arrangement]:
        """The present one, then one for each stop: positions, and those that they came from."""
        found = [self.arrangement]
        paths = [[*path, spot] for path, spot in zip(self._paths, self._shown, strict=True)]
        for positions, origin in stops:
            for path, *steps in zip(
                paths, *map(self._stage.place, (origin, positions)), strict=True
            ):
                path += steps
            trails = [self._stage.box.clamp(path) for path in paths] if trail else []
            found.append(self._arranger.arrange(positions, found[-1], origin, trails))
        return found

    def pose(self, positions: Floats, arrangement: Arrangement) -> None:
        """Move at once, with the badges as given."""
        self.arrangement, self._course = arrangement, None
        self._place(positions)

    def hide(self, clusters: Iterable[int] | None = None) -> None:
        """Hide some or all until they `drop`. One hidden under another needs no room there."""
        chosen = list(range(len(self.badges)) if clusters is None else clusters)
        for j in chosen:
            set_visibility(self.markers[j], 0)
        if spare := {j for j in chosen if (self.positions[:j] == self.positions[j]).all(1).any()}:
            self._arranger.spare |= spare
            self.cut_to(self.positions)

    def drop(self, clusters: Iterable[int] | None = None) -> Tween:
        """Fall into place, one after another."""
        chosen = list(range(len(self.badges)) if clusters is None else clusters)
        for j in chosen:
            set_visibility(self.markers[j], 0)
        return staggered(*map(self._fall, chosen), lag=min(0.22, 1.2 / len(chosen)))

    @animation(1.2)
    def glide(self, positions: Floats, trail: bool = True) -> Update:
        start = self.positions
        first, last = self.arrangements([(positions, start)], trail)
        if trail:
            self.mark_stop()

        def update(progress: float) -> None:
            self.pose(between(start, positions, progress), first.towards(last, progress))
            if trail:
                self.draw_trails()

        return update

    @animation(0.7, linear)
    def pulse(self, clusters: Iterable[int] | None = None) -> Update:
        markers = self.markers if clusters is None else [self.markers[j] for j in clusters]

        def update(progress: float) -> None:
            swell = phase(progress, 0, 0.5) - phase(progress, 0.5, 1)
            for marker in markers:
                marker.swell(1 + 0.3 * swell)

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

    def _place(self, positions: Floats) -> None:
        box, offsets, sizes = self._stage.box, self.arrangement.offsets, self.arrangement.sizes
        self.positions, self.pixels = positions, self._stage.place(positions)
        homes, farness = pinned(box, self.pixels)
        for j, marker in enumerate(self.markers):
            marker.place(self.pixels[j], homes[j], farness[j], offsets[j], sizes[j])
        self._shown = [marker.spot for marker in self.markers]

    @animation(0.55, linear)
    def _fall(self, j: int) -> Update:
        marker = self.markers[j]
        height = min(70, marker.landing[1] - self._stage.box.top - 30)

        def update(progress: float) -> None:
            left = 1 - ease_out_cubic(progress)
            marker.swell(1 + 0.6 * left, height * left)
            set_visibility(marker, phase(progress, 0, 0.5))

        return update
