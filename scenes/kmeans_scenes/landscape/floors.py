"""Many runs' inertia curves, which fall onto floors."""

from collections.abc import Sequence

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.numbers import Figures, whole
from kmeans_core.stories.landscape import RUNS, Descent, Floor
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.chart import Chart
from kmeans_scenes.parts.motion import appear, between, dim, draw, staggered, together
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _, ngettext

_TITLE_HEIGHT, _LABEL_HEIGHT = 62, 88
_LEAST_FALL = 1e-6  # Any smaller share may be rounding error.
_SLIGHT = 0.15  # A fall of less than this share of the chart's height is hard to see.
_ZOOMED = 0.5  # A chart that leaves out more than this share of its top value says so.
_WORTH_A_ZOOM = 1.25  # the least magnification
_FAR_START = 2  # A start this many times as high as nine in ten would squash the others.


class Floors(Part):
    """Round t runs from t - 1 to t across. A run that has settled goes on level.

    The chart opens on the starts, which are often far above the floors, and then zooms in.
    """

    def __init__(self, box: Box, floors: Sequence[Floor], shown: Sequence[Floor]) -> None:
        self._floors, self.figures = floors, Figures(floor.inertia for floor in floors)
        descents = [descent for floor in floors for descent in floor.descents]
        self.rounds = max(len(each.path) for each in descents)
        labels = (words for floor in floors for words in self._words(floor))
        widest_count = ngettext("{count} run", "{count} runs", RUNS).format(count="00")
        room = max(Text(words, (0, 0), bold=True).span for words in {*labels, widest_count})
        outer = box.trimmed(top=_TITLE_HEIGHT, right=room + 36)
        starts = np.array([each.half_steps[0] for each in descents])
        heights = _heights_for_starts(floors, starts)
        self._close_up = _heights_for_floors(floors, starts) if len(floors) > 1 else heights
        # Note: The name of an axis that counts rounds of the loop.
        self._chart = Chart(outer, (0, self.rounds), heights, name=_("rounds"), ticks=(6, 6))
        self._title = Text(_title(heights), (box.left, box.top + 30), colour=theme().secondary)
        self._paths = {each: self._path(each) for each in descents}
        self._curves = Shape(stroke=theme().secondary, width=2.5, opacity=0.6, layer=Layer.SPOKES)
        self._box, self._shown = box, shown
        self.labels: list[Part] = []  # of the floors that were singled out
        self._heads = Shape(fill=theme().text, halo=2)
        above = int((starts > heights[1]).sum())
        words = ngettext(
            "{count} run began off the chart", "{count} runs began off the chart", above
        )
        self._above = self._remark(words.format(count=whole(above)) if above else "")
        super().__init__(self._chart, self._title, self._curves, self._heads, self._above)
        self.jump(0)

    def jump(self, rounds: float) -> None:
        """Draw every curve up to this many rounds."""
        reach = self._chart.place(rounds, 0)[0]
        drawn = [_up_to(path, reach) for path in self._paths.values()]
        self._curves.set_outline(outlines.joined(*map(outlines.polyline, drawn)))
        heads = np.reshape([path[-1] for path in drawn if len(path)], (-1, 2))
        self._heads.set_outline(outlines.circles(heads, 7))

    @property
    def needs_zoom(self) -> bool:
        """Whether `zoom_in` would make the floors easier to tell apart."""
        return bool(np.ptp(self._chart.up) > _WORTH_A_ZOOM * np.ptp(self._close_up))

    @property
    def ends(self) -> Floats:
        """The pixel at the right end of each floor."""
        return self._chart.place(self.rounds, [floor.inertia for floor in self._floors])

    def zoom_in(self) -> Tween:
        """Once every run has settled, to the floors."""
        start, end = self._chart.up, self._close_up

        def update(progress: float) -> None:
            low, high = between(start, end, progress).tolist()
            self._chart.rescale(up=(low, high))
            self._paths = {each: self._path(each) for each in self._paths}
            self.jump(self.rounds)

        zooming = Tween(update, seconds=1.2)
        return together(zooming, self._title.change(_title(end)), self._above.change(""))

    def rule(self) -> Tween:
        """A line along every floor. From here on the chart stands still."""
        self._unlabelled = self._lay_out_labels(self._shown)
        self._labelled = sum(len(floor.descents) for floor in self._unlabelled)
        box, lag = self._chart.box, min(0.25, 1.2 / len(self._floors))
        lines = [Shape(stroke=theme().text, width=2, opacity=0.8) for _floor in self._floors]
        self._rules = Part(*lines)
        self.add(self._rules)
        ends = [[(box.right + 12, y), (box.left, y)] for y in map(self._level, self._floors)]
        drawn = (draw(*each, dashed=True).lasting(0.9) for each in zip(lines, ends, strict=True))
        return together(staggered(*drawn, lag=lag), dim(self._heads, 0), dim(self._above, 0))

    def single_out(self, floor: Floor, colour: str) -> Tween:
        """Colour the runs that end on this floor, and count them."""
        lines = (outlines.polyline(self._paths[each]) for each in floor.descents)
        curves = Shape(outlines.joined(*lines), stroke=colour, width=3.5)
        self.labels.append(self._label(floor, colour))
        return together(appear(curves, self.labels[-1]), dim(self._rules, 0.35))

    def label_the_rest(self) -> Tween:
        """Every run is accounted for: on a floor with a label, or in a line above the chart."""
        grey = theme().secondary
        labels: list[Part | Shape] = [self._label(each, grey) for each in list(self._unlabelled)]
        if others := len(self._paths) - self._labelled:
            words = ngettext("{count} run on another floor", "{count} runs on other floors", others)
            labels.append(self._remark(words.format(count=whole(others))))
        return appear(*labels)

    def _remark(self, words: str) -> Text:
        at = (self._box.right, self._box.top + 30)
        return Text(words, at, colour=theme().secondary, align="right")

    def _lay_out_labels(self, shown: Sequence[Floor]) -> dict[Floor, float]:
        """Heights for the shown floors' labels, then for the busiest others that have room."""
        heights: dict[Floor, float] = {}
        for floor in shown:
            above = min(heights.values(), default=np.inf) - _LABEL_HEIGHT
            heights[floor] = min(self._level(floor), above)
        for floor in sorted(self._floors, key=lambda floor: -len(floor.descents)):
            level = self._level(floor)
            if all(abs(level - taken) >= _LABEL_HEIGHT for taken in heights.values()):
                heights.setdefault(floor, level)
        return heights

    def _label(self, floor: Floor, colour: str) -> Part:
        level, y = self._level(floor), self._unlabelled.pop(floor)
        x = self._chart.box.right + 36
        value, count = self._words(floor)
        return Part(
            Shape(outlines.polyline([(x - 36, level), (x - 26, level), (x - 8, y)]), stroke=colour),
            Text(value, (x, y - 6), colour=colour, bold=True),
            Text(count, (x, y + 32), colour=colour),
        )

    def _words(self, floor: Floor) -> tuple[str, str]:
        lowest, highest = (self.figures(floor.descents[i].inertia) for i in (0, -1))
        count = len(floor.descents)
        runs = ngettext("{count} run", "{count} runs", count).format(count=whole(count))
        return (lowest if lowest == highest else f"≈{lowest}"), runs

    def _level(self, floor: Floor) -> float:
        return float(self._chart.place(0, floor.inertia)[1])

    def _path(self, descent: Descent) -> Floats:
        """Inertia with the centroids of each round, from where it comes into the chart."""
        values = np.append(descent.half_steps[::2], descent.inertia)
        path = self._chart.place(np.append(np.arange(len(values) - 1), self.rounds), values)
        top = self._chart.box.top
        if path[0, 1] >= top:
            return path
        entry = (np.interp(top, path[:, 1], path[:, 0]), top)
        return np.vstack([entry, path[path[:, 1] > top]])


