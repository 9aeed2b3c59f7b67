"""The header above every clip."""

from functools import partial

from kmeans_scenes.direction import direction, theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.picture import Picture
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.parts.text import LEADING, Text

_LINE = 48  # from one baseline to the next
_LOGO_HEIGHT, _WIDEST_LOGO = 64, 260


class Header(Part):
    """The subtitle stands beside the title or, where `box` is high enough, below it."""

    def __init__(self, title: str, subtitle: str, box: Box) -> None:
        super().__init__()
        is_high = box.height >= 2 * _LINE
        row = box.trimmed(bottom=_LINE) if is_high else box
        if theme().logo:
            logo = logo_in(row)
            self.add(logo)
            row = row.trimmed(right=logo.box.width + 32)
        words = "" if direction().title == "" else title
        heading = partial(Text, words, bold=True, verbatim=True)
        grey = partial(Text, subtitle, colour=theme().secondary, max_lines=2)
        if not is_high:
            self.subtitle = grey((row.right, row.bottom), align="right", max_width=0.64 * row.width)
            room = row.width - self.subtitle.span - 48
            self.title = heading((row.left, row.bottom), size=56, max_width=room, max_lines=2)
        elif len((subtitle_line := grey((box.left, box.bottom), max_width=box.width)).lines) == 1:
            self.subtitle = subtitle_line
            self.title = heading((row.left, row.bottom), size=56, max_width=row.width)
        else:
            # Three lines just fit, at the smallest size.
            self.subtitle = grey((box.left, box.top + 30 + 2 * LEADING), max_width=row.width)
            self.title = heading((row.left, box.top + 30), max_width=row.width)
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
