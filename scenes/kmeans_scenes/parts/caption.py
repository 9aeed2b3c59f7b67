"""The caption at the foot of every clip."""

from typing import Self

from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import SMALLEST_TEXT, Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.line_breaks import halves, one_line, wrapped
from kmeans_scenes.parts.text import LEADING, Text, width_of
from kmeans_scenes.parts.writing import runs_right_to_left

_LINE = 48  # A box of twice this height was made for two lines.


class Caption(Part):
    """On one line or two. Any more reach up over the picture, on a plate of the page's colour."""

    def __init__(self, box: Box) -> None:
        super().__init__()
        self._box, self._is_high = box, box.height >= 2 * _LINE

    def has_room_for(self, words: str) -> bool:
        """Without covering any of the picture."""
        return len(self._rows(one_line(words))) <= 2

    def set_text(self, words: str) -> Self:
        rows, leftwards = self._rows(one_line(words)), runs_right_to_left(words)
        largest, last, leading = self._measures(len(rows))
        size = min([largest, *(self._size_to_fit(row) for row in rows)])
        first = last - leading * (len(rows) - 1)
        lines = [
            Text(
                row,
                (self._box.centre[0], first + i * leading),
                size=size,
                align="centre",
                verbatim=True,
                leftwards=leftwards,
                layer=Layer.CAPTION,
            )
            for i, row in enumerate(rows)
        ]
        self.hold(
            *([self._plate(first - SMALLEST_TEXT, last + 10)] if len(rows) > 2 else []), *lines
        )
        return self

    def _rows(self, words: str) -> list[str]:
        if self._size_to_fit(words) >= (42 if self._is_high else 40):
            return [words]
        rows = halves(words)
        if all(self._size_to_fit(row) >= SMALLEST_TEXT for row in rows):
            return rows
        return wrapped(words, self._box.width, width_of)

    def _measures(self, rows: int) -> tuple[float, float, float]:
        """The largest size, the last baseline, and the step from one baseline to the next."""
        bottom = self._box.bottom
        if rows > 2:
            return SMALLEST_TEXT, bottom + (0 if self._is_high else 32), LEADING
        if self._is_high:
            return 42, bottom - (0 if rows == 2 else _LINE / 2), _LINE + 2
        return (38, bottom + 18, 46) if rows == 2 else (46, bottom, 0)

    def _size_to_fit(self, row: str) -> float:
        return SMALLEST_TEXT * self._box.width / (width_of(row) or 1)

    def _plate(self, top: float, bottom: float) -> Shape:
        box = Box(self._box.left - 24, top, self._box.right + 24, bottom)
        return Shape(outlines.rectangle(box), fill=theme().page, layer=Layer.CAPTION)
