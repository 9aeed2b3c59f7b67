"""Where the header, the picture and the caption go. A scene hands these boxes on to its parts."""

from dataclasses import dataclass

import numpy as np

from kmeans_scenes.engine.geometry import HEIGHT, WIDTH, Box, to_scene

__all__ = [
    "BODY",
    "PANEL",
    "STAGE",
    "WIDE",
    "Box",
    "Layout",
    "Stack",
    "bare",
    "stacked",
    "to_scene",
]


@dataclass(frozen=True)
class Layout:
    frame: Box
    header: Box  # Its words stand on its bottom edge, as the caption's do.
    body: Box  # between the header and the caption
    stage: Box  # the part of the body that shows the data...
    panel: Box  # ...and the part beside it, or below it
    caption: Box

    @property
    def is_stacked(self) -> bool:
        """Whether the frame is square or upright, so that things go below each other."""
        return self.frame.height >= self.frame.width

    @property
    def shows_panel(self) -> bool:
        return self.frame.overlaps(self.panel)


WIDE = Layout(
    frame=Box(0, 0, WIDTH, HEIGHT),
    header=Box(72, 44, 1848, 100),
    body=Box(72, 144, 1848, 934),
    stage=Box(72, 144, 1288, 934),
    panel=Box(1344, 144, 1848, 934),
    caption=Box(72, 972, 1848, 1018),
)
# For a scene of one's own. Our clips use their `layout`.
BODY, STAGE, PANEL = WIDE.body, WIDE.stage, WIDE.panel


# A stacked frame is this wide, so that the smallest text has 13 pixels on a phone of 360.
_NARROW, _HIGHEST = 960, 1720
_OUT_OF_SIGHT = 4000  # pixels to the right


def stacked(proportion: float) -> Layout:
    """For a frame that is this many times as high as it is wide, at least once."""
    frame = _centred(_NARROW, min(_HIGHEST, _NARROW * proportion))
    rows = Stack(frame.trimmed(32, 20, 32, 32))
    header, caption = rows.take(100), rows.take_last(2 * 48)
    body = rows.rest.trimmed(top=22, bottom=14)
    panel_height = float(np.interp(frame.height, [_NARROW, _HIGHEST], [140, 440]))
    stage, panel = body.trimmed(bottom=panel_height + 20), body.bottom_part(panel_height)
    return Layout(frame, header, body, stage, panel, caption)


def bare(usual: Layout, keeps_panel: bool) -> Layout:
    """The picture fills the frame. What is left out is laid out as usual, beyond the frame."""
    body = usual.frame.trimmed(24, 24, 24, 32)  # Letters hang below the last baseline.
    header, panel, caption = (
        box.moved(_OUT_OF_SIGHT, 0) for box in (usual.header, usual.panel, usual.caption)
    )
    stage = body
    if keeps_panel and usual.is_stacked:
        stage, panel = (
            body.trimmed(bottom=usual.panel.height + 20),
            body.bottom_part(usual.panel.height),
        )
    elif keeps_panel:
        stage, panel = body.split(usual.panel.width)
    return Layout(usual.frame, header, body, stage, panel, caption)


def _centred(width: float, height: float) -> Box:
    """Manim's origin is the middle of the wide frame, and stays the middle of any other."""
    return WIDE.frame.trimmed(*[(WIDTH - width) / 2, (HEIGHT - height) / 2] * 2)


class Stack:
    """Hands out the room in a box, from the top downwards or from the bottom upwards."""

    def __init__(self, box: Box) -> None:
        self.rest = box

    def take(self, height: float, gap: float = 0) -> Box:
        """The next `height` pixels, after leaving `gap` free."""
        taken = self.rest.trimmed(top=gap).top_part(height)
        self.rest = self.rest.trimmed(top=gap + height)
        return taken

    def take_last(self, height: float, gap: float = 0) -> Box:
        """The same, from the bottom."""
        taken = self.rest.trimmed(bottom=gap).bottom_part(height)
        self.rest = self.rest.trimmed(bottom=gap + height)
        return taken
