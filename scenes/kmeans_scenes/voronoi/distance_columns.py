"""A probe's distances to two centroids, and later three, as columns in the panel."""

import math
from collections.abc import Sequence

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Bools, Floats
from kmeans_core.numbers import fixed, number
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.layout import PANEL
from kmeans_scenes.parts.motion import phase
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.text import Text
from kmeans_scenes.theme import mix

_FLOOR, _CEILING = PANEL.bottom - 76, PANEL.top + 190


class DistanceColumns(Part):
    """`longest` is the distance that fills the panel's height. `corners` are the columns' own."""

    def __init__(self, clusters: Sequence[int], longest: float) -> None:
        self._clusters, self._longest = clusters, longest
        power = math.floor(math.log10(longest / 3))
        self._unit = 1.0 if -2 <= power <= 3 else 10.0**power
        self._decimals = max(0, 2 - power) if self._unit == 1 else 2
        unit = "" if self._unit == 1 else f", in {number(self._unit).removeprefix('1×')}"
        self._verdict = Text(
            "", (PANEL.left, PANEL.top + 96), size=38, bold=True, max_width=PANEL.width
        )
        self._bars = [Shape(fill=theme().cluster(j)) for j in clusters]
        self._values = [
            Text("", (0, 0), size=42, bold=True, align="centre", tabular=True) for _ in clusters
        ]
        self._badges = [Badge(j, (0, 0)) for j in clusters]
        self._level = Shape(stroke=theme().text, width=2, layer=Layer.MARKS + 0.5)
        self._columns = [Part(*each) for each in zip(self._bars, self._values, strict=True)]
        self.frame = Part(heading(f"Distances{unit}"), *self._badges[:2])
        self.readings = Part(self._verdict, self._level, *self._columns[:2])
        self._third = Part(self._columns[2], self._badges[2])
        super().__init__(self.frame, self.readings)

    def jump(self, distances: Floats, nearest: Bools, third: float) -> None:
        """`third` goes from 0 to 1 as the third column makes room for itself and rises."""
        step = PANEL.width / (2 + phase(third, 0, 0.6))
        risen = np.array([1, 1, phase(third, 0.4, 1)])
        tops = _FLOOR - (_FLOOR - _CEILING) * risen * distances / self._longest
        self.corners = []
        for i, j in enumerate(self._clusters):
            x, colour = PANEL.left + (i + 0.5) * step, theme().cluster(j)
            self.corners.append(
                voronoi.box_corners((x - 0.3 * step, tops[i], x + 0.3 * step, _FLOOR))
            )
            self._bars[i].set_outline(outlines.polygon(self.corners[i]))
            self._bars[i].paint(fill=colour if nearest[i] else mix(theme().page, colour, 0.45))
            written = fixed(distances[i] / self._unit, self._decimals)
            self._values[i].set_text(written).place((x, tops[i] - 16))
            self._badges[i].place((x, _FLOOR + 44))
        level = tops[nearest].max()
        self._level.set_outline(outlines.dashed([(PANEL.left, level), (PANEL.right, level)], 8, 10))
        self._say(np.array(self._clusters)[nearest].tolist(), third)
        if third:
            self.submobjects = [self.frame, self.readings, self._third]
            set_visibility(self._third, phase(third, 0.5, 0.9))

    def _say(self, nearest: list[int], third: float) -> None:
        if len(nearest) > 1:
            words = "A tie" if len(nearest) == 2 else "A three-way tie"
            self._verdict.set_text(words).paint(fill=theme().text)
        else:
            words = f"Centroid {nearest[0] + 1} is {'nearest' if third else 'nearer'}"
            self._verdict.set_text(words).paint(fill=theme().cluster(nearest[0]))
