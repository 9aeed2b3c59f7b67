"""Where the two runs of `trap` go: side by side, or one above the other."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_scenes.parts.layout import Box, Layout, Stack

_TITLE, _STATUS, _BAR = 48, 42, 26  # heights
_NEARLY_SQUARE = 1.2


@dataclass(frozen=True)
class LaneBoxes:
    """Words stand on the bottom edges of their boxes."""

    whole: Box
    title: Box
    status: Box  # the title's own row, if that is wide enough for both
    picture: Box
    readout: Box
    bar: Box | None  # None where it goes between the readout's name and its value
    figure_size: float
    margin: float  # round the data

    @property
    def is_narrow(self) -> bool:
        return self.status != self.title


def arrange(layout: Layout, extent: Floats) -> list[LaneBoxes]:
    """For the good run and the unlucky one. `extent` is the data's width and height."""
    body, frame = layout.body, layout.frame
    if not layout.is_stacked:
        return [_wide_column(box) for box in body.columns(2)]
    height = (body.height - 20) / 2
    rows = [_row(body.top_part(height)), _row(body.bottom_part(height))]
    if frame.height >= _NEARLY_SQUARE * frame.width:
        return rows
    columns = [_narrow_column(box) for box in body.columns(2, gap=24)]
    return min(columns, rows, key=lambda lanes: _shrinkage(lanes[0], extent))


def _shrinkage(lane: LaneBoxes, extent: Floats) -> float:
    """The distance that one pixel stands for."""
    room = lane.picture.inset(lane.margin)
    return float(np.max(extent / (room.width, room.height)))


def _wide_column(box: Box) -> LaneBoxes:
    stack = Stack(box)
    # These rows are tight, so that the picture is high enough to give its axis's name a row.
    title, bar, readout = stack.take(_TITLE), stack.take_last(18), stack.take_last(69, gap=18)
    picture = stack.rest.trimmed(top=16)
    return LaneBoxes(box, title, title, picture, readout, bar, figure_size=60, margin=26)


def _narrow_column(box: Box) -> LaneBoxes:
    stack = Stack(box)
    title, status = stack.take(_TITLE), stack.take(_STATUS)
    foot, readout = stack.take_last(44), stack.take_last(58, gap=10)
    picture, bar = stack.rest.trimmed(top=16), foot.trimmed(top=8).top_part(_BAR)
    return LaneBoxes(box, title, status, picture, readout, bar, figure_size=56, margin=20)


def _row(box: Box) -> LaneBoxes:
    stack = Stack(box)
    title, readout = stack.take(_TITLE), stack.take_last(56, gap=8)
    picture = stack.rest.trimmed(top=16)
    return LaneBoxes(box, title, title, picture, readout, None, figure_size=56, margin=24)
