"""Twelve points and two centroids on a line, beside the map of their inertia."""

import numpy as np

from kmeans_core.algorithm.distances import nearest
from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import fixed, number
from kmeans_core.stories.landscape.terrain import Terrain
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.landscape.contour_map import ContourMap, ShadeKey
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.motion import between
from kmeans_scenes.parts.panel import Readout
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _

_MAP_OVERHANG = 12  # With its labels, the square map is this much wider than high.
_GAP, _STEM = 80, 120
_FIRST_POSITION = np.array([5.0, 15.0])


class SmallCase:
    """`position` is (centroid 1, centroid 2), which the `dot` marks on the map.

    Each centroid has a second badge on its axis of the map, from which a guide leads to the dot.
    """

    def __init__(self, data: Dataset, terrain: Terrain, box: Box) -> None:
        self._terrain = terrain
        map_box, side = box.split(box.width - box.height - _MAP_OVERHANG - _GAP, gap=_GAP)
        rows = Stack(side)
        key_row = rows.take_last(36, gap=92)
        readout_row = rows.take_last(116, gap=50)
        self.line_box = rows.rest
        self.map = ContourMap(terrain, map_box)
        stage = Stage(data, self.line_box)
        # Only equal points are stacked here, so the pile is lower than the stage's own.
        stage.pixels, stage.depth_of_pile = _stacked(stage), stage.zoom
        stage.rail_y = stage.line_y - _STEM
        self.line = Board(stage, _FIRST_POSITION[:, None])
        self.line.points.radii[:] = 0.42 * stage.zoom  # Neighbours are one unit apart.
        self.readout = Readout(_("Inertia"), "–", readout_row.bottom, readout_row, size=80)
        self.key = ShadeKey(key_row)
        self.dot = Shape(fill=theme().text, halo=3, layer=Layer.CENTROIDS + 0.5)
        self.guides = [Shape(stroke=theme().cluster(j), width=3) for j in range(2)]
        self.badges = [Badge(j, (0, 0)) for j in range(2)]
        self.reading = Text("", (0, 0), bold=True, align="centre", tabular=True, halo=5)
        self.jump(_FIRST_POSITION)

    def carry_badges_to_the_axes(self) -> Tween:
        starts = [badge.at for badge in self.line.centroids.badges]
        ends = [badge.at for badge in self.badges]

        def update(progress: float) -> None:
            for badge, start, end in zip(self.badges, starts, ends, strict=True):
                badge.place(between(start, end, progress))

        return Tween(update, *self.badges, seconds=0.8)

    def flag(self, bottom: Floats, inertia: float, colour: str) -> Part:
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

    def move(self, to: Floats) -> Tween:
        start = self.position
        self.line.centroids.head_for(to[:, None])
        return Tween(lambda progress: self.jump(between(start, to, progress)))

    def jump(self, position: Floats) -> None:
        """The dot, the centroids on the line and the inertia always agree."""
        self.position, centroids, box = position, position[:, None], self.map.box
        self.line.centroids.jump(centroids)
        self.line.cells.jump(centroids)
        self.line.points.jump(nearest(self._terrain.points, centroids))
        height = self._terrain.height(position)
        self.readout.value.set_text(fixed(height, 0))
        self.key.point_at(height)
        x, y = at = self.map.place(position)
        self.dot.set_outline(outlines.circles(at, 12))
        feet = ((x, box.bottom), (box.left, y))
        for guide, badge, foot in zip(self.guides, self.badges, feet, strict=True):
            guide.set_outline(outlines.dashed([foot, (x, y)]))
            badge.place(foot)
        first, second = (fixed(each, 0) for each in position)
        words = _("centroids at {first} and {second}").format(first=first, second=second)
        margin = self.reading.set_text(words).span / 2 + 36
        self.reading.place(box.trimmed(left=margin, right=margin).clamp((x, y - 30)))


def _stacked(stage: Stage) -> Floats:
    """Every point stands on the line, unless an equal one does already."""
    across = stage.pixels[:, 0]
    equal_before = np.tril(across[:, None] == across, -1).sum(1)
    return np.column_stack([across, stage.line_y - stage.zoom * equal_before])
