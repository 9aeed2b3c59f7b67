"""Inertia while a centroid is carried out of a trap, and while the loop runs on from there."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.numbers import Figures, percent
from kmeans_core.stories.trap.carry import Carry
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between, phase
from kmeans_scenes.parts.text import Text

_BY_HAND = 0.56  # of the width


class Hill(Part):
    """Starts zoomed in on the climb, which is often only a few percent."""

    def __init__(self, box: Box, carry: Carry, best: float, figures: Figures) -> None:
        self._carry, self._best = carry, best
        self._frame = frame = Box(box.left, box.top + 72, box.right, box.bottom - 52)
        self._plot = plot = Box(box.left + 36, frame.top + 90, box.right - 36, frame.bottom - 70)
        self._release = plot.left + _BY_HAND * plot.width
        self._carried = self._half_steps = self._zoomed_out = 0.0
        grey, warning = theme().secondary, theme().warning
        self._scale = Text("zoomed in", (box.right, box.top + 48), colour=grey, align="right")
        self._trap_line = Shape(stroke=grey, width=2, layer=Layer.BORDERS)
        self._best_line = Shape(stroke=grey, width=2, layer=Layer.BORDERS)
        self._trap_name = Text(f"trapped: {figures(carry.profile[0])}", (0, 0), colour=grey)
        self._best_name = Text(f"good start: {figures(best)}", (0, 0), colour=grey)
        self._area = Shape(fill=warning, opacity=0.18, layer=Layer.CELLS)
        self._by_hand = Shape(stroke=warning, width=5)
        self._by_loop = Shape(stroke=theme().text, width=5)
        self._ball = Shape(fill=theme().cluster(carry.route.cluster), stroke=theme().text, halo=3)
        self._rise = Text(f"+{percent(carry.climb)}", (0, 0), size=44, bold=True, colour=warning)
        hand = ((plot.left + self._release) / 2, box.bottom - 4)
        loop = ((self._release + plot.right) / 2, box.bottom - 4)
        self._loop_name = Text("the loop", loop, align="centre", bold=True)
        divide = outlines.segments((self._release, frame.top), (self._release, frame.bottom))
        super().__init__(
            Shape(outlines.rectangle(frame), fill=theme().stage, layer=Layer.STAGE),
            Shape(
                outlines.joined(outlines.rectangle(frame), divide),
                stroke=theme().line,
                width=2,
                layer=Layer.BORDERS,
            ),
            Text("Inertia", (box.left, box.top + 48), size=44, bold=True),
            Text("carried by hand", hand, colour=warning, align="centre", bold=True),
            *(self._scale, self._trap_line, self._best_line, self._trap_name, self._best_name),
            *(self._area, self._by_hand, self._by_loop, self._ball, self._rise, self._loop_name),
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
            self._zoomed_out = progress
            self._scale.paint(opacity=1 - phase(progress, 0, 0.5))
            self._redraw()

        return update

    def _height(self, inertia: Floats | float) -> Floats:
        profile, plot = self._carry.profile, self._plot
        top = profile.max()
        close, far = 1.25 * (top - profile[0]), top - min(self._best, self._carry.run.inertia)
        span = close * (far / close) ** self._zoomed_out
        return np.asarray(plot.top + (top - inertia) / span * plot.height)

    def _redraw(self) -> None:
        profile, steps, plot = self._carry.profile, self._carry.run.half_steps, self._plot
        hand = self._curve(profile, plot.left, self._release, self._carried * (len(profile) - 1))
        loop = self._curve(steps, self._release, plot.right, max(0, self._half_steps - 1))
        level = float(self._height(profile[0]))
        self._by_hand.set_outline(outlines.polyline(hand))
        self._by_loop.set_outline(outlines.polyline(loop if self._half_steps > 1 else loop[:0]))
        above = np.minimum(hand, (np.inf, level))
        self._area.set_outline(outlines.polygon(np.vstack([above, (hand[-1, 0], level)])))
        self._ball.set_outline(outlines.circles((loop if self._half_steps else hand)[-1], 12))
        self._rule(self._trap_line, level)
        # The name goes on whichever side of the line the curve does not cross.
        left, right = (plot.left, level + 44), (plot.right - self._trap_name.span, level - 16)
        dips = profile[0] - profile.min() > 0.04 * (profile.max() - profile[0])
        self._trap_name.place(right if dips else left)
        self._show_best()
        self._show_rise()

    def _show_best(self) -> None:
        level = min(float(self._height(self._best)), self._frame.bottom)
        shown = phase(self._frame.bottom - level, 48, 66)
        self._rule(self._best_line.paint(opacity=phase(self._frame.bottom - level, 0, 30)), level)
        self._best_name.place((self._plot.left, level + 44)).paint(opacity=shown)

    def _show_rise(self) -> None:
        summit, plot = self._carry.summit, self._plot
        across = float(between(plot.left, self._release, summit)) - self._rise.span / 2
        across = min(max(across, plot.left), self._release - self._rise.span - 12)
        self._rise.place((across, plot.top - 28))
        self._rise.paint(opacity=phase(self._carried, 0.9 * summit, summit))

    def _rule(self, line: Shape, level: float) -> None:
        line.set_outline(outlines.dashed([(self._plot.left, level), (self._plot.right, level)]))

    def _curve(self, values: Floats, left: float, right: float, reached: float) -> Floats:
        """The corners of evenly spaced values, up to the fractional index `reached`."""
        indices = np.append(np.arange(int(reached) + 1), reached)
        heights = self._height(np.interp(indices, np.arange(len(values)), values))
        across = left + (right - left) * indices / (len(values) - 1)
        return self._frame.clamp(np.column_stack([across, heights]))
