"""The axes of a small chart. What is plotted on them is the scene's business."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.text import Text
from kmeans_scenes.parts.ticks import linear_ticks

_TITLE, _TITLE_GAP = 30, 32
_ROW = 46  # for a line of words below the chart
_LABEL_GAP, _TICK_LENGTH = 16, 8
_OVERHANG = 40  # how far the last tick's label may reach beyond the chart


class Chart(Part):
    """Names and tick labels take their room from `outer` and leave `box` to plot in.

    `across` and `up` are the (low, high) values at its edges. `title` stands above the chart and
    `name` below it. `ticks` is the most that each axis may have. For a horizontal axis of counts,
    give `labels` instead: they all stand below their values, without tick marks.

    The `baseline` lies at zero, or along the bottom if the chart starts higher.
    """

    def __init__(
        self,
        outer: Box,
        across: tuple[float, float],
        up: tuple[float, float],
        *,
        title: str = "",
        name: str = "",
        ticks: tuple[int, int] = (5, 0),
        labels: Mapping[float, str] | None = None,
        baseline: bool = True,
    ) -> None:
        super().__init__()
        self.outer, self.across, self.up = outer, across, up
        self._title, self._name = title, name
        self._ticks, self._labels, self._baseline = ticks, labels, baseline
        self._rules = Shape(stroke=theme().line, width=2, layer=Layer.BORDERS)
        self._draw()

    def place(self, across: ArrayLike, up: ArrayLike) -> Floats:
        """Values, or arrays of them, to (..., 2) pixels."""
        values = np.stack(np.broadcast_arrays(across, up), axis=-1)
        low, high = np.array([self.across, self.up], dtype=float).T
        shares = (values - low) / np.where(high == low, 1, high - low)
        box = self.box
        return np.asarray(shares * (box.width, -box.height) + (box.left, box.bottom), dtype=float)

    def x(self, across: float) -> float:
        return float(self.place(across, self.up[0])[0])

    def y(self, up: float) -> float:
        return float(self.place(self.across[0], up)[1])

    def rescale(self, *, outer: Box | None = None, up: tuple[float, float] | None = None) -> None:
        """Move to another box, or show another range of heights, at once."""
        self.outer, self.up = outer or self.outer, up or self.up
        self._draw()

    def _draw(self) -> None:
        grey, outer = theme().secondary, self.outer
        levels = {
            value: Text(words, (0, 0), colour=grey, align="right", middle=True)
            for value, words in _round_values(self.up, self._ticks[1]).items()
        }
        margin = max((label.span + _LABEL_GAP for label in levels.values()), default=0)
        stack, texts = Stack(outer.trimmed(left=margin)), []
        if self._title:
            at = (outer.left, stack.take(_TITLE).bottom)
            texts.append(Text(self._title, at, colour=grey, max_width=outer.width))
            stack.take(_TITLE_GAP)
        if self._name:
            row = stack.take_last(_ROW)
            at = (row.centre[0], row.bottom)
            texts.append(Text(self._name, at, colour=grey, align="centre", max_width=row.width))
        if self._labels is not None or self._ticks[0]:
            stack.take_last(_ROW)
        self.box = box = stack.rest

        rules = []
        if self._baseline:
            rules.append(self._rule_at(max(0, self.up[0])))
        for value, label in levels.items():
            texts.append(label.place((box.left - _LABEL_GAP, self.y(value))))
            rules.append(self._rule_at(value))
        if self._labels is None:
            for label in self._ticks_that_fit():
                x = label.at[0]
                texts.append(label)
                rules.append(outlines.segments((x, box.bottom), (x, box.bottom + _TICK_LENGTH)))
        else:
            texts += [self._label_below(*each) for each in self._labels.items()]
        self.hold(*texts, self._rules.set_outline(outlines.joined(*rules)))

    def _rule_at(self, up: float) -> Floats:
        return outlines.segments(*self.place(self.across, up))

    def _label_below(self, across: float, words: str) -> Text:
        at = (self.x(across), self.box.bottom + _ROW)
        return Text(words, at, colour=theme().secondary, align="centre")

    def _ticks_that_fit(self) -> list[Text]:
        kept, clear_from = [], -np.inf
        for value, words in _round_values(self.across, self._ticks[0]).items():
            label = self._label_below(value, words)
            if label.box.left > clear_from and label.box.right < self.outer.right + _OVERHANG:
                clear_from = label.box.right + _LABEL_GAP
                kept.append(label)
        return kept


def _round_values(limits: tuple[float, float], most: int) -> dict[float, str]:
    return linear_ticks(*limits, most) if most else {}
