"""An axis that lights up while the voice names it."""

from manim import linear

from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.shape import Shape, set_visibility
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between, phase
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.theme import mix


class AxisLight(Shape):
    """An arrow along the stage's edge, for axis 0 (across) or 1 (upwards)."""

    def __init__(self, stage: Stage, axis: int) -> None:
        super().__init__(stroke=theme().text, width=6)
        box = stage.box
        self._start = (box.left, box.bottom)
        self._end = (box.left, box.top) if axis else (box.right, box.bottom)
        self._name = stage.axes.names[axis]

    @animation(2.2, linear)
    def sweep(self) -> Update:
        """The arrow runs the length of the axis, whose name is bright until it fades."""

        def update(progress: float) -> None:
            tip = between(self._start, self._end, 0.05 + 0.95 * phase(progress, 0, 0.6))
            level = phase(progress, 0, 0.15) - phase(progress, 0.85, 1)
            set_visibility(self.set_outline(outlines.arrow(self._start, tip, head=24)), level)
            self._name.paint(fill=mix(theme().secondary, theme().text, level))

        return update
