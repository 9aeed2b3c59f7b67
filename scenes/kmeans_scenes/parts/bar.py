"""A level bar on a faint track."""

from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.theme import mix


class Bar(Part):
    """`share` is the filled part of the box, from the left."""

    def __init__(self, box: Box, share: float = 0.0, colour: str | None = None) -> None:
        self.box, self._colour = box, colour or theme().text
        self._filled = Shape(fill=self._colour, layer=Layer.POINTS)
        track = mix(theme().stage, theme().line, 0.3)
        super().__init__(
            Shape(outlines.rectangle(box), fill=track, layer=Layer.STAGE), self._filled
        )
        self.jump(share)

    def jump(self, share: float) -> None:
        self.share, box = share, self.box
        filled = Box(box.left, box.top, box.left + share * box.width, box.bottom)
        self._filled.set_outline(outlines.rectangle(filled))

    @animation(0.8)
    def fill_to(self, share: float) -> Update:
        start = self.share
        return lambda progress: self.jump(float(between(start, share, progress)))

    @animation(0.5)
    def recolour(self, colour: str) -> Update:
        start, self._colour = self._colour, colour
        return lambda progress: self._filled.paint(fill=mix(start, colour, progress))
