"""A mobject made ready to paint: its masks, their colours, and the tiles that they cover."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cairo
import numpy as np
from manim import VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP

from kmeans_scenes.engine.masks import FILL, masks_of
from kmeans_scenes.engine.picture import Picture, surface_of
from kmeans_scenes.engine.regions import Grid, Rectangle, Region
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.frame import Size

_Colour = tuple[float, float, float, float]  # blue, green, red, opacity
_WORTH_SEARCHING = 100  # tiles; a smaller mask is painted again sooner than it is searched
_Coat = tuple[float, _Colour]  # with a stroke's width in pixels, or FILL
# All that decides how a mobject is drawn: its outline, the rest of its form, and its colours.
Look = tuple[bytes, tuple[object, ...], tuple[object, ...]]


def look_of(mobject: VMobject) -> Look:
    """Parts often build new mobjects that look like the old ones."""
    if not isinstance(mobject, Shape):
        outline = mobject.points.tobytes()
    elif mobject.known_outline is None:
        outline = mobject.known_outline = mobject.points.tobytes()
    else:
        outline = mobject.known_outline
    if isinstance(mobject, Picture):
        return outline, (mobject.file,), (mobject.visibility,)
    strokes = (
        mobject.stroke_width,
        mobject.background_stroke_width,
        mobject.joint_type,
        mobject.cap_style,
    )
    colours = (
        mobject.fill_rgbas.tobytes(),
        mobject.stroke_rgbas.tobytes(),
        mobject.background_stroke_rgbas.tobytes(),
    )
    return outline, strokes, colours


class Stencil(NamedTuple):
    """A coverage mask, or an image, at its place in the frame."""

    surface: cairo.ImageSurface
    left: int
    top: int
    extent: Region
    inked: Region  # where it may have any ink
    solid: Region  # where it surely has nothing else


class Drawing:
    """Coats of colour through stencils, back to front."""

    def __init__(self, look: Look, coats: Sequence[_Coat], stencils: dict[float, Stencil]) -> None:
        """`stencils` go by the coats' widths. There are none outside the frame."""
        self.look, self.stencils = look, stencils
        self._coats = [(stencils[width], colour) for width, colour in coats] if stencils else []
        self.extent = self.inked = 0
        for stencil, _ in self._coats:
            self.extent |= stencil.extent
            self.inked |= stencil.inked

    def difference(self, other: Drawing) -> Region:
        """Where the two may paint differently."""
        if [colour for _, colour in self._coats] != [colour for _, colour in other._coats]:
            return self.inked | other.inked
        region = 0
        for (ours, _), (theirs, _) in zip(self._coats, other._coats, strict=True):
            region |= (ours.inked | theirs.inked) ^ (ours.solid & theirs.solid)
        return region

    def paint(self, context: cairo.Context[cairo.ImageSurface]) -> None:
        for (surface, left, top, *_), colour in self._coats:
            if surface.get_format() == cairo.FORMAT_A8:
                context.set_source_rgba(*colour)
                context.mask_surface(surface, left, top)
            else:
                context.set_source_surface(surface, left, top)
                context.paint_with_alpha(colour[3])


BLANK = Drawing((b"", (), ()), [], {})


class Projection:
    """Makes drawings for frames of one size, at `scale` pixels to Manim's unit."""

    def __init__(self, size: Size, scale: float) -> None:
        self.scale, self._grid = scale, Grid(size)
        self._middle = complex(*size) / 2

    def drawing(self, mobject: VMobject, look: Look, earlier: Iterable[Drawing]) -> Drawing:
        """It takes what it can from an earlier drawing."""
        alike = [each for each in earlier if each.look[0] == look[0] and each.look[1] == look[1]]
        for each in alike:
            if each.look == look:
                return each
        coats = self._coats(mobject)
        widths = [*dict.fromkeys(width for width, _ in coats)]
        for each in alike:
            if [*each.stencils] == widths:
                return Drawing(look, coats, each.stencils)
        return Drawing(look, coats, self._stencils(mobject, widths) if coats else {})

    def _coats(self, mobject: VMobject) -> list[_Coat]:
        if isinstance(mobject, Picture):
            return [(FILL, (0, 0, 0, mobject.visibility))] if mobject.visibility else []
        for colours in (mobject.fill_rgbas, mobject.stroke_rgbas):
            if len(colours) > 1 and (colours != colours[0]).any():
                raise TypeError(f"A {type(mobject).__name__} with a gradient cannot be drawn.")
        stroke_scale = 0.01 * self.scale
        wanted = [(FILL, mobject.fill_rgbas)]
        if halo := mobject.background_stroke_width:
            wanted.insert(0, (halo * stroke_scale, mobject.background_stroke_rgbas))
        if width := mobject.stroke_width:
            wanted.append((width * stroke_scale, mobject.stroke_rgbas))
        coats = []
        for width, colours in wanted:
            red, green, blue, opacity = colours.tolist()[0]
            if opacity > 0:
                coats.append((width, (blue, green, red, opacity)))
        return coats

    def _stencils(self, mobject: VMobject, widths: Sequence[float]) -> dict[float, Stencil]:
        xy = np.multiply(mobject.points.T[:2], ((self.scale,), (-self.scale,)), order="C")
        middle, reach = self._middle, max(widths) + 1
        (left, top), (right, bottom) = xy.min(1).tolist(), xy.max(1).tolist()
        left, right = left + middle.real, right + middle.real
        top, bottom = top + middle.imag, bottom + middle.imag
        if isinstance(mobject, Picture):
            return self._image(mobject, left, top, bottom)
        rectangle = self._grid.fitted(left - reach, top - reach, right + reach, bottom + reach)
        if rectangle is None:
            return {}
        left, top, right, bottom = rectangle
        corners = np.empty(xy.shape[1], complex)
        corners.real, corners.imag = xy
        corners += middle - complex(left, top)
        join = LINE_JOIN_MAP[mobject.joint_type] or cairo.LINE_JOIN_MITER
        cap = CAP_STYLE_MAP[mobject.cap_style] or cairo.LINE_CAP_BUTT
        masks = masks_of(corners, (right - left, bottom - top), widths, join, cap)
        return {width: self._stencil(mask, rectangle) for width, mask in masks.items()}

    def _stencil(self, mask: cairo.ImageSurface, rectangle: Rectangle) -> Stencil:
        extent = self._grid.region(rectangle)
        inked, solid = extent, 0
        if extent.bit_count() >= _WORTH_SEARCHING:
            inked, solid = self._grid.coverage(mask, rectangle)
        return Stencil(mask, *rectangle[:2], extent, inked, solid)

    def _image(
        self, picture: Picture, left: float, top: float, bottom: float
    ) -> dict[float, Stencil]:
        image = surface_of(picture.file, max(1, round(bottom - top)))
        left, top = max(0, int(left - 1)), max(0, int(top - 1))
        rectangle = self._grid.fitted(left, top, left + image.get_width(), top + image.get_height())
        if rectangle is None:
            return {}
        extent = self._grid.region(rectangle)
        return {FILL: Stencil(image, left, top, extent, extent, 0)}
