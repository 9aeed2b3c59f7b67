"""The panel that follows a run: round, step, inertia, its curve and the points that switched."""

from manim import linear

from kmeans_core.algorithm.trace import Trace
from kmeans_core.numbers import Figures, whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.curve import InertiaCurve
from kmeans_scenes.parts.layout import PANEL, Stack
from kmeans_scenes.parts.motion import animation, together
from kmeans_scenes.parts.panel import Readout, Steps, heading
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _, pgettext

ASSIGN, UPDATE = 0, 1


class RoundHeading(Part):
    """The round's number above the two steps."""

    HEIGHT = 144

    def __init__(self, box: Box) -> None:
        self.title = heading(pgettext("before round 1", "Start"), box)
        self.steps = Steps(box.top_part(self.HEIGHT).bottom_part(68))
        super().__init__(self.title, self.steps)

    def announce(self, index: int, step: int) -> Tween:
        """Light a step of the round with this index, counted from 0."""
        return together(self.title.change(_round_name(index)), self.steps.light(step))

    def conclude(self, run: Trace) -> Tween:
        words = _("Settled in round {number}") if run.converged else _("Stopped in round {number}")
        words = words.format(number=whole(len(run.rounds)))
        return together(self.title.change(words), self.steps.light(None))


class RunPanel(Part):
    """`figures` writes this run's inertias. Rounds are given by index, counted from 0."""

    def __init__(self, run: Trace, box: Box = PANEL) -> None:
        self._run, self.figures = run, Figures(run.half_steps)
        grey, stack = theme().secondary, Stack(box)
        self.heading = RoundHeading(stack.take(RoundHeading.HEIGHT))
        row = stack.take(82)
        name = Text(_("Inertia"), (row.left, row.bottom), colour=grey, max_width=row.width / 2)
        self.change = Text("", (row.right, row.bottom), colour=grey, align="right", tabular=True)
        row = stack.take(94)
        self.inertia = Text(
            "–", (row.left, row.bottom), size=92, bold=True, tabular=True, max_width=row.width
        )
        row = stack.take_last(104, gap=6)
        self.switched = Readout(_("Points that switched"), "–", row.bottom, row)
        self.curve = InertiaCurve(stack.rest.trimmed(top=52), run.half_steps)
        super().__init__(self.heading, name, self.change, self.inertia, self.curve, self.switched)

    def assigned(self, index: int) -> Tween:
        """The outcome of an assignment. In round 1 no point has a cluster to switch from."""
        each = self._run.rounds[index]
        before = self._run.rounds[index - 1].inertia if index else each.inertia_assigned
        return together(
            self.inertia.change(self.figures(each.inertia_assigned)),
            self.change.change(self.figures.change(before, each.inertia_assigned)),
            self.switched.value.change(whole(each.switched) if index else "–"),
            self.curve.extend(2 * index + 1).lasting(0.4),
        )

    @animation(1.2)
    def updating(self, index: int) -> Update:
        """Play it with the glide, for as long: it shows the inertia of each moment on the way."""
        each = self._run.rounds[index]

        def update(progress: float) -> None:
            now = each.inertia_during_update(progress)
            self.inertia.set_text(self.figures(now))
            if progress:
                self.change.set_text(self.figures.change(each.inertia_assigned, now))
            self.curve.jump(2 * index + 1 + progress)

        return update

    @animation(3.0, linear)
    def fast_forward(self, indices: range) -> Update:
        def update(progress: float) -> None:
            index = indices[min(int(progress * len(indices)), len(indices) - 1)]
            each = self._run.rounds[index]
            name = _round_name(index)
            self.heading.title.set_text(f"{name} ▶▶" if progress < 1 else name)
            self.inertia.set_text(self.figures(each.inertia))
            self.change.set_text("")
            self.switched.value.set_text(whole(each.switched))
            self.curve.jump(2 * (indices.start + progress * len(indices)))

        return update


def _round_name(index: int) -> str:
    return _("Round {number}").format(number=whole(index + 1))
