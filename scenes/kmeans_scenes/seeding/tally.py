"""Many runs as a block of dots, solid for each that reached the best."""

import numpy as np
from manim import linear

from kmeans_core.arrays import Bools
from kmeans_core.numbers import percent, whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.motion import animation, between, staggered
from kmeans_scenes.parts.outcomes import Outcomes
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _

_DOTS_PER_COLUMN = 5
_NAME_WIDTH, _SHARE_WIDTH = 450, 270


class Tally(Part):
    """A name, a level block of dots, and the share that reached the best."""

    def __init__(self, box: Box, name: str, detail: str, reached: Bools) -> None:
        self._reached, grey, middle = reached, theme().secondary, box.centre[1]
        block = box.trimmed(left=_NAME_WIDTH, right=_SHARE_WIDTH)
        pitch = (block.width - 40) / np.ceil(len(reached) / _DOTS_PER_COLUMN)
        columns, rows = np.divmod(np.arange(len(reached)), _DOTS_PER_COLUMN)
        self._slots = np.column_stack([columns + 0.5, rows - (_DOTS_PER_COLUMN - 1) / 2]) * pitch
        self._slots += (block.left + 20, middle)
        self._dots = Outcomes(0.4 * pitch)
        left, right, room = box.left + 28, box.right - 28, _NAME_WIDTH - 30
        self._share = Text(
            "–", (right, middle + 6), size=68, bold=True, align="right", tabular=True
        )
        self._count = Text("", (right, middle + 58), colour=grey, align="right", tabular=True)
        super().__init__(
            Shape(outlines.rectangle(box, 14), fill=theme().stage, layer=Layer.STAGE),
            Text(name, (left, middle - 4), size=41, bold=True, max_width=room),
            Text(detail, (left, middle + 48), colour=grey, max_width=room),
            self._dots,
            self._share,
            self._count,
        )

    @animation(1.1, linear)
    def count(self) -> Update:
        """The runs arrive in the order of their seeds."""

        def update(progress: float) -> None:
            so_far = self._reached[: round(progress * len(self._reached))]
            self._dots.jump(self._slots[: len(so_far)], so_far)
            words = _("{reached} of {runs}").format(
                reached=whole(int(so_far.sum())), runs=whole(len(so_far))
            )
            self._count.set_text(words if len(so_far) else "")

        return update

    def sum_up(self) -> Tween:
        """Those that reached the best gather on the left, and make a bar with its share."""
        share = self._share.change(percent(float(self._reached.mean()), 3))
        return staggered(self._sort(), share, lag=0.8)

    @animation(1.1)
    def _sort(self) -> Update:
        ranks = np.argsort(np.argsort(~self._reached, kind="stable"))
        start, end = self._slots, self._slots[ranks]
        return lambda progress: self._dots.jump(between(start, end, progress), self._reached)
