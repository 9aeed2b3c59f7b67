"""Two columns, each on a scale of its own, and the same on one scale."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Bools, Floats, Ints
from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import whole
from kmeans_core.stories.scaling import ScalingStory, Side
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.cells import Cells
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.motion import animation, between, phase, together
from kmeans_scenes.parts.points import Points
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text, width_of
from kmeans_scenes.parts.ticks import ColumnTicks, linear_ticks
from kmeans_scenes.scaling.columns import name_of
from kmeans_scenes.scaling.rulers import TICK_ROW, Ruler, ticks_every
from kmeans_scenes.words import _, ngettext

_NAME_ROW = 48
_MARGIN = 34
_LETTER = 20  # pixels, about
_MOST_TICKS = 7


@dataclass(frozen=True, eq=False)
class Scales:
    """From values as measured to pixels."""

    mean: Floats  # (2,) the pixel of the mean
    zoom: Floats  # (2,) pixels for each unit, negative upwards

    def towards(self, other: "Scales", progress: float) -> "Scales":
        return Scales(
            between(self.mean, other.mean, progress), between(self.zoom, other.zoom, progress)
        )


class Plot:
    """A stage has one scale for both axes, so this one gets columns stretched to fill it.

    `usual` are the scales of that plot, and `scales` the present ones. With `ticks` it leaves
    room for rulers.
    """

    def __init__(
        self, story: ScalingStory, outer: Box, labels: Ints | None = None, ticks: bool = False
    ) -> None:
        self._story, self._columns = story, list(story.plotted)
        self.values = story.measured.data.points[:, self._columns]
        self._means, self.spreads = story.means[self._columns], story.spreads[self._columns]
        self.box = outer.trimmed(left=_NAME_ROW, bottom=_NAME_ROW)
        if ticks:
            pair = Dataset(self.values, ("", ""))
            self._usual_ticks = [
                ColumnTicks(pair, axis, story.bulk).at_most(_MOST_TICKS - axis) for axis in (0, 1)
            ]
            words = [each for axis in self._usual_ticks for each in axis.values()]
            widest = max(width_of(f"−{each}") for each in words)
            self.box = self.box.trimmed(left=min(widest, 0.2 * outer.width) + 8, bottom=TICK_ROW)
        room = self.box.inset(_MARGIN)
        stretch = np.array([room.width, room.height]) / np.ptp(story.bulk, axis=0)
        stretched = Dataset((self.values - self._means) * stretch, ("", ""), k=story.data.k)
        self.stage = Stage(stretched, self.box, ticks=False, margin=_MARGIN)
        self.usual = Scales(self.stage.place(np.zeros(2)), stretch * self.stage.zoom * (1, -1))
        self.scales = self.usual
        self.points = MovingPoints(self.stage, labels)
        form = "{column}" if ticks else _("{column} →")
        self.axis_names = [self._axis_name(axis, form, outer) for axis in (0, 1)]
        self.names = Part(*self.axis_names)

    def pixels(self, values: Floats, scales: Scales | None = None) -> Floats:
        """(..., 2) values as measured to pixels, even beyond the edge."""
        scales = scales or self.scales
        return np.asarray(scales.mean + (values - self._means) * scales.zoom)

    def pixels_of(self, rows: Ints) -> Floats:
        return self.stage.pin(self.pixels(self.values[rows]))

    def beyond(self, scales: Scales) -> int:
        """How many rows of the whole table lie beyond the edge at these scales."""
        return int(_is_beyond(self.stage, self.pixels(self.values, scales)).sum())

    def sites(self, side: Side, centroids: Floats, scales: Scales | None = None) -> Floats:
        """A side's (k, d) centroids as positions on the stage."""
        values = centroids[:, self._columns]
        if side.data.scaled:
            values = values * self.spreads + self._means
        return self.stage.locate(self.pixels(values, scales))

    def centroids(self, side: Side) -> Centroids:
        return Centroids(self.stage, self.sites(side, side.run.centroids))

    def cells(self, side: Side) -> Cells:
        """They are empty where borders would put a row in the wrong cluster."""
        units = np.abs(self.scales.zoom) * (self.spreads if side.data.scaled else 1)
        sites = self.sites(side, side.run.centroids)
        return StretchedCells(self.stage, sites if side.has_borders else sites[:0], units)

    def one_scale(self, standardised: bool) -> Scales:
        """The largest at which a unit, or else a standard deviation, is as long on both axes."""
        lengths = np.abs(self.usual.zoom) * (self.spreads if standardised else 1)
        shrink, centre = lengths.min() / lengths, self.box.centre
        return Scales(centre + (self.usual.mean - centre) * shrink, self.usual.zoom * shrink)

    def keeps_width(self, scales: Scales) -> bool:
        """Whether the axis across is as in the usual plot."""
        return bool(np.isclose(scales.zoom[0] / self.usual.zoom[0], 1))

    def usual_rulers(self) -> list[Ruler]:
        return [Ruler(self.box, axis, ticks) for axis, ticks in enumerate(self._usual_ticks)]

    def square_rulers(
        self, scales: Scales, centred: bool = False, divided: bool = False
    ) -> list[Ruler]:
        """With one step for both axes, so that on one scale the grid is of squares."""
        zero = self._means if centred else np.zeros(2)
        unit = self.spreads if divided else np.ones(2)
        corners = np.reshape(self.box.bounds, (2, 2))
        ends = np.sort(((corners - scales.mean) / scales.zoom + self._means - zero) / unit, axis=0)
        ticks = self._usual_ticks[0]
        if divided or len(ticks) < 2 or not self.keeps_width(scales):
            ticks = linear_ticks(0, float(np.ptp(ends[:, 0])), _MOST_TICKS + (4 if divided else 1))
        first, second, *_others = ticks
        return [
            Ruler(self.box, i, ticks_every(second - first, *ends[:, i]), zero[i], unit[i])
            for i in (0, 1)
        ]

    def rename(self, form: str) -> Tween:
        """Change the axes' names to a message with a {column}."""
        return together(*(self.axis_names[axis].change(self._name(axis, form)) for axis in (0, 1)))

    def _name(self, axis: int, form: str) -> str:
        room = (self.box.width, self.box.height)[axis] - width_of(form.format(column=""))
        name = name_of(self._story.data, self._columns[axis], max(int(room / _LETTER), 4))
        return form.format(column=name)

    def _axis_name(self, axis: int, form: str, outer: Box) -> Text:
        places = [(self.box.centre[0], outer.bottom - 6), (outer.left + 28, self.box.centre[1])]
        return Text(
            self._name(axis, form),
            places[axis],
            colour=theme().secondary,
            align="centre",
            upwards=bool(axis),
            max_width=(self.box.width, self.box.height)[axis],
            verbatim=True,
        )


