"""What surrounds every clip: the header and the caption."""

from kmeans_core.dataset import Dataset
from kmeans_scenes.direction import theme
from kmeans_scenes.parts.layout import BODY, WIDTH
from kmeans_scenes.parts.shape import Part
from kmeans_scenes.parts.stage import MOST_POINTS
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


def describe(data: Dataset, k: int | None = None) -> str:
    """The size of the data, and whatever was done to it that changes how the picture reads."""
    size = f"{data.n:,} {data.noun}" if data.n > 1 else "1 point"
    facts = [f"{size} ({MOST_POINTS:,} drawn)" if data.n > MOST_POINTS else size]
    if k is not None:
        facts.append(f"k = {k}")
    if data.log:
        facts.append("logarithms")
    if data.scaled:
        facts.append("standardised")
    elif data.show_axes and data.dimensions > 1 and data.flattened_from is None:
        facts.append("not scaled")
    return " · ".join(facts)
