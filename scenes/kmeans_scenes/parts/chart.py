"""The axes of a small chart. What is plotted on them is the scene's business."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.text import Text
from kmeans_scenes.parts.ticks import linear_ticks

_ROW = 46


class Chart(Part):
    """Names and tick labels take their room from `outer` and leave `box` to plot in.

    `across` and `up` are the (low, high) values at its edges. `ticks` is the most that each axis
    may have; `title` stands above the chart and `name` below it.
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
    ) -> None:
        super().__init__()
        self._low, self._high = np.array([across, up], dtype=float).T
        grey = theme().secondary
        levels = {
            value: Text(label, (0, 0), colour=grey, align="right", middle=True)
            for value, label in (linear_ticks(*up, ticks[1]) if ticks[1] else {}).items()
        }
        self.box = box = Box(
            outer.left + max((label.span + 16 for label in levels.values()), default=0),
            outer.top + 62 * bool(title),
            outer.right,
            outer.bottom - _ROW * (bool(name) + bool(ticks[0])),
        )
        rules = [outlines.segments((box.left, box.bottom), (box.right, box.bottom))]
        for value, label in levels.items():
            y = self.place(across[0], value)[1]
            self.add(label.place((box.left - 16, y)))
            rules.append(outlines.segments((box.left, y), (box.right, y)))
        clear_from = -np.inf
        for value, words in (linear_ticks(*across, ticks[0]) if ticks[0] else {}).items():
            x = self.place(value, up[0])[0]
            label = Text(words, (x, box.bottom + _ROW), colour=grey, align="centre")
            if label.box.left > clear_from and label.box.right < outer.right + 40:
                clear_from = label.box.right + 16
                self.add(label)
                rules.append(outlines.segments((x, box.bottom), (x, box.bottom + 8)))
        self.add(
            Shape(outlines.joined(*rules), stroke=theme().line, width=2, layer=Layer.BORDERS),
            Text(title, (outer.left, outer.top + 30), colour=grey, max_width=outer.width),
            Text(
                name,
                (box.centre[0], outer.bottom),
                colour=grey,
                align="centre",
                max_width=box.width,
            ),
        )

    def place(self, across: ArrayLike, up: ArrayLike) -> Floats:
        """Values, or arrays of them, to (..., 2) pixels."""
        values = np.stack(np.broadcast_arrays(across, up), axis=-1)
        shares = (values - self._low) / np.where(self._high == self._low, 1, self._high - self._low)
        box = self.box
        return np.asarray(shares * (box.width, -box.height) + (box.left, box.bottom), dtype=float)
