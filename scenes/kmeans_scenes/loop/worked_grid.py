"""Squared paper under a worked example, so that coordinates can be read off."""

import math

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.ticks import ColumnTicks

_CLOSEST = 24  # pixels between two lines
_NOTCH = 9


def grid(stage: Stage) -> Shape:
    """In the axes' units. A number line gets notches, and a PCA view has no units to show."""
    box, lines = stage.box, []
    if stage.data.view.exact and stage.data.show_axes:
        ends = (stage.line_y - _NOTCH, stage.line_y + _NOTCH) if stage.flat else box.bounds[1::2]
        lines = [outlines.segments((x, ends[0]), (x, ends[1])) for x in _places(stage, 0)]
        if not stage.flat:
            lines += [outlines.segments((box.left, y), (box.right, y)) for y in _places(stage, 1)]
    return Shape(
        outlines.joined(*lines),
        stroke=theme().secondary,
        width=2 if stage.flat else 1.5,
        opacity=0.5 if stage.flat else 0.17,
        layer=Layer.CELLS + 0.5,
    )


def _places(stage: Stage, axis: int) -> Floats:
    """The pixels along an axis at which its lines stand."""
    data, corners = stage.data, np.reshape(stage.box.bounds, (2, 2))
    first, last = corners[:, axis]
    if data.log:
        values = np.array(list(ColumnTicks(data, axis).at_most(12)))
    else:
        low, high = np.sort(data.to_units(stage.locate(corners))[:, axis])
        if not high > low:
            return np.empty(0)
        step = _step((high - low) * _CLOSEST / (last - first), data.values[:, axis])
        values = step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)
    rows = np.repeat(data.values[:1], len(values), axis=0)
    rows[:, axis] = values
    pixels = stage.place(data.to_space(rows))[:, axis]
    return np.asarray(pixels[(first + 1 < pixels) & (pixels < last - 1)])


def _step(least: float, column: Floats) -> float:
    """1 or 5 times a power of ten, since either fits between any ticks that are further apart."""
    if (column == np.rint(column)).all():
        least = max(least, 1)
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 5, 10) if factor * power >= least)
