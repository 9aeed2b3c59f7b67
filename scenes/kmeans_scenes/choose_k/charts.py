"""Charts that stand one above the other and share an axis of k."""

from collections.abc import Callable, Mapping

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.numbers import whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.chart import Chart
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.parts.panel import Readout
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _

_READOUT, _READOUT_GAP = 34, 32  # the line above each chart, and the room below that line
_ROW_GAP = 30
_SLIGHT_FALL = 0.25  # of the highest value
_BAND_HEADROOM = 14
_MOST_NUMBERED = 12  # Of more values of k, every fifth gets its number.


class KAxis(Chart):
    """The numbers along the bottom of `outer`. The charts share the room above them."""

    def __init__(self, outer: Box, largest: int) -> None:
        ks = [k for k in range(1, largest + 1) if largest <= _MOST_NUMBERED or k == 1 or k % 5 == 0]
        super().__init__(
            outer, (0.5, largest + 0.5), (0, 1), labels={k: whole(k) for k in ks}, baseline=False
        )
        self.pitch = self.box.width / largest

    def rows(self, count: int) -> list[Box]:
        """A box for each of so many charts."""
        height = (self.box.height + _ROW_GAP) / count - _ROW_GAP
        first = self.box.top_part(height)
        return [first.moved(0, i * (height + _ROW_GAP)) for i in range(count)]


class KChart(Part):
    """A value for each k, as a curve or bars, shown as far as `reached`. A band marks one k.

    A curve that falls too little to see is `zoomed`, and its name says so.
    """

    def __init__(
        self,
        axis: KAxis,
        row: Box,
        name: str,
        values: Mapping[int, float],
        written: Callable[[float], str],
        *,
        bars: bool = False,
    ) -> None:
        self._axis, self._values, self._written, self._bars = axis, values, written, bars
        self._ks = np.array(list(values), dtype=float)
        lowest, highest = min(values.values()), max(values.values())
        up = (min(0.0, lowest), highest)
        self.zoomed = not bars and 0 < highest - lowest < _SLIGHT_FALL * highest
        if self.zoomed:
            up = (lowest - (highest - lowest) / 6, highest)
            # Note: {name} is a chart's title, such as Inertia. Let no word agree with it.
            name = _("{name} (zoomed)").format(name=name)
        self._chart = Chart(_below_readout(row), axis.across, up, ticks=(0, 0))
        self._row, self.reached, self._marked = row, 0.0, 1.0
        self._chosen: int | None = None
        ink, grey = theme().text, mix(theme().page, theme().secondary, 0.62)
        self.readout = Readout(name, "", row.top + _READOUT, row, size=42)
        self.band = Shape(fill=mix(theme().page, ink, 0.11), layer=Layer.STAGE)
        self._line = Shape(stroke=ink, width=3.5)
        self._marks = Shape(fill=grey if bars else ink, layer=Layer.POINTS)
        self.choice = Shape(fill=theme().warning, halo=0 if bars else 3, layer=Layer.CENTROIDS)
        super().__init__(self.readout, self.band, self._chart, self._line, self._marks)
        self._draw()

    @property
    def plot(self) -> Box:
        """The room of its curve or bars."""
        return self._chart.box

    def pixel(self, k: int) -> Floats:
        return self._chart.place(k, self._values[k])

    def bar(self, k: int, grown: float = 1.0) -> Box:
        x, half = self._chart.x(k), min(24.0, 0.32 * self._axis.pitch)
        top, bottom = sorted((self._chart.y(grown * self._values[k]), self._chart.y(0)))
        return Box(x - half, top, x + half, bottom)

    def read(self, k: int) -> str:
        return self._written(self._values[k]) if k in self._values else "–"

    def choose(self, k: int) -> Shape:
        """A mark on this k, for the scene to bring in. It moves with the chart."""
        self._chosen = k
        self._draw()
        return self.choice

    def jump(self, reached: float) -> None:
        """Change at once."""
        self.reached = reached
        self._draw()

    @animation(0.9)
    def extend(self, reached: float) -> Update:
        start = self.reached
        return lambda progress: self.jump(float(between(start, reached, progress)))

    @animation(0.9)
    def mark(self, k: int) -> Update:
        """Slide the band. The readout follows it, and shows only values that are real."""
        start = self._marked

        def update(progress: float) -> None:
            self._marked = float(between(start, k, progress))
            self.readout.value.set_text(self.read(round(self._marked)))
            self._draw()

        return update

    @animation(0.8)
    def resize(self, row: Box) -> Update:
        start = self._row

        def update(progress: float) -> None:
            now = self._row = Box(*between(start.bounds, row.bounds, progress).tolist())
            self._chart.rescale(outer=_below_readout(now))
            self.readout.label.place((now.left, now.top + _READOUT))
            self.readout.value.place((now.right, now.top + _READOUT))
            self._draw()

        return update

    def _draw(self) -> None:
        chart = self._chart
        left, right = chart.x(self._marked - 0.5), chart.x(self._marked + 0.5)
        band = Box(left, chart.box.top - _BAND_HEADROOM, right, chart.box.bottom)
        self.band.set_outline(outlines.rectangle(band))
        if self._bars:
            self._draw_bars()
        else:
            self._draw_curve()

    def _draw_bars(self) -> None:
        shown = (k for k in self._values if self.reached > k - 1)
        boxes = (self.bar(k, min(1.0, self.reached - k + 1)) for k in shown)
        self._marks.set_outline(outlines.joined(*map(outlines.rectangle, boxes)))
        if self._chosen:
            self.choice.set_outline(outlines.rectangle(self.bar(self._chosen)))

    def _draw_curve(self) -> None:
        pixels = self._chart.place(self._ks, list(self._values.values()))
        shown = pixels[self._ks <= self.reached]
        tip = [np.interp(self.reached, self._ks, column) for column in pixels.T]
        self._line.set_outline(outlines.polyline([*shown, tip] if len(shown) else shown))
        self._marks.set_outline(outlines.circles(shown, min(8.0, self._axis.pitch / 5)))
        if self._chosen:
            self.choice.set_outline(outlines.circles(self.pixel(self._chosen), 13))


def _below_readout(row: Box) -> Box:
    return row.trimmed(top=_READOUT + _READOUT_GAP)