def _heights_for_starts(floors: Sequence[Floor], starts: Floats) -> tuple[float, float]:
    lowest = floors[0].inertia
    top = min(float(starts.max()), _FAR_START * float(np.quantile(starts, 0.9)))
    top = max(top, floors[-1].inertia)
    fall = top - lowest
    if _LEAST_FALL * lowest < fall < _SLIGHT * top:
        return lowest - fall / 4, lowest + 1.05 * fall
    return 0.0, 1.05 * top or 1.0


def _heights_for_floors(floors: Sequence[Floor], starts: Floats) -> tuple[float, float]:
    """Of several floors, with as much of the way down as leaves them clearly apart."""
    lowest, gap = floors[0].inertia, floors[-1].inertia - floors[0].inertia
    span = max(1.5 * gap, min(float(np.median(starts)) - lowest, 0.6 * lowest or np.inf))
    if gap < span / 3:
        return max(0.0, lowest - 0.25 * gap), lowest + 1.75 * gap
    return max(0.0, lowest - 0.12 * span), lowest + span


def _title(heights: tuple[float, float]) -> str:
    if heights[0] > _ZOOMED * heights[1]:
        return _("{name} (zoomed)").format(name=_("Inertia"))
    return _("Inertia")


def _up_to(path: Floats, reach: float) -> Floats:
    before = path[path[:, 0] <= reach]
    if not len(before):
        return before
    return np.vstack([before, (reach, np.interp(reach, path[:, 0], path[:, 1]))])
