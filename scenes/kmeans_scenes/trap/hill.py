"""Inertia while a centroid is carried out of a trap, and while the loop runs on from there."""

from dataclasses import replace

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.numbers import Figures, percent
from kmeans_core.stories.trap.carry import Carry
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.chart import Chart
from kmeans_scenes.parts.motion import animation, phase
from kmeans_scenes.parts.text import Text
from kmeans_scenes.trap.boxes import LaneBoxes
from kmeans_scenes.trap.lane import heading
from kmeans_scenes.words import _

_NAMES = 44  # the height of the row below the chart
_BELOW, _ABOVE = 44, -16  # from a level line to the baseline of its name


class Hill(Part):
    """Starts zoomed in on the climb, which is often only a few percent."""

    def __init__(self, boxes: LaneBoxes, carry: Carry, best: float, figures: Figures) -> None:
        self._carry, self._best = carry, best
        # The chart runs from 0 to 1 across. The hand lets go here, beyond the lines' names.
        self._release = 0.7 if boxes.is_narrow else 0.56
        names = boxes.whole.trimmed(bottom=8).bottom_part(_NAMES)
        self._frame = frame = replace(boxes.picture, bottom=names.top)
        above, below = (np.interp(frame.height, [220, 600], ends) for ends in ([58, 90], [52, 70]))
        side = boxes.margin + 4
        plot = frame.trimmed(left=side, top=float(above), right=side, bottom=float(below))
        self._chart = chart = Chart(plot, (0, 1), self._heights(0), ticks=(0, 0), baseline=False)
        self._carried = self._half_steps = 0.0
        grey, warning = theme().secondary, theme().warning
        title, self._zoom_note = heading(_("Inertia"), _("zoomed in"), boxes)
        self._trap_line = Shape(stroke=grey, width=2, layer=Layer.BORDERS)
        self._best_line = Shape(stroke=grey, width=2, layer=Layer.BORDERS)
        trapped = _("trapped: {inertia}").format(inertia=figures(carry.profile[0]))
        good = _("good start: {inertia}").format(inertia=figures(best))
        self._trap_name = Text(trapped, (0, 0), colour=grey, max_width=plot.width, halo=4)
        self._best_name = Text(good, (0, 0), colour=grey, max_width=plot.width, halo=4)
        self._area = Shape(fill=warning, opacity=0.18, layer=Layer.CELLS)
        self._by_hand = Shape(stroke=warning, width=5)
        self._by_loop = Shape(stroke=theme().text, width=5)
        self._ball = Shape(fill=theme().cluster(carry.route.cluster), stroke=theme().text, halo=3)
        self._rise = Text(f"+{percent(carry.climb)}", (0, 0), size=44, bold=True, colour=warning)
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
            *(self._zoom_note, self._trap_line, self._best_line, self._trap_name, self._best_name),
            *(self._area, self._by_hand, self._by_loop, self._ball, self._rise),
        )
        self._redraw()

    def carried(self, share: float) -> None:
        self._carried = share
        self._redraw()

    def looped(self, half_steps: float) -> None:
        self._half_steps = half_steps
        self._redraw()

    @animation(1.3)
    def zoom_out(self) -> Update:
        def update(progress: float) -> None:
            self._chart.rescale(up=self._heights(progress))
            self._zoom_note.paint(opacity=1 - phase(progress, 0, 0.5))
            self._redraw()

        return update

    def _heights(self, zoomed_out: float) -> tuple[float, float]:
        """The chart's range: from the climb alone at 0, to all the way down at 1."""
        profile = self._carry.profile
        top = float(profile.max())
        dip = profile[: profile.argmax() + 1].min()  # Inertia may fall before it climbs.
        close = max(1.25 * (top - profile[0]), top - dip)
        far = top - min(self._best, self._carry.run.inertia)
        return top - close * (far / close) ** zoomed_out, top

    def _redraw(self) -> None:
        profile, steps, plot = self._carry.profile, self._carry.run.half_steps, self._chart.box
        hand = self._curve(profile, 0, self._release, self._carried * (len(profile) - 1))
        loop = self._curve(steps, self._release, 1, max(0, self._half_steps - 1))
        level = self._chart.y(profile[0])
        self._by_hand.set_outline(outlines.polyline(hand))
        self._by_loop.set_outline(outlines.polyline(loop if self._half_steps > 1 else loop[:0]))
        above = np.minimum(hand, (np.inf, level))
        self._area.set_outline(outlines.polygon(np.vstack([above, (hand[-1, 0], level)])))
        self._ball.set_outline(outlines.circles((loop if self._half_steps else hand)[-1], 12))
        self._rule(self._trap_line, level)
        # The name goes on whichever side of the line the curve does not cross, if it fits there.
        dips = profile[0] - profile.min() > 0.04 * (profile.max() - profile[0])
        if dips and self._trap_name.span < plot.right - self._chart.x(self._release):
            self._trap_name.place((plot.right - self._trap_name.span, level + _ABOVE))
        elif self._chart.y(self._best) - level < _BELOW + 8:
            self._trap_name.place((plot.left, level + _ABOVE))  # The best line leaves no room.
        else:
            self._trap_name.place((plot.left, level + _BELOW))
        self._show_best()
        self._show_rise()

    def _show_best(self) -> None:
        level = min(self._chart.y(self._best), self._frame.bottom)
        shown = phase(self._frame.bottom - level, 44, 52)
        self._rule(self._best_line.paint(opacity=phase(self._frame.bottom - level, 0, 30)), level)
        self._best_name.place((self._chart.box.left, level + _BELOW)).paint(opacity=shown)

    def _show_rise(self) -> None:
        summit, chart, span = self._carry.summit, self._chart, self._rise.span
        x = chart.x(summit * self._release) - span / 2
        x = min(max(x, chart.box.left), chart.x(self._release) - span - 12)
        self._rise.place((x, (chart.box.top + self._frame.top) / 2 + 13))
        self._rise.paint(opacity=phase(self._carried, 0.9 * summit, summit))

    def _rule(self, line: Shape, level: float) -> None:
        plot = self._chart.box
        line.set_outline(outlines.dashed([(plot.left, level), (plot.right, level)]))

    def _curve(self, values: Floats, left: float, right: float, reached: float) -> Floats:
        """The corners of evenly spaced values, up to the fractional index `reached`."""
        indices = np.append(np.arange(int(reached) + 1), reached)
        heights = np.interp(indices, np.arange(len(values)), values)
        across = left + (right - left) * indices / (len(values) - 1)
        return self._frame.clamp(self._chart.place(across, heights))
