"""Readouts for the panel beside the stage."""

from collections.abc import Sequence

from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.parts.text import Text
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _

_WIDEST_COLUMN = 760


def is_low(box: Box) -> bool:
    """Whether a panel lies across the frame, below the stage, so that things go side by side."""
    return box.width > _WIDEST_COLUMN and box.width > 1.5 * box.height


def heading(words: str, box: Box) -> Text:
    """The first line of a panel."""
    return Text(words, (box.left, box.top + 40), size=46, bold=True, max_width=box.width)


class Readout(Part):
    """A grey name on the left and its bold `value` on the right, on the baseline `y`."""

    def __init__(self, name: str, value: str, y: float, box: Box, size: float = 46) -> None:
        grey = theme().secondary
        self.label = Text(name, (box.left, y), colour=grey, max_width=0.72 * box.width)
        room = box.width - self.label.span - 20
        self.value = Text(
            value, (box.right, y), size=size, bold=True, align="right", tabular=True, max_width=room
        )
        super().__init__(self.label, self.value)


class Steps(Part):
    """A row of buttons, of which at most one is lit."""

    def __init__(self, box: Box, names: Sequence[str] = ()) -> None:
        # Note: The names of the two steps, on buttons with room for about 11 letters.
        names = names or (_("Assign"), _("Update"))
        cells = box.columns(len(names), gap=16)
        self._buttons = [
            Shape(outlines.rectangle(cell, 12), fill=theme().stage, stroke=theme().line, width=2)
            for cell in cells
        ]
        self._names = [
            Text(
                name,
                cell.centre,
                size=36,
                bold=True,
                align="centre",
                middle=True,
                max_width=cell.width - 20,
            )
            for name, cell in zip(names, cells, strict=True)
        ]
        super().__init__(*self._buttons, *self._names)
        self._show([0.0] * len(names))

    @animation(0.2)
    def light(self, index: int | None) -> Update:
        start, end = self._levels, [1.0 if i == index else 0.0 for i in range(len(self._levels))]
        return lambda progress: self._show(between(start, end, progress).tolist())

    def _show(self, levels: list[float]) -> None:
        self._levels = levels
        for button, name, level in zip(self._buttons, self._names, levels, strict=True):
            button.paint(fill=mix(theme().stage, theme().text, level))
            name.paint(fill=mix(theme().secondary, theme().page, level))
