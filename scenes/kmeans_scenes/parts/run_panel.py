"""The panel that follows a run: round, step, inertia, its curve and the points that switched."""

import math

from manim import linear

from kmeans_core.algorithm.trace import Trace
from kmeans_core.numbers import Figures, whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.curve import InertiaCurve
from kmeans_scenes.parts.layout import PANEL, Stack
from kmeans_scenes.parts.motion import animation, between, together
from kmeans_scenes.parts.panel import Readout, Steps, heading, is_low
from kmeans_scenes.parts.text import Text, width_of
from kmeans_scenes.words import _, pgettext

ASSIGN, UPDATE = 0, 1
_STEPS_WIDTH = 400  # in a low panel, where the curve stands below them
_STEP_MARGINS = 40  # of a button, with room for its name in bold
# The least heights, in pixels, for three rows of numbers, for a curve with its rounds' numbers,
# and for a word below those.
_THREE_ROWS, _NUMBERED_CURVE, _NAMED_CURVE = 160, 170, 260


class RoundHeading(Part):
    """The round's number above the two steps, or beside them in a wide, low box."""

    HEIGHT, LOW_HEIGHT = 144, 56

    def __init__(self, box: Box) -> None:
        if is_low(box):
            widest = max(width_of(_("Assign")), width_of(_("Update")))
            width = max(_STEPS_WIDTH, 2 * (widest + _STEP_MARGINS))
            title, steps = box.top_part(self.LOW_HEIGHT).split(width, gap=24)
            title = title.moved(0, 4)
        else:
            title, steps = box, box.top_part(self.HEIGHT).bottom_part(68)
        self.title = heading(pgettext("before round 1", "Start"), title)
        self.steps = Steps(steps)
        super().__init__(self.title, self.steps)

    @classmethod
    def height_in(cls, panel: Box) -> float:
        return cls.LOW_HEIGHT if is_low(panel) else cls.HEIGHT

    def announce(self, index: int, step: int) -> Tween:
        """Light a step of the round with this index, counted from 0."""
        return together(self.title.change(_round_name(index)), self.steps.light(step))

    def conclude(self, run: Trace) -> Tween:
        words = _("Settled in round {number}") if run.converged else _("Stopped in round {number}")
        words = words.format(number=whole(len(run.rounds)))
        return together(self.title.change(words), self.steps.light(None))


class RunPanel(Part):
    """`figures` writes this run's inertias. Rounds are given by index, counted from 0.

    Its members are the `heading`, the `score` (inertia and its change), `switched` and the `curve`.
    """

    def __init__(self, run: Trace, box: Box = PANEL) -> None:
        self._run, self.figures = run, Figures(run.half_steps)
        stack = Stack(box)
        self.heading = RoundHeading(stack.take(RoundHeading.height_in(box)))
        super().__init__(self.heading)
        if not is_low(box):
            self._add_inertia(stack.take(82), stack.take(94), size=92)
            self._add_switched(_("Points that switched"), stack.take_last(104, gap=6))
            curve = stack.rest.trimmed(top=52)
        elif stack.rest.height >= _THREE_ROWS:
            curve = self._add_beside_the_curve(stack.rest)
        else:
            curve = self._add_in_one_row(stack.rest)
        self.curve = InertiaCurve(
            curve,
            run.half_steps,
            numbered=curve.height >= _NUMBERED_CURVE,
            # Note: The name of an axis that counts rounds of the loop.
            name=_("round") if curve.height >= _NAMED_CURVE else "",
        )
        self.add(self.curve)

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
    def updating(self, index: int, part: tuple[float, float] = (0, 1)) -> Update:
        """Play it with the glide, for as long: it shows the inertia of each moment on the way.

        If only some centroids glide, `part` is the share of the fall before it and after it.
        """
        each = self._run.rounds[index]

        def update(progress: float) -> None:
            fallen = float(between(*part, 1 - (1 - progress) ** 2))
            # The moment at which it would have fallen as far if all the centroids glided.
            moment = 1 - math.sqrt(1 - fallen)
            now = each.inertia_during_update(moment)
            self.inertia.set_text(self.figures(now))
            if progress:
                self.change.set_text(self.figures.change(each.inertia_assigned, now))
            self.curve.jump(2 * index + 1 + moment)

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

    def _add_beside_the_curve(self, box: Box) -> Box:
        """Returns the room that is left for the curve."""
        numbers, curve = box.split(_STEPS_WIDTH, gap=40)
        rows, roomy = Stack(numbers), min(1.0, box.height / 320)
        size = max(56, 92 * roomy)
        self._add_inertia(rows.take(max(46, 82 * roomy)), rows.take(size + 2), size)
        self._add_switched(_("Points that switched"), rows.take(min(92, rows.rest.height - 6)))
        return curve.trimmed(top=32 * roomy, bottom=6)

    def _add_in_one_row(self, box: Box) -> Box:
        """Returns the room that is left for the curve. There is none for the latest change."""
        y = box.centre[1] + 24
        name = Text(_("Inertia"), (box.left, y), colour=theme().secondary, max_width=170)
        widest = self.figures(self._run.half_steps.max())
        at = (box.left + name.span + 18, y)
        self.inertia = Text(widest, at, size=46, bold=True, tabular=True, max_width=280)
        left = at[0] + self.inertia.span + 24
        self.change = Text("", at).paint(opacity=0)
        self.score = Part(name, self.inertia.set_text("–"))
        self.add(self.score)
        most = whole(max((each.switched for each in self._run.rounds[1:]), default=0))
        width = 180 + Text(most, at, size=46, bold=True, tabular=True).span
        row = Box(box.right - max(width, 230), box.top, box.right, y)
        # Note: Short for “Points that switched” cluster, beside their number.
        self._add_switched(_("Switched"), row)
        return Box(left, box.top + 6, row.left - 24, box.bottom)

    def _add_inertia(self, above: Box, row: Box, size: float) -> None:
        grey, y = theme().secondary, above.bottom
        name = Text(_("Inertia"), (above.left, y), colour=grey, max_width=above.width / 2)
        self.change = Text("", (above.right, y), colour=grey, align="right", tabular=True)
        self.inertia = Text(
            "–", (row.left, row.bottom), size=size, bold=True, tabular=True, max_width=row.width
        )
        self.score = Part(name, self.change, self.inertia)
        self.add(self.score)

    def _add_switched(self, name: str, row: Box) -> None:
        self.switched = Readout(name, "–", row.bottom, row)
        if self.switched.label.words.endswith("…"):  # The rows' own noun is too long.
            self.switched = Readout(_("Switched"), "–", row.bottom, row)
        self.add(self.switched)


def _round_name(index: int) -> str:
    return _("Round {number}").format(number=whole(index + 1))
