"""Inertia while a centroid is carried out of a trap, and while the loop runs on from there."""

from dataclasses import replace

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.numbers import Figures, percent
from kmeans_core.stories.trap.carry import Carry
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.chart import Chart
from kmeans_scenes.parts.motion import phase
from kmeans_scenes.parts.text import Text
from kmeans_scenes.trap.boxes import LaneBoxes
from kmeans_scenes.trap.lane import heading
from kmeans_scenes.words import _

_NAMES = 44  # the height of the row below the chart
_BELOW, _ABOVE = 44, -16  # from a level line to the baseline of its name
_LEAST_CLIMB = 24  # pixels; any less looks flat
_LENS, _LENS_GAP = 96, 44


class Hill(Part):
    """The climb and the fall share one scale. A climb too slight for it also gets a `Lens`."""

    def __init__(self, boxes: LaneBoxes, carry: Carry, best: float, figures: Figures) -> None:
        self._carry, self._best = carry, best
        # The chart runs from 0 to 1 across. The hand lets go here, beyond the lines' names.
        self._release = 0.7 if boxes.is_narrow else 0.56
        names = boxes.whole.trimmed(bottom=8).bottom_part(_NAMES)
        self._frame = frame = replace(boxes.picture, bottom=names.top)
        above, below = (np.interp(frame.height, [220, 600], ends) for ends in ([58, 90], [52, 70]))
        side = boxes.margin + 4
        plot = frame.trimmed(left=side, top=float(above), right=side, bottom=float(below))
        low, top = min(best, carry.run.inertia), float(carry.profile.max())
        is_slight = plot.height * (top - carry.profile[0]) / (top - low) < _LEAST_CLIMB
        self._lens = None
        if is_slight and plot.height > 2 * (_LENS + _LENS_GAP):
            self._lens = Lens(plot.left_part(self._release * plot.width).top_part(_LENS), carry)
            plot = plot.trimmed(top=_LENS + _LENS_GAP)
        self._chart = chart = Chart(plot, (0, 1), (low, top), ticks=(0, 0), baseline=False)
        self._rise_baseline = frame.top + float(above) / 2 + 9
        self._carried = self._half_steps = 0.0
        grey, warning = theme().secondary, theme().warning
        title = heading(_("Inertia"), "", boxes)[0]
        levels = (_level(plot, chart.y(each)) for each in (carry.profile[0], best))
        trapped = _("trapped: {inertia}").format(inertia=figures(carry.profile[0]))
        good = _("good start: {inertia}").format(inertia=figures(best))
        self.trap_name = Text(trapped, (0, 0), colour=grey, max_width=plot.width, halo=4)
        at = (plot.left, chart.y(best) + _BELOW)
        self.best_name = Text(good, at, colour=grey, max_width=plot.width, halo=4)
        self._area = Shape(fill=warning, opacity=0.18, layer=Layer.CELLS)
        self._by_hand = Shape(stroke=warning, width=5)
        self._by_loop = Shape(stroke=theme().text, width=5)
        self._ball = Shape(fill=theme().cluster(carry.route.cluster), stroke=theme().text, halo=3)
        # Note: A rise in inertia, drawn larger than it is.
        rise = (_("+{climb}, magnified") if self._lens else "+{climb}").format(
            climb=percent(carry.climb)
        )
        self.rise = Text(
            rise, (0, 0), size=36 if self._lens else 44, bold=True, colour=warning, halo=4
        )
        hand = Text(_("carried by hand"), (0, 0), colour=warning, align="centre", bold=True)
        loop = Text(_("the loop"), (0, 0), align="centre", bold=True)
        middle = names.left if boxes.is_narrow else chart.x(self._release / 2)
        hand.place((max(middle, names.left + hand.span / 2), names.bottom))
        x = max(chart.x((self._release + 1) / 2), hand.box.right + 24 + loop.span / 2)
        loop.place((min(x, names.right - loop.span / 2), names.bottom))
        release = chart.x(self._release)
        divide = outlines.segments((release, frame.top), (release, frame.bottom))
        super().__init__(
            self._chart,
            Shape(outlines.rectangle(frame), fill=theme().stage, layer=Layer.STAGE),
            Shape(
                outlines.joined(outlines.rectangle(frame), divide),
                stroke=theme().line,
                width=2,
                layer=Layer.BORDERS,
            ),
            *(title, hand, loop),
            *(*levels, self.trap_name, self.best_name),
            *(self._area, self._by_hand, self._by_loop, self._ball, self.rise),
        )
        if self._lens:
            self.add(self._lens)
        self._place_the_words()
        self._redraw()

    @property
    def trap(self) -> Floats:
        """The pixel from which the climb starts."""
        return self._chart.place(0, self._carry.profile[0])

    def carried(self, share: float) -> None:
        self._carried = share
        self._redraw()

    def looped(self, half_steps: float) -> None:
        self._half_steps = half_steps
        self._redraw()

    def _redraw(self) -> None:
        profile, steps = self._carry.profile, self._carry.run.half_steps
        hand = self._curve(profile, 0, self._release, self._carried * (len(profile) - 1))
        loop = self._curve(steps, self._release, 1, max(0, self._half_steps - 1))
        level = self._chart.y(profile[0])
        self._by_hand.set_outline(outlines.polyline(hand))
        self._by_loop.set_outline(outlines.polyline(loop if self._half_steps > 1 else loop[:0]))
        self._area.set_outline(_area_above(hand, level))
        self._ball.set_outline(outlines.circles((loop if self._half_steps else hand)[-1], 12))
        summit = self._carry.summit
        self.rise.paint(opacity=phase(self._carried, 0.9 * summit, summit))
        if self._lens:
            self._lens.carried(self._carried)

    def _place_the_words(self) -> None:
        profile, chart, plot = self._carry.profile, self._chart, self._chart.box
        level = chart.y(profile[0])
        # The name goes on whichever side of the line the curve does not cross, if it fits there.
        dips = profile[0] - profile.min() > 0.04 * (profile.max() - profile[0])
        if dips and self.trap_name.span < plot.right - self._chart.x(self._release):
            self.trap_name.place((plot.right - self.trap_name.span, level + _ABOVE))
        elif self._chart.y(self._best) - level < _BELOW + 8:
            self.trap_name.place((plot.left, level + _ABOVE))  # The best line leaves no room.
        else:
            self.trap_name.place((plot.left, level + _BELOW))
        span = self.rise.span
        x = min(
            chart.x(self._carry.summit * self._release) - span / 2,
            chart.x(self._release) - span - 12,
        )
        self.rise.place((max(x, plot.left), self._rise_baseline))

    def _curve(self, values: Floats, left: float, right: float, reached: float) -> Floats:
        """The corners of evenly spaced values, up to the fractional index `reached`."""
        indices = np.append(np.arange(int(reached) + 1), reached)
        heights = np.interp(indices, np.arange(len(values)), values)
        across = left + (right - left) * indices / (len(values) - 1)
        return self._frame.clamp(self._chart.place(across, heights))


