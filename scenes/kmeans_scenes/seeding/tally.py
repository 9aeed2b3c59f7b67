"""Many runs as a block of dots, solid for each that reached the best."""

import numpy as np
from manim import linear

from kmeans_core.arrays import Bools, Floats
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

_DOTS_PER_COLUMN = (10, 8, 5, 4)  # Each divides the usual 200 runs.
_NAME_WIDTH, _SHARE_WIDTH, _MARGIN = 450, 270, 28
_WORDS_HEIGHT = 106  # above the dots


class Tally(Part):
    """A name, a level block of dots, and the share that reached the best.

    The dots lie between the words, or below them if `stacked`.
    """

    def __init__(
        self, box: Box, name: str, detail: str, reached: Bools, stacked: bool = False
    ) -> None:
        self._reached, grey = reached, theme().secondary
        self.successes = int(reached.sum())
        left, right = box.left + _MARGIN, box.right - _MARGIN
        if stacked:
            inside = box.trimmed(_MARGIN, top=0, right=_MARGIN, bottom=10)
            self._slots, pitch = _slots(inside.trimmed(top=_WORDS_HEIGHT), len(reached))
            spare = (inside.height - _WORDS_HEIGHT - np.ptp(self._slots[:, 1]) - pitch) / 2
            first, second = box.top + spare + 50, box.top + spare + 92
            room, size = inside.width - _SHARE_WIDTH, 50
            share_at, count_at = (right, first), (right, second)
        else:
            block = box.trimmed(_NAME_WIDTH + 20, 28, _SHARE_WIDTH + 20, 28)
            self._slots, pitch = _slots(block, len(reached))
            first, second = box.centre[1] - 4, box.centre[1] + 48
            room, size = _NAME_WIDTH - 30, 68
            share_at, count_at = (right, first + 10), (right, second + 10)
        self._dots = Outcomes(0.4 * pitch)
        self.share = Text("–", share_at, size=size, bold=True, align="right", tabular=True)
        self._count = Text("", count_at, colour=grey, align="right", tabular=True)
        super().__init__(
            Shape(outlines.rectangle(box, 14), fill=theme().stage, layer=Layer.STAGE),
            Text(name, (left, first), size=41, bold=True, max_width=room),
            Text(detail, (left, second), colour=grey, max_width=room),
            self._dots,
            self.share,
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
        share = self.share.change(percent(float(self._reached.mean()), 3))
        return staggered(self._sort(), share, lag=0.8)

    @animation(1.1)
    def _sort(self) -> Update:
        ranks = np.argsort(np.argsort(~self._reached, kind="stable"))
        start, end = self._slots, self._slots[ranks]
        return lambda progress: self._dots.jump(between(start, end, progress), self._reached)


def _slots(block: Box, count: int) -> tuple[Floats, float]:
    """(count, 2) places that fill the block's width column by column, and the step between them."""
    for per_column in _DOTS_PER_COLUMN:
        pitch = block.width / np.ceil(count / per_column)
        if per_column * pitch <= block.height:
            break
    pitch = min(pitch, block.height / per_column)
    columns, rows = np.divmod(np.arange(count), per_column)
    slots = np.column_stack([columns + 0.5, rows - (per_column - 1) / 2]) * pitch
    return slots + np.array([block.left, block.centre[1]]), float(pitch)
