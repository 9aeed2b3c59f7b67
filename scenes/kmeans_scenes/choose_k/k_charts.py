"""Charts that stand one above the other and share an axis of k."""

from collections.abc import Callable, Mapping

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.parts.panel import Readout
from kmeans_scenes.parts.text import Text
from kmeans_scenes.theme import mix

_TITLE, _GAP = 66, 30


class KAxis(Part):
    """The numbers along the bottom of `box`."""

    def __init__(self, box: Box, largest: int) -> None:
        self.box = Box(box.left, box.top, box.right, box.bottom - 46)
        self.pitch = box.width / largest
        super().__init__()
        for k in range(1, largest + 1):
            if largest <= 12 or k == 1 or k % 5 == 0:
                at = (float(self.across(k)), box.bottom)
                self.add(Text(str(k), at, colour=theme().secondary, align="centre"))

    def across(self, k: float | Floats) -> Floats:
        return np.asarray(self.box.left + self.pitch * (k - 0.5))

    def rows(self, count: int) -> list[tuple[float, float]]:
        """The top and bottom of each of so many charts."""
        step = (self.box.height + _GAP) / count
        return [
            (self.box.top + i * step, self.box.top + (i + 1) * step - _GAP) for i in range(count)
        ]


class KChart(Part):
    """A value for each k, as a curve or bars, shown as far as `reached`. A band marks one k."""

    def __init__(
        self,
        axis: KAxis,
        row: tuple[float, float],
        name: str,
        values: Mapping[int, float],
        written: Callable[[float], str],
        bars: bool = False,
    ) -> None:
        self._axis, self._values, self._written, self._bars = axis, values, written, bars
        self._ks = np.array(list(values), dtype=float)
        heights = np.array(list(values.values()))
        self._low, self._high = min(0.0, heights.min()), heights.max()
        self._row, self.reached, self._marked = np.array(row), 0.0, 1.0
        self._chosen: int | None = None
        ink, grey = theme().text, mix(theme().page, theme().secondary, 0.62)
        self.readout = Readout(name, "", 0, axis.box, size=42)
        self._band = Shape(fill=mix(theme().page, ink, 0.11), layer=Layer.STAGE)
        self._floor = Shape(stroke=theme().line, width=2, layer=Layer.BORDERS)
        self._line = Shape(stroke=ink, width=3.5)
        self._marks = Shape(fill=grey if bars else ink, layer=Layer.POINTS)
        self.choice = Shape(fill=theme().warning, halo=0 if bars else 3, layer=Layer.CENTROIDS)
        super().__init__(self.readout, self._band, self._floor, self._line, self._marks)
        self._draw()

    def pixel(self, k: int) -> Floats:
        return np.array([self._axis.across(k), self._height(self._values[k])])

    def bar(self, k: int, grown: float = 1.0) -> Box:
        x, half = float(self._axis.across(k)), min(24.0, 0.32 * self._axis.pitch)
        top, bottom = sorted((self._height(grown * self._values[k]), self._height(0)))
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
    def resize(self, row: tuple[float, float]) -> Update:
        start = self._row

        def update(progress: float) -> None:
            self._row = between(start, row, progress)
            self._draw()

        return update

    def _height(self, value: float) -> float:
        top, bottom = self._row
        share = (value - self._low) / (self._high - self._low or 1)
        return float(bottom - share * (bottom - top - _TITLE))

    def _draw(self) -> None:
        box, (top, bottom) = self._axis.box, self._row
        self.readout.label.place((box.left, top + 34))
        self.readout.value.place((box.right, top + 34))
        left, right = self._axis.across(self._marked + np.array([-0.5, 0.5]))
        self._band.set_outline(outlines.rectangle(Box(left, top + _TITLE - 14, right, bottom)))
        floor = self._height(0)
        self._floor.set_outline(outlines.segments((box.left, floor), (box.right, floor)))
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
        pixels = np.array([self.pixel(k) for k in self._values])
        whole = pixels[self._ks <= self.reached]
        tip = [np.interp(self.reached, self._ks, column) for column in pixels.T]
        self._line.set_outline(outlines.polyline([*whole, tip] if len(whole) else whole))
        self._marks.set_outline(outlines.circles(whole, min(8.0, self._axis.pitch / 5)))
        if self._chosen:
            self.choice.set_outline(outlines.circles(self.pixel(self._chosen), 13))
