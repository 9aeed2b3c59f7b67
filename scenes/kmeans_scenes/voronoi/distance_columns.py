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
from kmeans_scenes.parts.text import Text
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _

_HEADING_HEIGHT = 40
_VERDICT_HEIGHT = 56
_VALUE_HEIGHT = 94  # above the tallest column
_BADGE_HEIGHT = 76


class DistanceColumns(Part):
    """`longest` is the distance of the tallest column that fits. `corners` are each column's.

    The `frame` is the heading and the badges, and the `readings` are what changes with the probe.
    """

    def __init__(self, box: Box, clusters: Sequence[int], longest: float) -> None:
        self._clusters, self._longest = clusters, longest
        # Very large or small distances would not fit over a column, so they get a unit.
        power = math.floor(math.log10(longest / 3))
        if -2 <= power <= 3:
            self._unit, self._decimals = 1.0, max(0, 2 - power)
            words = _("Distances")
        else:
            self._unit, self._decimals = 10.0**power, 2
            words = _("Distances, in {unit}").format(unit=number(self._unit).removeprefix("1×"))

        stack = Stack(box)
        title = heading(words, stack.take(_HEADING_HEIGHT))
        row = stack.take(_VERDICT_HEIGHT)
        self._verdict = Text("", (row.left, row.bottom), size=38, bold=True, max_width=row.width)
        self._badge_y = stack.take_last(_BADGE_HEIGHT).top + 44
        self._plot = stack.rest.trimmed(top=_VALUE_HEIGHT)

        self._bars = [Shape(fill=theme().cluster(j)) for j in clusters]
        self._values = [
            Text("", (0, 0), size=42, bold=True, align="centre", tabular=True) for j in clusters
        ]
        self._badges = [Badge(j, (0, 0)) for j in clusters]
        self._level = Shape(stroke=theme().text, width=2, layer=Layer.MARKS + 0.5)
        self._columns = [Part(*each) for each in zip(self._bars, self._values, strict=True)]
        self.frame = Part(title, *self._badges[:2])
        self.readings = Part(self._verdict, self._level, *self._columns[:2])
        self._third = Part(self._columns[2], self._badges[2])
        super().__init__(self.frame, self.readings)

    def jump(self, distances: Floats, nearest: Bools, third: float) -> None:
        """`third` goes from 0 to 1 as the third column makes room for itself and rises."""
        plot = self._plot
        step = plot.width / (2 + phase(third, 0, 0.6))
        risen = np.array([1, 1, phase(third, 0.4, 1)])
        tops = plot.bottom - plot.height * risen * distances / self._longest
        self.corners = []
        for i, j in enumerate(self._clusters):
            x, colour = plot.left + (i + 0.5) * step, theme().cluster(j)
            self.corners.append(
                voronoi.box_corners((x - 0.3 * step, tops[i], x + 0.3 * step, plot.bottom))
            )
            self._bars[i].set_outline(outlines.polygon(self.corners[i]))
            self._bars[i].paint(fill=colour if nearest[i] else mix(theme().page, colour, 0.45))
            written = fixed(distances[i] / self._unit, self._decimals)
            self._values[i].set_text(written).place((x, tops[i] - 16))
            self._badges[i].place((x, self._badge_y))
        level = tops[nearest].max()
        self._level.set_outline(outlines.dashed([(plot.left, level), (plot.right, level)], 8, 10))
        self._write_verdict(np.array(self._clusters)[nearest].tolist(), third)
        if third:
            self.submobjects = [self.frame, self.readings, self._third]
            set_visibility(self._third, phase(third, 0.5, 0.9))

    def _write_verdict(self, nearest: list[int], third: float) -> None:
        if len(nearest) > 1:
            words = _("A tie") if len(nearest) == 2 else _("A three-way tie")
            colour = theme().text
        else:
            words = _("Centroid {number} is nearest") if third else _("Centroid {number} is nearer")
            words = words.format(number=whole(nearest[0] + 1))
            colour = theme().cluster(nearest[0])
        self._verdict.set_text(words).paint(fill=colour)
