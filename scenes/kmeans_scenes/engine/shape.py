"""The one kind of mobject that parts are made of."""

from typing import Self

import numpy as np
from manim import CapStyleType, LineJointType, Mobject, ParsableManimColor, VGroup, VMobject

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import PIXEL, Box, Layer, to_pixels, to_scene
from kmeans_scenes.engine.outlines import NOTHING
from kmeans_scenes.theme import rgb

_STROKE_UNIT = 100 * PIXEL


class _Points:
    """Notices whenever a shape is given points, as Manim's `shift` and `scale` do too.

    It misses a change to single entries. With no `__get__`, reading is as quick as for any
    attribute.
    """

    def __set__(self, shape: "Shape", points: Floats) -> None:
        shape.__dict__["points"] = points
        shape.known_outline = None


class Shape(VMobject):
    """An outline in pixels with a fill, a stroke `width` pixels wide, or both.

    `halo` is a rim of that many pixels in the page's colour, which lifts it off what lies behind.
    """

    visibility = 1.0
    points: Floats = _Points()  # type: ignore[assignment]
    # The painter keeps the points here as bytes, so as not to compare them in every frame.
    known_outline: bytes | None = None

    def __init__(
        self,
        outline: Floats = NOTHING,
        *,
        fill: str | None = None,
        stroke: str | None = None,
        width: float = 3,
        opacity: float = 1.0,
        halo: float = 0,
        layer: float = Layer.MARKS,
    ) -> None:
        super().__init__(
            z_index=float(layer), joint_type=LineJointType.ROUND, cap_style=CapStyleType.ROUND
        )
        self._fill, self._stroke, self._opacity, self._page = fill, stroke, opacity, theme().page
        self.stroke_width = width * _STROKE_UNIT if stroke else 0
        self.background_stroke_width = self.stroke_width + 2 * halo * _STROKE_UNIT if halo else 0
        self.sheen_factor = 0.0
        self.set_outline(outline).paint()

    def init_colors(self, propagate_colors: bool = True) -> Self:
        """Skipped, because `paint` does it in a tenth of the time."""
        return self

    def _assign_colour(self, colour: ParsableManimColor) -> None:
        # Manim's constructor assigns one too, which `paint` would replace at once.
        if hasattr(self, "_page"):
            self.set_color(colour)

    color = property(VMobject.get_color, _assign_colour)

    def set_outline(self, outline: Floats) -> Self:
        self.points = to_scene(outline)
        return self

    def paint(
        self, fill: str | None = None, stroke: str | None = None, opacity: float | None = None
    ) -> Self:
        """Change what is given. `opacity` is the shape's own; fading multiplies it."""
        self._fill, self._stroke = fill or self._fill, stroke or self._stroke
        self._opacity = self._opacity if opacity is None else opacity
        self.fill_rgbas = self._rgbas(self._fill)
        self.stroke_rgbas = self._rgbas(self._stroke)
        self.background_stroke_rgbas = self._rgbas(self._page)
        return self

    @property
    def outline(self) -> Floats:
        return to_pixels(self.points)

    @property
    def box(self) -> Box:
        """The box that just holds its outline."""
        return Box.around(self.outline)

    def _rgbas(self, colour: str | None) -> Floats:
        if colour is None:
            return np.zeros((1, 4))
        return np.array([[*rgb(colour), self._opacity * self.visibility]])


class Part(VGroup):
    """A group of shapes and parts that fades as one."""

    visibility = 1.0

    @property
    def members(self) -> "list[Shape | Part]":
        return [member for member in self.submobjects if isinstance(member, Shape | Part)]

    @property
    def boxes(self) -> list[Box]:
        """The box of each of its shapes that shows."""
        shapes = (member for member in self.get_family() if isinstance(member, Shape))
        return [shape.box for shape in shapes if len(shape.points) and shape.visibility]

    def hold(self, *members: VMobject) -> None:
        """Replace the members. They take on the part's visibility."""
        self.submobjects = list(members)
        if self.visibility != 1:
            set_visibility(self, self.visibility)


def set_visibility(mobject: Mobject, visibility: float) -> None:
    """From 0, hidden, to 1, as painted."""
    for member in mobject.get_family():
        if isinstance(member, Shape | Part):
            member.visibility = visibility
        if isinstance(member, Shape):
            member.paint()