class Graph(Part):
    """A plot's rulers and the lines through its mean, which move the points with them."""

    def __init__(self, plot: Plot) -> None:
        self._plot, self._rulers = plot, plot.usual_rulers()
        self._zero_lines = Shape(stroke=theme().border, width=2, layer=Layer.STAGE + 0.7)
        self._reach = 0.0  # of the zero lines, as a share of the way to the edge
        # As drawn, since a Text may alter the spaces in a translation or a number.
        written = Text(_beyond_in_words(plot.stage.beyond), (0, 0)).words
        texts = (each for each in plot.stage.get_family() if isinstance(each, Text))
        self._note = next((each for each in texts if each.words == written), None)
        super().__init__(self._zero_lines, *self._rulers)
        self._draw(self._rulers)

    @animation(1.8)
    def rescale(self, scales: Scales, rulers: Sequence[Ruler]) -> Update:
        """The `rulers` replace the present ones of their axes."""
        plot, start, before = self._plot, self._plot.scales, self._rulers
        new = {ruler.axis: ruler for ruler in rulers}
        self._rulers = after = [new.get(ruler.axis, ruler) for ruler in before]

        counted, count = plot.beyond(start), plot.beyond(scales)

        def update(progress: float) -> None:
            plot.scales = start.towards(scales, progress)
            plot.points.move(plot.pixels(plot.values[plot.stage.rows]))
            shown = after if progress > 0.6 else before
            self.hold(self._zero_lines, *shown)
            self._draw(shown)
            visibility = 1 - phase(progress, 0.25, 0.6) + phase(progress, 0.6, 1)
            for axis in new:
                set_visibility(shown[axis], visibility)
            if self._note is not None and count != counted:
                self._note.set_text(_beyond_in_words(count if progress > 0.6 else counted))
                set_visibility(self._note, visibility)

        return update

    def slide_to(self, scales: Scales) -> Tween:
        """Between the usual plot and one scale, in the units as measured."""
        plot = self._plot
        rulers = plot.usual_rulers() if scales is plot.usual else plot.square_rulers(scales)
        stays = plot.keeps_width(plot.scales) and plot.keeps_width(scales)
        return self.rescale(scales, rulers[1:] if stays else rulers)

    @animation(0.8)
    def mark_the_mean(self) -> Update:
        def update(progress: float) -> None:
            self._reach = progress
            self._draw(self._rulers)

        return update

    def _draw(self, rulers: Sequence[Ruler]) -> None:
        plot, box = self._plot, self._plot.box
        for ruler in rulers:
            ruler.place(plot.pixels(ruler.values[:, None])[:, ruler.axis])
        if self._reach:
            x, y = mean = box.clamp(plot.scales.mean)
            ends = [(box.left, y), (box.right, y), (x, box.top), (x, box.bottom)]
            self._zero_lines.set_outline(outlines.segments(mean, between(mean, ends, self._reach)))


class MovingPoints(Points):
    def move(self, pixels: Floats) -> None:
        """At once. Only those that are now beyond the edge are hollow."""
        stage = self._stage
        self._hollow = _is_beyond(stage, pixels)
        self.radii = np.where(stage.pinned & ~self._hollow, stage.radius, stage.radii)
        # Badges keep clear of the stage's pixels.
        self.pixels = stage.pixels = stage.pin(pixels)
        self.jump()


class StretchedCells(Cells):
    """For a stage on which a unit of distance has a different length, `units`, along each axis."""

    def __init__(self, stage: Stage, positions: Floats, units: Floats) -> None:
        self._units = units / units.min()
        super().__init__(stage, positions)

    def jump(self, positions: Floats) -> None:
        self.positions, units = positions, self._units
        left, top, right, bottom = self._stage.box.bounds / np.tile(units, 2)
        cells = voronoi.cells(self._stage.place(positions) / units, (left, top, right, bottom))
        self.polygons = [corners * units for corners in cells]
        for fill, corners in zip(self.fills, self.polygons, strict=True):
            fill.set_outline(outlines.polygon(corners))
        self.borders.set_outline(outlines.joined(*map(self._inner_edges, self.polygons)))


def _is_beyond(stage: Stage, pixels: Floats) -> Bools:
    return np.asarray((np.abs(stage.pin(pixels) - pixels) > 1e-6).any(1))


def _beyond_in_words(count: int) -> str:
    note = ngettext("{count} lies beyond the edge", "{count} lie beyond the edge", count)
    return note.format(count=whole(count)) if count else ""
