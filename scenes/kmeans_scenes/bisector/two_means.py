"""The picture beside the bisector's algebra: two means, a point x, and what is measured on them."""

from itertools import product

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats
from kmeans_core.stories.bisector import BisectorStory
from kmeans_scenes.bisector.graph_paper import GAP, GraphPaper
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.bisection import Bisection, axes_of
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.formula import Formula
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.parts.paint import wash


class Tag(Formula):
    """A label that can be moved. It keeps `gap` pixels from a place, in the direction `away`."""

    def __init__(self, source: str, colour: str | None = None, size: float = 46) -> None:
        super().__init__(source, (0, 0), size=size, colour=colour, halo=2)
        self.ink = self.terms[""]
        self._half = np.array([self.box.width, self.box.height]) / 2
        self._centred = self.ink.outline - self.box.centre

    def reach(self, direction: Floats) -> float:
        return float(self._half @ np.abs(direction))

    def beside(self, pixel: Floats, away: Floats, gap: float) -> "Tag":
        self.ink.set_outline(self._centred + pixel + away * (gap + self.reach(away)))
        return self


class TwoMeans:
    """`towards` and `along` are unit vectors: to the second mean, and up the bisector."""

    def __init__(self, story: BisectorStory, outer: Box) -> None:
        self.paper = GraphPaper(story, outer)
        self.box, self.middle = self.paper.box, self.paper.box.centre
        self.pixels = self.middle + np.outer([-GAP / 2, GAP / 2], story.direction * (1, -1))
        self.towards, self.along = axes_of(*self.pixels)
        self.origin = self.middle + GAP * story.origin * (1, -1)
        self.bisection = Bisection(self.pixels[0], self.pixels[1], self.box)
        self.badges = [Badge(j, pixel) for j, pixel in enumerate(self.pixels)]
        self.names = [
            Tag(f"bold(mu)_{j + 1}", theme().cluster(j)).beside(pixel, side * self.towards, 38)
            for j, (pixel, side) in enumerate(zip(self.pixels, (-1, 1), strict=True))
        ]
        self.halves = [
            Shape(outlines.polygon(corners), fill=wash(j), layer=Layer.CELLS)
            for j, corners in enumerate(voronoi.cells(self.pixels, self.box.bounds))
        ]
        self.rulers = [Shape(stroke=theme().cluster(j), width=5) for j in (0, 1)]
        self.ticks = Shape(stroke=theme().text, width=4)  # on the rulers, when they are equal
        self.name = Tag("bold(x)", size=52)
        self.name_side = (self.along - self.towards) / np.sqrt(2)
        self._dot = Shape(fill=theme().text, halo=3, layer=Layer.CENTROIDS + 0.5)
        self.point = Part(self._dot, self.name)
        self._drop = Shape(stroke=theme().text, width=2.5)
        self._shade = Shape(fill=theme().stage, stroke=theme().text, layer=Layer.MARKS + 0.2)
        self.shadow = Part(self._drop, self._shade)
        self.arrow = Shape(stroke=theme().text, width=5, layer=Layer.MARKS + 0.1)
        self.normal = Tag("bold(mu)_2 - bold(mu)_1", size=42)
        foot = self.middle + self.towards * (self.normal.reach(self.towards) + 12)
        self.normal.beside(foot, -self.along, 32)
        self.jump(self.pixel(-0.2, 0.42))

    def pixel(self, towards: float, along: float) -> Floats:
        """The place at these distances from the midpoint, in units of the gap between the means."""
        return np.asarray(self.middle + GAP * (towards * self.towards + along * self.along))

    def jump(self, at: Floats) -> None:
        self.at = at
        self._dot.set_outline(outlines.circles(at, 12))
        self.name.beside(at, self.name_side, 18)
        for ruler, pixel in zip(self.rulers, self.pixels, strict=True):
            ruler.set_outline(outlines.segments(at, pixel))
        across = np.array([14 * axes_of(at, pixel)[1] for pixel in self.pixels])
        halfway = (at + self.pixels) / 2
        self.ticks.set_outline(outlines.segments(halfway - across, halfway + across))
        foot = at - self.along * ((at - self.middle) @ self.along)
        self._drop.set_outline(outlines.dashed([foot, at], 8, 10))
        self._shade.set_outline(outlines.circles(foot, 9))

    def label_for_line(self, source: str) -> Tag | None:
        """Beside the bisector, if there is room for it."""
        label, room = Tag(source, size=44), self.box.inset(10)
        taken = [each.box.inset(-8) for each in (self.normal, self.name, *self.names)]
        taken += [box for badge in self.badges for box in badge.boxes]
        for along, side in product((0.75, -0.75, 0.6, -0.6, 0.9, -0.9), (1, -1)):
            box = label.beside(self.pixel(0, along), side * self.towards, 14).box
            corners = np.reshape(box.bounds, (2, 2))
            if (room.clamp(corners) == corners).all() and not any(map(box.overlaps, taken)):
                return label
        return None

    def square(self, j: int) -> "DistanceSquare":
        return DistanceSquare(j, self.at, self.pixels[j], self.pixels[1 - j], self.box)

    def from_origin(self) -> Floats:
        """The ends of the vector x, or of as much of it as is in view."""
        back = self.origin - self.at
        if not np.hypot(*back):
            return np.array([self.at, self.at])
        room = np.where(back > 0, self.box.bounds[2:], self.box.bounds[:2]) - self.at
        share = np.divide(room, back, out=np.ones(2), where=back != 0).min()
        return np.array([self.at + back * min(1.0, share), self.at])

    def slide(self, to: Floats) -> Tween:
        start = self.at
        return Tween(lambda progress: self.jump(between(start, to, progress)))

    def shoot_arrow(self) -> Tween:
        """From the first mean to the rim of the second."""
        start, end = self.pixels[0], self.pixels[1] - 33 * self.towards

        def update(progress: float) -> None:
            self.arrow.set_outline(outlines.arrow(start, between(start, end, progress), 22))

        return Tween(update, self.arrow, seconds=0.8)


class DistanceSquare(Part):
    """The square on the line from a point to mean j, on the side away from the other mean."""

    def __init__(self, j: int, point: Floats, mean: Floats, other: Floats, box: Box) -> None:
        side = (mean - point)[::-1] * (1, -1)
        self._side = -side if side @ (other - point) > 0 else side
        self._ends, self._box = np.array([point, mean]), box
        self.centre = self._ends.mean(0) + self._side / 2
        self._face = Shape(fill=theme().cluster(j), opacity=0.22, layer=Layer.SPOKES)
        self._edge = Shape(stroke=theme().cluster(j), width=2.5, layer=Layer.SPOKES)
        super().__init__(self._face, self._edge)

    @animation(0.6)
    def unfold(self) -> Update:
        def update(progress: float) -> None:
            corners = np.vstack([self._ends, self._ends[::-1] + self._side * progress])
            outline = outlines.polygon(voronoi.inside_box(corners, self._box.bounds))
            self._face.set_outline(outline)
            self._edge.set_outline(outline)

        return update