class Lens(Part):
    """The climb again, stretched to the height of a box that stands right above it."""

    def __init__(self, box: Box, carry: Carry) -> None:
        profile, summit = carry.profile, int(carry.profile.argmax())
        low = profile[: summit + 1].min()  # Inertia may fall before it climbs.
        chart = Chart(box, (0, 1), (low, profile.max()), ticks=(0, 0), baseline=False)
        self._pixels = chart.place(np.linspace(0, 1, len(profile)), profile)
        self._inside = int(np.append(profile < low, True).argmax())
        warning = theme().warning
        self._area = Shape(fill=warning, opacity=0.18, layer=Layer.CELLS)
        self._line = Shape(stroke=warning, width=3)
        self._edge = Shape(
            outlines.rectangle(box.inset(-12), 12), stroke=theme().secondary, width=2
        )
        super().__init__(self._area, self._line, self._edge)

    def carried(self, share: float) -> None:
        """It is empty, and so unseen, until the climb begins."""
        reached = 1 + round(share * (len(self._pixels) - 1))
        path = self._pixels[: min(reached, self._inside)]
        self._line.set_outline(outlines.polyline(path))
        self._area.set_outline(_area_above(path, path[0, 1]))
        self._edge.paint(opacity=phase(share, 0, 0.03))


def _level(plot: Box, y: float) -> Shape:
    line = outlines.dashed([(plot.left, y), (plot.right, y)])
    return Shape(line, stroke=theme().secondary, width=2, layer=Layer.BORDERS)


def _area_above(path: Floats, level: float) -> Floats:
    return outlines.polygon(np.vstack([np.minimum(path, (np.inf, level)), (path[-1, 0], level)]))
