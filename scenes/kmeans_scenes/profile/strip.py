"""One cluster's values in one column: a dot for each row, and their mean."""

import numpy as np
from manim import linear
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats, Ints
from kmeans_core.stories.profile.columns import Column
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between, phase
from kmeans_scenes.parts.text import Text
from kmeans_scenes.theme import mix

_MARGIN = 34  # from the strip's edge to the ends of its scale
_GUTTER = 8  # from its edge to the tip of an arrow for what lies beyond the scale
_MEAN_RADIUS = 11
_FEW_VALUES = 12  # With no more, the dots are also shaken sideways, or each value would be one dot.


def across(column: Column, box: Box, values: ArrayLike) -> Floats:
    """Where values are drawn in a strip. Those beyond its scale wait just outside it."""
    left, right = box.left + _MARGIN, box.right - _MARGIN
    along = column.along(values)
    beyond = np.sign(along - along.clip(0, 1))
    return np.asarray(left + along.clip(0, 1) * (right - left) + 4 * beyond)


class Strip(Part):
    """It draws these `rows` of cluster j, at `heights` from -1 to 1. It is empty at first.

    `pixels` and `radii` are those of the dots at rest.
    """

    def __init__(self, column: Column, j: int, rows: Ints, heights: Floats, box: Box) -> None:
        self._column, self._j, self._box, self._colour = column, j, box, theme().cluster(j)
        depth = float(np.interp(box.height, [76, 150], [9, 18]))
        self._y = box.centre[1] + 18
        self._lay_out_dots(rows, heights, depth)
        self._mean = np.array([float(across(column, box, column.means[j])), self._y])
        self._has_mean = not np.isnan(column.means[j])
        self._tint = Shape(outlines.rectangle(box), fill=theme().tint(j), layer=Layer.CELLS)
        self._dots, self._ghosts = (Shape(fill=self._colour, layer=Layer.POINTS) for _ in range(2))
        self._arrows = Shape(self._edge_arrows(), stroke=self._colour, width=3)
        self._bar = Shape(stroke=self._colour, width=6)
        self._disc = Shape(fill=self._colour, stroke=theme().text, width=3, layer=Layer.CENTROIDS)
        self._figure = self._figure_above(depth)
        for shape in (self._tint, self._arrows, self._figure):
            shape.paint(opacity=0)
        self._gathered, self._emphasis, self.is_tinted = 0.0, 1.0, False
        super().__init__(
            self._tint, self._dots, self._ghosts, self._arrows, self._bar, self._disc, self._figure
        )

    @property
    def summary(self) -> tuple[Shape, ...]:
        """What shows the mean."""
        return self._bar, self._disc, self._figure

    def place_of(self, value: float) -> Floats:
        return np.array([float(across(self._column, self._box, value)), self._y])

    def place_under(self, value: float) -> Floats:
        """Below the dots as far as there is room, so that a mark there leaves the mean in sight."""
        return np.array([self.place_of(value)[0], min(self._y + 28, self._box.bottom - 12)])

    def bracket(self) -> Floats:
        """A path under the dots, from the cluster's least value to its greatest."""
        first, last = map(self.place_under, self._column.extremes[self._j])
        return np.array([first - (0, 14), first, last, last - (0, 14)])

    @property
    def mean_mark(self) -> Part:
        """The disc and its figure, to point at."""
        return Part(self._disc, self._figure)

    def land(self, pixels: Floats, radii: ArrayLike, opacity: float, progress: float) -> None:
        """One frame of the dots' way from other places and sizes, and from this opacity."""
        now = between(np.broadcast_to(radii, self.radii.shape), self.radii, progress)
        drawn = self._is_known & (now > 0)
        at = between(pixels, self.pixels, progress)
        self._dots.set_outline(outlines.markers(self._j, at[drawn], now[drawn]))
        self._dots.paint(opacity=float(between(opacity, self._opacity_at_rest, progress)))
        self._arrows.paint(opacity=phase(progress, 0.9, 1))

    @animation(0.9)
    def copy_from(self, other: "Strip") -> Update:
        """The same rows slide over from another column's strip."""
        return lambda progress: self.land(other.pixels, other.radii, 0, progress)

    def show_mean(self, progress: float) -> None:
        """Copies of the dots close in on their mean, which grows as they arrive."""
        if not self._has_mean:
            self._figure.paint(opacity=progress)
            return
        self._gathered, closing = phase(progress, 0, 0.5), phase(progress, 0, 0.75)
        drawn = self._is_known & (self.radii > 0) & (0 < progress < 1)
        at = between(self.pixels[drawn], self._mean, closing)
        self._ghosts.set_outline(outlines.markers(self._j, at, self.radii[drawn]))
        self._ghosts.paint(opacity=self._opacity * phase(progress, 0, 0.15))
        self._dots.paint(opacity=self._opacity_at_rest)
        radius = _MEAN_RADIUS * phase(progress, 0.5, 0.85)
        self._disc.set_outline(outlines.circles(self._mean, radius) if radius else outlines.NOTHING)
        self._figure.paint(opacity=phase(progress, 0.7, 1))

    @animation(1.5, linear)
    def gather(self) -> Update:
        return self.show_mean

    def show_bar(self, progress: float) -> None:
        """It grows from the mean of all to this mean."""
        if self._has_mean and progress:
            start = self.place_of(self._column.overall)
            # It is dashed where its length is not the difference.
            is_true = self._column.holds([self._column.overall, self._column.means[self._j]]).all()
            form = outlines.polyline if is_true else outlines.dashed
            self._bar.set_outline(form([start, between(start, self._mean, progress)]))

    def emphasise(self, level: float) -> None:
        """From 0, standing back, to 1."""
        self._emphasis = level
        colour = mix(theme().stage, self._colour, 0.55 + 0.45 * level)
        ink = mix(theme().secondary, theme().text, level)
        self._bar.paint(stroke=colour)
        self._arrows.paint(stroke=colour)
        self._disc.paint(fill=colour, stroke=ink)
        self._figure.paint(fill=ink)
        self._dots.paint(opacity=self._opacity_at_rest)

    def tint(self, level: float) -> None:
        self.is_tinted = level > 0
        self._tint.paint(opacity=level)

    @animation(0.5)
    def mark(self) -> Update:
        """Tint the strip, as one that the caption speaks of."""
        return self.tint

    @animation(0.4)
    def brighten(self, level: float) -> Update:
        """At 1 the dots are as bright as before they gathered, and at 0 they stand back again."""
        start = self._gathered

        def update(progress: float) -> None:
            self._gathered = float(between(start, 1 - level, progress))
            self._dots.paint(opacity=self._opacity_at_rest)

        return update

    @property
    def _opacity_at_rest(self) -> float:
        resting = float(between(1, self._resting, self._gathered))
        return self._opacity * resting * (0.6 + 0.4 * self._emphasis)

    def _lay_out_dots(self, rows: Ints, heights: Floats, depth: float) -> None:
        column, values = self._column, self._column.values[rows]
        self._is_known = ~np.isnan(values)
        xs = across(column, self._box, np.where(self._is_known, values, column.overall))
        if len(np.unique(values)) <= min(_FEW_VALUES, len(rows) / 4):
            xs = xs + np.random.RandomState(0).uniform(-6, 6, len(rows))
        self.pixels = np.column_stack([xs, self._y + depth * heights])
        crowd = np.log(len(rows))
        radius = np.interp(crowd, np.log([4, 40, 250]), [depth / 2 + 1, 4, 2.8])
        self._opacity = float(np.interp(crowd, np.log([40, 250]), [0.95, 0.7]))
        self._resting = float(np.interp(crowd, np.log([4, 40]), [0.8, 0.55]))  # beside their mean
        self.radii = np.where(column.holds(values), radius, 0.0)

    def _edge_arrows(self) -> Floats:
        """At each end beyond which the cluster has values, drawn or not."""
        column, box = self._column, self._box
        least, most = column.extremes[self._j]
        ends = [(box.left + _GUTTER, 1)] if least < column.low else []
        if most > column.high:
            ends.append((box.right - _GUTTER, -1))
        corners = np.array([(7, -8), (0, 0), (7, 8)])
        return outlines.joined(
            *(outlines.polyline(corners * (way, 1) + (x, self._y)) for x, way in ends)
        )

    def _figure_above(self, depth: float) -> Text:
        box, mean = self._box, self._column.means[self._j]
        words = self._column.rounding.figure(mean) if self._has_mean else "–"
        size = 38 if box.height >= 100 and box.width >= 300 else 34
        text = Text(words, (0, 0), size=size, bold=True, align="centre", verbatim=True, halo=4)
        half = text.span / 2 + 10
        x = self._mean[0] if self._has_mean else box.centre[0]
        at = (np.clip(x, box.left + half, box.right - half), self._y - max(depth, 11) - 11)
        return text.place(at)
