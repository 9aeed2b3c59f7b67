"""The picture of two means is laid down as a floor, and their bisector rises from it as a plane."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_scenes.bisector.two_means import TwoMeans
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between

_SQUASH = 0.5
_SINK = 140
_TALLEST = 320
_DOWN = np.array([0.0, 1.0])


class StandingPlane(Part):
    """The floor spreads over the width of `outer`, since the picture's numbers have gone."""

    def __init__(self, picture: TwoMeans, outer: Box) -> None:
        self._picture = picture
        self._wall = Shape(fill=theme().text, opacity=0.14, layer=Layer.MARKS - 0.4)
        self._mesh = Shape(stroke=theme().text, width=1.5, opacity=0.25, layer=Layer.MARKS - 0.4)
        self._edge = Shape(stroke=theme().text, width=3, layer=Layer.MARKS - 0.4)
        super().__init__(self._wall, self._mesh, self._edge)
        self._turn = _best_turn(picture.towards)
        box = picture.box
        turned_width = np.abs([np.cos(self._turn), np.sin(self._turn)]) @ (box.width, box.height)
        self._scale = min(0.9, outer.width / float(turned_width))
        self._shift = np.array([outer.centre[0] - box.centre[0], _SINK])
        self._feet = self.seen(picture.bisection.ends)
        self._height = min(_TALLEST, self._feet[:, 1].min() - box.top)

    def pixel(self, along: float, up: float) -> Floats:
        """A place on the plane: `along` its foot in gaps, and `up` as a share of its height."""
        return np.asarray(self.seen(self._picture.pixel(0, along)) - _DOWN * up * self._height)

    def seen(self, pixels: Floats, progress: float = 1.0) -> Floats:
        """Where places in the flat picture are once it has tilted this far."""
        angle, middle = self._turn * progress, self._picture.middle
        rotation = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        scale = between((1, 1), (self._scale, self._scale * _SQUASH), progress)
        return np.asarray((pixels - middle) @ rotation * scale + middle + self._shift * progress)

    @animation(1.6)
    def lay_down(self) -> Update:
        picture = self._picture
        parts = (picture.paper.sheet, picture.bisection, *picture.halves)
        floor = [each for part in parts for each in part.get_family() if isinstance(each, Shape)]
        flat, at, homes = [shape.outline for shape in floor], picture.at, picture.pixels

        def update(progress: float) -> None:
            for shape, outline in zip(floor, flat, strict=True):
                shape.set_outline(self.seen(outline, progress))
            picture.pixels = pixels = self.seen(homes, progress)
            outwards = (pixels[1] - pixels[0]) / np.hypot(*(pixels[1] - pixels[0]))
            for j, side in enumerate((-1, 1)):
                picture.badges[j].place(pixels[j])
                picture.names[j].beside(pixels[j], side * outwards, 38)
            picture.jump(self.seen(at, progress))

        return update

    @animation(1.3)
    def rise(self) -> Update:
        """The point x rides up with it, and stays as far from one mean as from the other."""
        picture = self._picture
        feet, at, side = self._feet, picture.at, picture.name_side

        def update(progress: float) -> None:
            tops = feet - _DOWN * self._height * progress
            outline = outlines.polygon([*feet, *tops[::-1]])
            self._wall.set_outline(outline)
            self._edge.set_outline(outline)
            posts = [np.linspace(ends[0], ends[1], 9)[1:-1] for ends in (feet, tops)]
            rails = np.linspace(feet, tops, 6)[1:-1]
            mesh = outlines.segments(*posts), outlines.segments(rails[:, 0], rails[:, 1])
            self._mesh.set_outline(outlines.joined(*mesh))
            picture.name_side = between(side, -_DOWN, progress)
            picture.jump(between(at, self.pixel(0, 0.7), progress))

        return update


def _best_turn(towards: Floats) -> float:
    """A small turn after which the plane is seen neither flat nor on edge, and the floor askew."""
    turns = np.radians(np.arange(-90, 90, 2))
    slants = np.abs(np.sin(np.arctan2(towards[1], towards[0]) + turns))
    square_on = np.abs(np.sin(2 * turns)) < 0.45
    flaws = 4 * np.abs(slants - 0.5) + np.where(square_on, 1, 0) + 0.2 * np.abs(turns)
    return float(turns[flaws.argmin()])
