"""What surrounds every clip: the header and the caption."""

from typing import Self

import numpy as np

from kmeans_scenes.direction import direction, theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.picture import Picture
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.parts.text import Text

_LINE = 48  # from one baseline to the next
_LOGO_HEIGHT, _WIDEST_LOGO = 64, 260


class Header(Part):
    """The subtitle stands beside the title or, where `box` is high enough, below it."""

    def __init__(self, title: str, subtitle: str, box: Box) -> None:
        super().__init__()
        has_two_lines, grey = box.height >= 2 * _LINE, theme().secondary
        row = box.trimmed(bottom=_LINE) if has_two_lines else box
        if theme().logo:
            logo = logo_in(row)
            self.add(logo)
            row = row.trimmed(right=logo.box.width + 32)
        if has_two_lines:
            self.subtitle = Text(subtitle, (box.left, box.bottom), colour=grey, max_width=box.width)
            room = row.width
        else:
            at, most = (row.right, row.bottom), 0.64 * row.width
            self.subtitle = Text(subtitle, at, colour=grey, align="right", max_width=most)
            room = row.width - self.subtitle.span - 48
        words = "" if direction().title == "" else title
        at = (row.left, row.bottom)
        self.title = Text(words, at, size=56, bold=True, max_width=room, verbatim=True)
        self.add(self.title, self.subtitle)


def logo_in(row: Box, at_left: bool = False) -> Picture:
    """The theme's logo at one end of a row of text that stands on the row's bottom edge."""
    proportion = theme().logo_proportion
    height = min(_LOGO_HEIGHT, _WIDEST_LOGO / proportion)
    middle = row.bottom - 20
    band, width = (
        Box(row.left, middle - height / 2, row.right, middle + height / 2),
        height * proportion,
    )
    return Picture(theme().logo, band.left_part(width) if at_left else band.right_part(width))


class Caption(Text):
    """Where `box` is high enough, a caption that is too long for one line takes two."""

    def __init__(self, box: Box) -> None:
        self._box, self._can_wrap = box, box.height >= 2 * _LINE
        at, size = (box.centre[0], box.bottom), 42 if self._can_wrap else 46
        self._upper = Text("", at, size=size, align="centre", max_width=box.width, verbatim=True)
        super().__init__("", at, size=size, align="centre", max_width=box.width, verbatim=True)
        self.add(self._upper)

    def set_text(self, words: str) -> Self:
        upper, lower = self._lines(words) if self._can_wrap else ("", words)
        x, y = self._box.centre[0], self._box.bottom
        self._upper.set_text(upper).place((x, y - _LINE - 2))
        self.at = np.array([x, y - _LINE / 2 if self._can_wrap and not upper else y])
        return super().set_text(lower)

    def _lines(self, words: str) -> tuple[str, str]:
        """Broken at the space nearest to the middle, or at punctuation not far from it."""
        spaces = [i for i, letter in enumerate(words) if letter == " "]
        if not spaces or self._typeset(words).width * self._full_size <= self._box.width:
            return "", words
        cut = min(
            spaces, key=lambda i: abs(i - len(words) / 2) - (6 if words[i - 1] in ".:;," else 0)
        )
        return words[:cut], words[cut + 1 :]
