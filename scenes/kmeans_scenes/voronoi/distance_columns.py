"""A probe's distances to two centroids, and later three, as columns in the panel."""

import math
from collections.abc import Sequence

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Bools, Floats
from kmeans_core.numbers import fixed, number, whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import phase
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.text import Align, Text, width_of
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _

_HEADING_HEIGHT = 40
_UNIT_HEIGHT = 46
_VERDICT_HEIGHT = 56
_VALUE_HEIGHT = 94  # above the tallest column
_BADGE_HEIGHT = 76
_BADGE_WIDTH, _VALUE_WIDTH = 66, 136  # on either side of a level bar
_WORDS_WIDTH = 400  # beside the bars, in a panel that is too low to have words above them
_LOW = 330

_Pixel = tuple[float, float]


class DistanceColumns(Part):
    """`longest` is the distance of the tallest column that fits. `corners` are each column's.

    The `frame` is the heading and the badges, and the `readings` are what changes with the probe.
    In a wide, low `box` the columns lie level.
    """

    def __init__(self, box: Box, clusters: Sequence[int], longest: float, unit: str) -> None:
        self._upright = box.height > box.width
        self._clusters, self._longest = clusters, longest
        # Very large or small distances would not fit over a column, so they get a unit.
        power = math.floor(math.log10(longest / 3))
        if -2 <= power <= 3:
            self._unit, self._decimals = 1.0, max(0, 2 - power)
            words = _("Distances")
        else:
            self._unit, self._decimals = 10.0**power, 2
            # Note: {unit} is a power of ten, such as 10⁶.
            words = _("Distances, in {unit}").format(unit=number(self._unit).removeprefix("1×"))

        is_low = box.height < _LOW
        words_width = max(_WORDS_WIDTH, width_of(unit) + 1)
        stack = Stack(box.left_part(words_width) if is_low else box)
        titles = [heading(words, stack.take(_HEADING_HEIGHT))]
        if unit:
            row, grey = stack.take(_UNIT_HEIGHT), theme().secondary
            titles.append(Text(unit, (row.left, row.bottom), colour=grey, max_width=row.width))
        row = stack.take(_VERDICT_HEIGHT)
        self._verdict = Text("", (row.left, row.bottom), size=38, bold=True, max_width=row.width)
        if self._upright:
            self._plot = stack.rest.trimmed(top=_VALUE_HEIGHT, bottom=_BADGE_HEIGHT)
        else:
            rest = box.trimmed(left=words_width + 16) if is_low else stack.rest.trimmed(top=24)
            self._plot = rest.trimmed(left=_BADGE_WIDTH, right=_VALUE_WIDTH)

        self._bars = [Shape(fill=theme().cluster(j)) for j in clusters]
        align: Align = "centre" if self._upright else "right"
        self._values = [
            Text("", (0, 0), size=42, bold=True, align=align, middle=True, tabular=True)
            for j in clusters
        ]
        self._badges = [Badge(j, (0, 0)) for j in clusters]
        self._level = Shape(stroke=theme().text, width=2, layer=Layer.MARKS + 0.5)
        self._columns = [Part(*each) for each in zip(self._bars, self._values, strict=True)]
        self.frame = Part(*titles, *self._badges[:2])
        self.readings = Part(self._verdict, self._level, *self._columns[:2])
        self._third = Part(self._columns[2], self._badges[2])
        super().__init__(self.frame, self.readings)

    def jump(self, distances: Floats, nearest: Bools, third: float) -> None:
        """`third` goes from 0 to 1 as the third column makes room for itself and rises."""
        plot, count = self._plot, 2 + phase(third, 0, 0.6)
        shares = np.array([1, 1, phase(third, 0.4, 1)]) * distances / self._longest
        # Equal distances must read the same, even halfway between two roundings.
        distances = np.where(
            np.isclose(distances, distances[:, None], atol=0), distances, np.inf
        ).min(1)
        self.corners = []
        for i, j in enumerate(self._clusters):
            bar, value_at, badge_at = self._places(i, count, shares[i])
            colour = theme().cluster(j)
            self.corners.append(voronoi.box_corners(bar.bounds))
            self._bars[i].set_outline(outlines.polygon(self.corners[i]))
            self._bars[i].paint(fill=colour if nearest[i] else mix(theme().page, colour, 0.45))
            written = fixed(distances[i] / self._unit, self._decimals)
            self._values[i].set_text(written).place(value_at)
            self._badges[i].place(badge_at)
        least = shares[nearest].min()
        if self._upright:
            level = [(x, plot.bottom - least * plot.height) for x in (plot.left, plot.right)]
        else:
            level = [(plot.left + least * plot.width, y) for y in (plot.top, plot.bottom)]
        self._level.set_outline(outlines.dashed(level, 8, 10))
        self._write_verdict(np.array(self._clusters)[nearest].tolist(), third)
        if third:
            self.submobjects = [self.frame, self.readings, self._third]
            set_visibility(self._third, phase(third, 0.5, 0.9))

    def _places(self, i: int, count: float, share: float) -> tuple[Box, _Pixel, _Pixel]:
        """Of the bar, the value and the badge of one among `count` columns."""
        plot = self._plot
        if self._upright:
            step, top = plot.width / count, plot.bottom - share * plot.height
            x = plot.left + (i + 0.5) * step
            bar = Box(x - 0.3 * step, top, x + 0.3 * step, plot.bottom)
            return bar, (x, top - 31), (x, plot.bottom + 44)
        step = plot.height / count
        # The third row comes in at its final place, since below that is the caption.
        y = plot.top + (i + 0.5) * (step if i < 2 else plot.height / 3)
        bar = Box(plot.left, y - 0.3 * step, plot.left + share * plot.width, y + 0.3 * step)
        return bar, (plot.right + _VALUE_WIDTH, y), (plot.left - _BADGE_WIDTH + 29, y)

    def _write_verdict(self, nearest: list[int], third: float) -> None:
        if len(nearest) > 1:
            words = _("A tie") if len(nearest) == 2 else _("A three-way tie")
            colour = theme().text
        else:
            words = _("Centroid {number} is nearest") if third else _("Centroid {number} is nearer")
            words = words.format(number=whole(nearest[0] + 1))
            colour = theme().cluster(nearest[0])
        self._verdict.set_text(words).paint(fill=colour)
