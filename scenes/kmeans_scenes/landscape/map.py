"""The first half of `landscape`: twelve points, two centroids, and the map of their inertia."""

from itertools import pairwise

import numpy as np

from kmeans_core.algorithm.distances import nearest
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats
from kmeans_core.numbers import number
from kmeans_core.stories.landscape import LandscapeStory
from kmeans_core.stories.landscape.terrain import path_of
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.landscape.aside import displace
from kmeans_scenes.landscape.contour_map import ContourMap, ShadeKey
from kmeans_scenes.landscape.walkers import Walkers
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.layout import BODY
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.motion import appear, between, dim, draw, in_turn, together, vanish
from kmeans_scenes.parts.panel import Readout
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text

_MAP = Box(BODY.left, BODY.top, 880, BODY.bottom)
_SIDE = Box(960, BODY.top, BODY.right, BODY.bottom)
_LINE = Box(*_SIDE.bounds[:3], 640)
_FIRST_SPOT = np.array([4.0, 13.0])


def valley_colours() -> tuple[str, str]:
    """The lowest ground, and the trap."""
    return theme().cluster(2), theme().warning


def _stacked(stage: Stage) -> Floats:
    """Every point stands on the line, unless an equal one does already."""
    across = stage.pixels[:, 0]
    equal_before = np.tril(across[:, None] == across, -1).sum(1)
    return np.column_stack([across, stage.line_y - stage.zoom * equal_before])


class MapBeats(ClipScene[LandscapeStory]):
    def set_up_the_map(self) -> None:
        self.terrain, self.pixel = self.story.terrain, _FIRST_SPOT
        self.map = ContourMap(self.terrain, _MAP)
        stage = Stage(self.story.twelve, _LINE)
        self.line = Board(stage, self.pixel[:, None])
        self.line.points.radii[:] = 0.42 * stage.zoom  # Neighbours are one unit apart.
        self.line.points.pixels = _stacked(stage)
        self.readout = Readout("Inertia", "–", 756, _SIDE, size=80)
        self.key = ShadeKey(Box(_SIDE.left, 806, _SIDE.right, 842))
        self.dot = Shape(fill=theme().text, halo=3, layer=Layer.CENTROIDS + 0.5)
        self.guides = [Shape(stroke=theme().cluster(j), width=3) for j in range(2)]

    def show_twelve_points(self) -> None:
        line = self.line
        self._stand_at(self.pixel)
        self._make_room = displace(_LINE, *line.parts, scale=BODY.height / _LINE.height)
        with self.beat("twelve", "A small case: twelve points, two centroids."):
            self.play(appear(line.stage, line.points).lasting(0.8))
            self.play(appear(line.centroids, line.cells).lasting(0.8))

    def turn_centroids_into_a_pixel(self) -> None:
        with self.beat("spot", "Their two positions make one spot on a map.", rest=0.1):
            self.play(self._make_room)
            self.play(appear(self.map, self.readout, self.dot, *self.guides))
            start = self.story.walks[0].start[:, 0]
            self.play(self._move(np.array([self.pixel[0], start[1]])).lasting(1.5))
            self.play(self._move(start).lasting(1.5))

    def shade_the_map(self) -> None:
        with self.beat("shade", "Shade each spot by its inertia: a landscape.", core=True):
            self.play(self.map.flood(), appear(self.key))

    def walk_into_both_valleys(self) -> None:
        first, second = self.story.walks
        self.trails = Part()
        with self.beat("downhill", "Each round of the loop is a step downhill.", core=True):
            self._walk(first, valley_colours()[0])
        caption = "A start close by gets stuck in a higher valley."
        with self.beat("stuck", caption, core=True, rest=0.5):
            self.play(self._move(second.start[:, 0]).lasting(0.7))
            self._walk(second, valley_colours()[1])

    def drop_many_walkers(self) -> None:
        paths = [self.map.place(path_of(run)[..., 0]) for run in self.story.walkers]
        self.walkers = Walkers(paths, 9)
        with self.beat("walkers", "Start anywhere, and the loop finds a valley.", core=True):
            self.play(vanish(self.trails, self.dot, *self.guides), appear(self.walkers))
            self.play(self.walkers.walk().lasting(2.0))
        with self.beat("mirror", "Swap the centroids, and each valley has a twin.", core=True):
            corners = self.map.place([(self.terrain.low,) * 2, (self.terrain.high,) * 2])
            fold = Shape(stroke=theme().text, width=3, halo=2)
            self.play(dim(self.walkers, 0.35), appear(self.dot), draw(fold, corners, dashed=True))
            twins = zip(self.terrain.basins, valley_colours(), strict=True)
            self.play(
                self._move(self.pixel[::-1]).lasting(1.2),
                *(appear(self._flag(b.bottoms[1], b.inertia, colour)) for b, colour in twins),
            )

    def colour_the_basins(self) -> None:
        pairs = zip(self.terrain.basins, valley_colours(), strict=True)
        regions = [self.map.region(basin, colour) for basin, colour in pairs]
        caption = "Where you start decides which valley you reach."
        with self.beat("basins", caption, core=True, rest=1.0):
            self.play(in_turn(*(appear(each).lasting(0.6) for each in regions)))
            self.play(dim(self.walkers, 0.8))

    def _walk(self, run: Trace, colour: str) -> None:
        for before, after in pairwise(path_of(run)[..., 0]):
            ends, step = self.map.place([before, after]), Shape(stroke=colour, width=5, halo=2)
            self.trails.add(step, Shape(outlines.circles(ends[0], 7), fill=colour, halo=2))
            self.add(self.trails)
            self.play(together(self._move(after), draw(step, ends).lasting(1.0)).lasting(0.85))
        self.play(appear(self._flag(self.pixel, run.inertia, colour)))

    def _flag(self, bottom: Floats, inertia: float, colour: str) -> Part:
        """A valley's depth, written on the side of it that faces the middle of the map."""
        at = self.map.place(bottom)
        aside = np.sign(self.map.box.centre - at) * (62, 34)
        depth = Text(
            number(inertia),
            at + aside,
            size=44,
            colour=colour,
            bold=True,
            align="centre",
            middle=True,
            halo=5,
        )
        return Part(ring(at, 19, colour), depth)

    def _move(self, to: Floats) -> Tween:
        start = self.pixel
        return Tween(lambda progress: self._stand_at(between(start, to, progress)))

    def _stand_at(self, pixel: Floats) -> None:
        """The dot, the centroids on the line and the inertia always agree."""
        self.pixel, centroids, box = pixel, pixel[:, None], self.map.box
        self.line.centroids.jump(centroids)
        self.line.cells.jump(centroids)
        self.line.points.jump(nearest(self.terrain.points, centroids))
        height = self.terrain.height(pixel)
        self.readout.value.set_text(f"{height:,.0f}")
        self.key.point_at(height)
        x, y = at = self.map.place(pixel)
        self.dot.set_outline(outlines.circles(at, 12))
        for guide, foot in zip(self.guides, ((x, box.bottom), (box.left, y)), strict=True):
            guide.set_outline(outlines.dashed([foot, (x, y)]))
