"""Where the header, the picture and the caption go. A scene hands these boxes on to its parts."""

from dataclasses import dataclass

from kmeans_scenes.engine.geometry import HEIGHT, WIDTH, Box, to_scene

__all__ = ["BODY", "PANEL", "STAGE", "WIDE", "Box", "Layout", "Stack", "to_scene"]


@dataclass(frozen=True)
class Layout:
    frame: Box
    header: Box  # Its words stand on its bottom edge, as the caption's do.
    body: Box  # between the header and the caption
    stage: Box  # the part of the body that shows the data...
    panel: Box  # ...and the part beside it
    caption: Box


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
