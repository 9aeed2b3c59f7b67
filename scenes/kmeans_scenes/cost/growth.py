"""How the two counts of distances grow with the number of points."""

import math

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.numbers import number, whole
from kmeans_core.stories.cost import Work
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.chart import Chart
from kmeans_scenes.parts.motion import appear, draw, in_turn
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _


class Growth(Part):
    """Both axes are logarithmic. The curves start at a few points and end at `large`."""

    def __init__(self, here: Work, large: Work, box: Box) -> None:
        self._k, self._large, self._first = here.k, large, min(here.n, 10)
        across = (np.log10(self._first), np.log10(large.n))
        top = round(2 * across[1])
        grey = theme().secondary
        plot = box.trimmed(left=160, top=84, right=64, bottom=92)
        self._chart = chart = Chart(plot, across, (0, top), ticks=(0, 0))
        super().__init__(chart)
        self.add(Text(_("Distances, on logarithmic axes"), (box.left, box.top + 36), colour=grey))
        # Note: The name of an axis.
        self.add(Text(_("points, n"), (plot.centre[0], box.bottom), colour=grey, align="centre"))
        rules = []
        self.levels: list[Text] = []  # the names of the rules, from the bottom up
        for power in range(0, top + 1, 3):
            left, right = chart.place(across, power)
            rules.append(outlines.segments(left, right))
            name = _power_of_ten(power)
            self.levels.append(Text(name, left - (16, 0), colour=grey, align="right", middle=True))
        self.add(*self.levels)
        for power in range(top // 2, 0, -1):
            foot = chart.place(power, 0)
            rules.append(outlines.segments(foot, np.add(foot, (0, 10))))
            if power % 3 == 0 or power == 1:
                name = _power_of_ten(power)
                self.add(Text(name, np.add(foot, (0, 46)), colour=grey, align="centre"))
        self.add(Shape(outlines.joined(*rules), stroke=theme().line, width=2, layer=Layer.BORDERS))
        colours = (theme().text, theme().warning)
        self._lines = [Shape(stroke=colour, width=5) for colour in colours]
        self._heads = [Shape(fill=colour, halo=3) for colour in colours]
        self.add(*self._lines, *self._heads)
        self.jump(here.n)

    def jump(self, n: int) -> None:
        sizes = np.unique(np.geomspace(self._first, n, 40).round().astype(int)).tolist()
        paths = np.stack([self._pixels(size) for size in sizes], axis=1)
        for line, head, path in zip(self._lines, self._heads, paths, strict=True):
            line.set_outline(outlines.polyline(path))
            head.set_outline(outlines.circles(path[-1], 10))

    def name_lines(self) -> Tween:
        low, high = self._pixels(round(self._large.n**0.75))
        return appear(
            Text(_("one round"), np.add(low, (10, 56)), size=38, bold=True, halo=5),
            Text(
                _("all pairs"),
                high - (20, 20),
                size=38,
                bold=True,
                colour=theme().warning,
                align="right",
                halo=5,
            ),
        )

    def state_the_laws(self) -> Tween:
        """Each line's formula, next to its name."""
        low, high = self._pixels(round(self._large.n**0.75))
        warning = theme().warning
        return appear(
            Text("n × k", np.add(low, (10, 110)), size=48, halo=5),
            Text("≈ n² ÷ 2", high - (20, 68), size=48, colour=warning, align="right", halo=5),
        )

    @property
    def ends(self) -> Floats:
        """The pixel at the right end of each line."""
        return self._pixels(self._large.n)

    def measure_gap(self) -> Tween:
        low, high = self.ends
        line = Shape(stroke=theme().text, width=3)
        at = (low[0] - 18, low[1] - 34)
        words = f"≈ {rounded(self._large.ratio)} ×"
        label = Text(words, at, size=40, bold=True, align="right", middle=True, halo=6)
        return in_turn(draw(line, [low, high], dashed=True), appear(label))

    def _pixels(self, n: int) -> Floats:
        work = Work(n, self._k)
        return self._chart.place(np.log10(n), np.log10([float(work.one_round), work.all_pairs]))


def two_digits(value: float) -> float:
    """A positive value, rounded to two significant digits."""
    return round(value, 1 - math.floor(math.log10(value)))


def rounded(ratio: float) -> str:
    """Two significant digits, with their zeros written out."""
    return number(two_digits(ratio), 9)


def _power_of_ten(power: int) -> str:
    names = {
        # Note: 10³, on an axis with little room.
        3: _("thousand"),
        6: _("million"),
        # Note: 10⁹, on an axis with little room.
        9: _("billion"),
        # Note: 10¹², on an axis with little room.
        12: _("trillion"),
        15: "10¹⁵",
        18: "10¹⁸",
    }
    return names.get(power) or whole(10**power)
