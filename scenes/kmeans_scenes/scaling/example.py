"""One point's distance to its centroid, taken apart on the plot and in the panel."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.numbers import number, whole
from kmeans_core.stories.scaling import ScalingStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.marks import boxes_round, note, ring
from kmeans_scenes.parts.motion import animation, appear, between, draw, together
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.text import Text
from kmeans_scenes.scaling.columns import name_of
from kmeans_scenes.scaling.plot import Plot, Scales
from kmeans_scenes.words import _, ngettext

_RING = 18
_HEADING = 60
_NAME = 28  # characters
_MOST_IN_FULL = 1e11


def colour_of(axis: int) -> str:
    return theme().text if axis else theme().warning


def _written(gap: float) -> str:
    """A power of ten would hide how much longer one square is than the others."""
    return whole(round(gap)) if 100 <= gap < _MOST_IN_FULL else number(gap, 3)


class Triangle(Part):
    """The distance, and its `legs` across and upwards."""

    def __init__(self, story: ScalingStory, plot: Plot) -> None:
        self._plot, columns = plot, list(story.plotted)
        self._gaps = story.example_gaps[columns]
        point = plot.values[story.example]
        centroid = story.measured.run.centroids[story.example_cluster, columns]
        # The leg across starts at the point, where no badge covers it.
        self._values = np.array([point, (centroid[0], point[1]), centroid])
        self._line = Shape(stroke=theme().secondary, width=3, layer=Layer.MARKS)
        self.legs = [Shape(stroke=colour_of(axis), width=6, halo=2) for axis in (0, 1)]
        self.ring = ring(self._corners(plot.scales)[0], _RING)
        super().__init__(self._line, *self.legs, self.ring)

    def draw_distance(self) -> Tween:
        return draw(self._line, self._corners(self._plot.scales)[::2], dashed=True)

    def draw_leg(self, axis: int) -> Tween:
        return draw(self.legs[axis], self._corners(self._plot.scales)[axis : axis + 2])

    def tag(self, words: str, avoid: list[Box]) -> Text:
        """The point's name, clear of the triangle and of the number above its leg across."""
        corners = self._corners(self._plot.scales)
        across = Box.around(corners[:2]).trimmed(top=-64, bottom=-64)
        avoid = [*avoid, Box.around(corners).inset(-4), across]
        return note(words, corners[0], self._plot.box, gap=_RING + 10, avoid=avoid, verbatim=True)

    def lengths(self, avoid: list[Box]) -> list[Text]:
        """A number beside each leg, on the outside of the triangle."""
        point, corner, centroid = corners = self._corners(self._plot.scales)
        avoid = [*avoid, *boxes_round(point, _RING), Box.around(corners).inset(-4)]
        labels = []
        for axis, middle in enumerate([(point + corner) / 2, (corner + centroid) / 2]):
            words, colour = _written(self._gaps[axis]), colour_of(axis)
            labels.append(note(words, middle, self._plot.box, avoid=avoid, colour=colour, size=40))
            avoid.append(labels[-1].box)
        return labels

    @animation(1.8)
    def rescale(self, scales: Scales) -> Update:
        start, end = self._corners(self._plot.usual), self._corners(scales)

        def update(progress: float) -> None:
            corners = between(start, end, progress)
            self._line.set_outline(outlines.dashed(corners[::2]))
            self.ring.set_outline(outlines.circles(corners[0], _RING))
            for axis, leg in enumerate(self.legs):
                leg.set_outline(outlines.polyline(corners[axis : axis + 2]))

        return update

    def _corners(self, scales: Scales) -> Floats:
        return self._plot.box.clamp(self._plot.pixels(self._values, scales))


class Term(Part):
    """A name, a figure, and a bar for its `share` of the squared distance."""

    def __init__(self, name: str, figure: str, share: float, colour: str, box: Box) -> None:
        rows, self._share = Stack(box), share
        at = (box.left, rows.take(34).bottom)
        self.label = Text(name, at, colour=theme().secondary, max_width=box.width, verbatim=True)
        at = (box.left, rows.take(58).bottom)
        self.figure = Text(figure, at, size=46, colour=colour, bold=True, max_width=box.width)
        self.bar = Bar(rows.take(30, gap=22), colour=colour)
        super().__init__(self.label, self.figure, self.bar)

    def weigh(self) -> Tween:
        return together(appear(self.bar), self.bar.fill_to(self._share))


def ranges(story: ScalingStory, box: Box) -> Part:
    """The lowest and the highest value of each column that the clip names."""
    rows = Stack(box)
    part = Part(heading(_("Lowest to highest"), rows.take(_HEADING)))
    named = [
        (column, name_of(story.data, column, _NAME), colour_of(axis))
        for axis, column in enumerate(story.plotted)
    ]
    if story.partner is not None and story.partner not in story.plotted:
        name = _("{column} (not drawn)").format(column=name_of(story.data, story.partner))
        named.append((story.partner, name, theme().secondary))
    for column, name, colour in named:
        low, high = map(number, story.ranges[:, column].tolist())
        # Note: The range of a column's values.
        words = _("{low} to {high}").format(low=low, high=high)
        term = Term(name, words, 0, colour, _next_term(rows))
        part.add(term.label, term.figure)
    return part


def _next_term(rows: Stack) -> Box:
    return rows.take(150, gap=52)


class Terms:
    """The panel: a term for each plotted column, and one for any `others` together."""

    def __init__(self, story: ScalingStory, box: Box) -> None:
        self._gaps = story.example_gaps[list(story.plotted)]
        squares = story.example_gaps**2
        total, rows = float(squares.sum()) or 1.0, Stack(box)
        self.share = float(squares[story.plotted[0]]) / total  # of the widest column
        self.heading = heading(_("The gap in each column"), rows.take(_HEADING))
        self.terms = [
            Term(
                name_of(story.data, column, _NAME),
                _written(gap),
                gap**2 / total,
                colour_of(axis),
                _next_term(rows),
            )
            for axis, (column, gap) in enumerate(zip(story.plotted, self._gaps, strict=True))
        ]
        self.others: list[Term] = []
        if count := len(squares) - 2:
            rest = float(np.delete(squares, story.plotted).sum())
            name = ngettext("1 other column", "{count} other columns together", count)
            name, box = name.format(count=whole(count)), _next_term(rows)
            self.others = [Term(name, _written(rest), rest / total, theme().secondary, box)]

    @property
    def parts(self) -> list[Shape | Part]:
        return [self.heading, *(part for term in self.terms + self.others for part in term.members)]

    def square(self, axis: int) -> Tween:
        """Of the gap as it is written, so that a student who checks it gets the same."""
        gap = float(self._gaps[axis])
        rounded = (
            round(gap) if 100 <= gap < _MOST_IN_FULL else float(np.format_float_scientific(gap, 2))
        )
        written = _written(gap)
        base = f"({written})" if "×" in written else written
        square = _written(rounded**2)
        sign = "=" if square == number(rounded**2, 12) else "≈"
        return self.terms[axis].figure.change(f"{base}² {sign} {square}")
