"""What surrounds every clip: the header and the caption."""

from kmeans_scenes.direction import theme
from kmeans_scenes.parts.layout import BODY, WIDTH
from kmeans_scenes.parts.shape import Part
from kmeans_scenes.parts.text import Text

_BASELINE = 100


class Header(Part):
    def __init__(self, title: str, subtitle: str) -> None:
        self.subtitle = Text(
            subtitle,
            (BODY.right, _BASELINE),
            colour=theme().secondary,
            align="right",
            max_width=0.64 * BODY.width,
        )
        room = BODY.width - self.subtitle.span - 48
        at = (BODY.left, _BASELINE)
        self.title = Text(title, at, size=56, bold=True, max_width=room, verbatim=True)
        super().__init__(self.title, self.subtitle)


class Caption(Text):
    def __init__(self) -> None:
        at = (WIDTH / 2, 1018)
        super().__init__("", at, size=46, align="centre", max_width=BODY.width, verbatim=True)
