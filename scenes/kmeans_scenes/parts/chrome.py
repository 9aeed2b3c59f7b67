"""What surrounds every clip: the header and the caption."""

from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.parts.text import Text


class Header(Part):
    def __init__(self, title: str, subtitle: str, box: Box) -> None:
        self.subtitle = Text(
            subtitle,
            (box.right, box.bottom),
            colour=theme().secondary,
            align="right",
            max_width=0.64 * box.width,
        )
        room = box.width - self.subtitle.span - 48
        at = (box.left, box.bottom)
        self.title = Text(title, at, size=56, bold=True, max_width=room, verbatim=True)
        super().__init__(self.title, self.subtitle)


class Caption(Text):
    def __init__(self, box: Box) -> None:
        at = (box.centre[0], box.bottom)
        super().__init__("", at, size=46, align="centre", max_width=box.width, verbatim=True)
