"""A few lines of a lecturer's words, wrapped to fit a box."""

import math
from collections.abc import Sequence

from kmeans_core.errors import InputError
from kmeans_scenes.engine.geometry import SMALLEST_TEXT, Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.line_breaks import wrapped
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
            broken = [wrapped(each, width * SMALLEST_TEXT / size, width_of) for each in paragraphs]
            height = size * (_LEADING * sum(map(len, broken)) + _BETWEEN * (len(broken) - 1))
            if height <= box.height:
                break
        else:
            over = math.ceil(100 * (1 - box.height / height))
            raise InputError(
                f"'{paragraphs[0][:30]}…' is too long for its place. Use about {over}% fewer words."
            )
        baseline = (box.centre[1] - height / 2 if middle else box.top) + size
        for words, rows in zip(paragraphs, broken, strict=True):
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
                        leftwards=is_leftwards,
                    )
                )
                baseline += _LEADING * size
            baseline += _BETWEEN * size
            self.add(paragraph)
