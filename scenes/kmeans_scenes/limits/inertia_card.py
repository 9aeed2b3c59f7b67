"""The inertia of k-means's answer, above that of the true groups."""

import numpy as np

from kmeans_core.numbers import Figures
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _

_PADDING, _TITLE, _NAME, _FIGURE = 20, 50, 56, 64
_DESCENT = 6  # of a figure, below its baseline


class InertiaCard(Part):
    """In the stage's emptiest corner, or in a panel's `spare` box if it would hide points there.

    The two figures, `found` and `true`, are not members.
    """

    def __init__(self, stage: Stage, found: float, true: float, spare: Box | None) -> None:
        figures = Figures([found, true])
        rows = ((_("k-means"), found, theme().text), (_("True groups"), true, theme().warning))
        pairs = [
            (
                Text(name, (0, 0), colour=theme().secondary),
                Text(figures(value), (0, 0), size=54, bold=True, colour=colour),
            )
            for name, value, colour in rows
        ]
        width = max(text.span for pair in pairs for text in pair) + 2 * _PADDING
        self.box = _emptiest_corner(stage, width, _TITLE + 2 * (_NAME + _FIGURE) + _PADDING)
        if spare is not None and _hidden(stage, self.box) and _fit_in_lines(pairs, spare):
            self.box, stack = spare, Stack(spare)
            title = stack.take(_TITLE)
            self.found, self.true = (_in_one_line(*pair, stack) for pair in pairs)
            super().__init__()
        else:
            stack = Stack(self.box.trimmed(left=_PADDING, right=_PADDING))
            title = stack.take(_TITLE)
            self.found, self.true = (_in_two_lines(*pair, stack) for pair in pairs)
            plate = outlines.rectangle(self.box, 12)
            super().__init__(Shape(plate, fill=theme().page, opacity=0.85, layer=Layer.TEXT - 0.5))
        self.add(Text(_("Inertia"), (title.left, title.bottom), bold=True, max_width=title.width))


def _emptiest_corner(stage: Stage, width: float, height: float) -> Box:
    room = stage.box.inset(16)
    corners = [
        Box(left, top, left + width, top + height)
        for top in (room.top, room.bottom - height)
        for left in (room.left, room.right - width)
    ]
    clear = [each for each in corners if not any(map(each.overlaps, stage.notes))] or corners
    return min(clear, key=lambda each: _hidden(stage, each))


def _hidden(stage: Stage, box: Box) -> int:
    gaps = np.hypot(*(box.clamp(stage.pixels) - stage.pixels).T)
    return int((gaps < stage.radii).sum())


def _fit_in_lines(pairs: list[tuple[Text, Text]], box: Box) -> bool:
    width = max(name.span + _PADDING + figure.span for name, figure in pairs)
    return width <= box.width and _TITLE + len(pairs) * _FIGURE <= box.height


def _in_one_line(name: Text, figure: Text, stack: Stack) -> Part:
    line = stack.take(_FIGURE)
    return Part(
        name.place((line.left, line.bottom)), figure.place((line.right - figure.span, line.bottom))
    )


def _in_two_lines(name: Text, figure: Text, stack: Stack) -> Part:
    upper, lower = stack.take(_NAME), stack.take(_FIGURE)
    return Part(
        name.place((upper.left, upper.bottom)), figure.place((lower.left, lower.bottom - _DESCENT))
    )
