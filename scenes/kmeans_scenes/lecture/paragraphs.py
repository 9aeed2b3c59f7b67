"""A few lines of a lecturer's words, wrapped to fit a box."""

import textwrap
from collections.abc import Sequence

from kmeans_core.errors import InputError
from kmeans_scenes.engine.geometry import SMALLEST_TEXT, Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.parts.text import Text, width_of
from kmeans_scenes.parts.writing import runs_right_to_left

_LEADING, _BETWEEN = 1.28, 0.6  # times the size: from row to row, and more between paragraphs


class Paragraphs(Part):
    """One member for each paragraph, at the `largest` size or as near to it as fits."""

    def __init__(
        self,
        paragraphs: Sequence[str],
        box: Box,
        largest: int,
        *,
        colour: str | None = None,
        bold: bool = False,
        middle: bool = False,
    ) -> None:
        super().__init__()
        # Bold letters are a little wider than those that `width_of` measures.
        width = box.width / 1.06 if bold else box.width
        for size in (*range(largest, SMALLEST_TEXT, -4), SMALLEST_TEXT):
            wrapped = [_wrapped(each, width * SMALLEST_TEXT / size) for each in paragraphs]
            height = size * (_LEADING * sum(map(len, wrapped)) + _BETWEEN * (len(wrapped) - 1))
            if height <= box.height:
                break
        else:
            raise InputError(f"'{paragraphs[0][:30]}…' is too long for its place. Use fewer words.")
        baseline = (box.centre[1] - height / 2 if middle else box.top) + size
        for words, rows in zip(paragraphs, wrapped, strict=True):
            paragraph, is_leftwards = Part(), runs_right_to_left(words)
            for row in rows:
                paragraph.add(
                    Text(
                        row,
                        (box.right if is_leftwards else box.left, baseline),
                        size=size,
                        colour=colour,
                        bold=bold,
                        align="right" if is_leftwards else "left",
                        verbatim=True,
                    )
                )
                baseline += _LEADING * size
            baseline += _BETWEEN * size
            self.add(paragraph)


def _wrapped(words: str, width: float) -> list[str]:
    """Rows that are no wider than this at the smallest size."""
    letters = max(1, int(len(words) * width / (width_of(words) or 1)))
    while True:
        rows = textwrap.wrap(words, letters, break_on_hyphens=False)
        if letters == 1 or all(width_of(row) <= width for row in rows):
            return rows
        letters -= 1
