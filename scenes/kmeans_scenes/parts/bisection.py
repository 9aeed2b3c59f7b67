"""The marks of a perpendicular bisector, as in a geometry book."""

import numpy as np

from kmeans_core.algorithm import voronoi
from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.motion import animation, between, draw
from kmeans_scenes.parts.text import Text


def axes_of(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """Unit vectors from the first point to the second, and along their bisector, upwards."""
    towards = (second - first) / (np.hypot(*(second - first)) or 1)
    along = towards[::-1] * (1, -1)
    return towards, along if along[1] <= 0 else -along


def right_angle(first: Floats, second: Floats, size: float) -> Floats:
    """The little square between two points' link and their bisector."""
    towards, along = axes_of(first, second)
    corners = size * np.array([towards, towards + along, along])
    return outlines.polyline((first + second) / 2 + corners)


def is_inside(pixels: Floats, box: Box) -> bool:
    return bool((box.clamp(pixels) == pixels).all())


def part_inside(start: Floats, end: Floats, box: Box) -> Floats:
    """(2, 2) the ends of a segment that starts in the box, cut off where it leaves it."""
    step = end - start
    shares = np.divide(box.clamp(end) - start, step, out=np.ones(2), where=step != 0)
    return np.array([start, start + step * shares.min()])


class BorderValue(Part):
    """A number on a plate, at the foot of a border on a number line."""

    def __init__(self, words: str, x: float, inside: Box) -> None:
        text = Text(words, (0, 0), size=38, bold=True, align="centre", middle=True)
        reach = text.span / 2 + 14
        x, y = np.clip(x, inside.left + reach, inside.right - reach), inside.bottom - 44
        self.box = Box(x - reach, y - 28, x + reach, y + 28)
        plate = Shape(outlines.rectangle(self.box, 12), fill=theme().page, stroke=theme().text)
        super().__init__(plate, text.place((x, y)))


class Bisection(Part):
    """The `line` of ties between two points, and the `link` that it halves.

    Nothing shows until its animation has played. A number line has no angle to mark, and nothing is
    drawn outside the `box`.
    """

    def __init__(self, first: Floats, second: Floats, box: Box, flat: bool = False) -> None:
        self._first, self._second, self._flat = first, second, flat
        self.middle = (first + second) / 2
        ends = voronoi.bisector(first, second, box.bounds)
        self.is_in_view = len(ends) > 0
        self.ends = ends if self.is_in_view else np.array([self.middle] * 2)
        self._box, self._middle_shows = box, is_inside(self.middle, box)
        self.line = Shape(stroke=theme().text, width=4, layer=Layer.SPOKES + 0.5)
        self.link = Shape(stroke=theme().secondary, width=3, layer=Layer.SPOKES)
        self.ticks, self._angle = (
            Shape(stroke=theme().text, width=4, layer=Layer.MARKS + 0.5) for _ in range(2)
        )
        self._dot = Shape(fill=theme().text)
        self.marks = Part(self.link, self.ticks, self._angle, self._dot)
        super().__init__(self.line, self.marks)

    def join(self) -> Tween:
        return draw(self.link, part_inside(self._first, self._second, self._box), dashed=True)

    @animation(0.6)
    def halve(self) -> Update:
        """A dot on the midpoint, and one tick on each of the equal halves."""
        quarters = np.array([between(self._first, self._second, share) for share in (0.25, 0.75)])
        across = 16 * axes_of(self._first, self._second)[1]

        def update(progress: float) -> None:
            ticks = outlines.segments(quarters - across * progress, quarters + across * progress)
            self.ticks.set_outline(ticks).paint(opacity=min(1.0, 4 * progress))
            self._dot.set_outline(outlines.circles(self.middle, 8 * progress))

        return update

    @animation(0.5)
    def square(self) -> Update:
        # Between close points it is smaller, to stay clear of the tick.
        size = float(np.clip(np.hypot(*(self._second - self._first)) / 7, 16, 30))

        def update(progress: float) -> None:
            if progress and self._middle_shows and not self._flat:
                self._angle.set_outline(right_angle(self._first, self._second, size * progress))

        return update

    @animation(0.7)
    def spread(self) -> Update:
        """Draw the line outwards from the midpoint, or from its own middle if that is hidden."""
        start = self.middle if self._middle_shows else self.ends.mean(0)

        def update(progress: float) -> None:
            if self.is_in_view:
                self.line.set_outline(outlines.polyline(between(start, self.ends, progress)))
                self.line.paint(opacity=min(1.0, 20 * progress))

        return update
