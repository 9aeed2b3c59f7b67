"""Draws VMobjects of solid colours, repainting only what changed since the last frame.

Every outline becomes a coverage mask that depends on that outline alone, and frames are composed
from masks. So a frame is the same whichever frames were drawn before it.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import cairo
import numpy as np
from manim import VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP

from kmeans_scenes.engine.geometry import HEIGHT, PIXEL, WIDTH, Box
from kmeans_scenes.engine.masks import FILL, masks_of
from kmeans_scenes.engine.picture import Picture, surface_of
from kmeans_scenes.frame import Frame, Rectangle, Size, canvas_on
from kmeans_scenes.theme import rgb

_Key = tuple[object, ...]
_Style = tuple[float, list[float]]  # a stroke's width in pixels, or FILL; and its RGBA


@dataclass
class _Layer:
    """One mobject as last drawn."""

    outline: bytes
    styles: list[_Style]
    box: Rectangle
    masks: dict[float, cairo.ImageSurface]
    image: cairo.ImageSurface | None = None  # drawn in place of the masks


class Painter:
    def __init__(self, size: Size, page: str) -> None:
        self._size = width, height = size
        self._page = rgb(page)
        self._pixels = np.zeros((height, width, 4), np.uint8)
        self._context = canvas_on(self._pixels)
        self._layers: dict[_Key, _Layer] | None = None
        self.show(None)

    def show(self, frame: Box | None) -> None:
        """Fit this centred box, or the wide frame, into the picture, with margins if need be."""
        across, down = (frame.width, frame.height) if frame else (WIDTH, HEIGHT)
        self._scale = min(self._size[0] / across, self._size[1] / down) / PIXEL

    def paint(self, mobjects: Iterable[VMobject]) -> Frame:
        """`mobjects` have points and come back to front."""
        earlier = self._layers or {}
        layers: dict[_Key, _Layer] = {}
        damage: list[Rectangle] = []
        for mobject in mobjects:
            if styles := self._styles(mobject):
                # Known by its look, since parts often build new mobjects with the same outlines.
                outline = mobject.points.tobytes()
                key: _Key = (len(outline), outline[:16], mobject.joint_type, mobject.cap_style)
                while key in layers:
                    key = (*key, "again")
                old = earlier.get(key)
                layers[key] = new = self._layer(mobject, outline, styles, old)
                if new is not old:
                    damage += [new.box, old.box] if old else [new.box]
        damage += [layer.box for key, layer in earlier.items() if key not in layers]
        reordered = [key for key in layers if key in earlier] != [k for k in earlier if k in layers]
        if self._layers is None or reordered:
            damage = [(0, 0, *self._size)]
        self._layers = layers
        changed = self._merged(damage)
        for rectangle in changed:
            self._compose(rectangle, layers.values())
        return Frame(self._pixels, changed)

    def _styles(self, mobject: VMobject) -> list[_Style]:
        if isinstance(mobject, Picture):
            return [(FILL, [0, 0, 0, mobject.visibility])] if mobject.visibility else []
        for colours in (mobject.fill_rgbas, mobject.stroke_rgbas):
            if len(colours) > 1 and (colours != colours[0]).any():
                raise TypeError(f"A {type(mobject).__name__} with a gradient cannot be drawn.")
        stroke_scale = 0.01 * self._scale
        styles = []
        if halo := mobject.background_stroke_width:
            styles.append((halo * stroke_scale, mobject.background_stroke_rgbas[0].tolist()))
        styles.append((FILL, mobject.fill_rgbas[0].tolist()))
        if width := mobject.stroke_width:
            styles.append((width * stroke_scale, mobject.stroke_rgbas[0].tolist()))
        return [style for style in styles if style[1][3] > 0]

    def _layer(
        self, mobject: VMobject, outline: bytes, styles: list[_Style], old: _Layer | None
    ) -> _Layer:
        widths = [width for width, _ in styles]
        if old and old.outline == outline:
            if old.styles == styles:
                return old
            if [width for width, _ in old.styles] == widths:
                return _Layer(outline, styles, old.box, old.masks, old.image)
        width, height = self._size
        x = mobject.points[:, 0] * self._scale + width / 2
        y = height / 2 - mobject.points[:, 1] * self._scale
        reach = max(widths) + 1
        left, top = max(0, int(x.min() - reach)), max(0, int(y.min() - reach))
        right, bottom = min(width, int(x.max() + reach) + 1), min(height, int(y.max() + reach) + 1)
        if right <= left or bottom <= top:
            return _Layer(outline, styles, (0, 0, 0, 0), {})
        if isinstance(mobject, Picture):
            image = surface_of(mobject.file, max(1, round(y.max() - y.min())))
            box = (
                left,
                top,
                min(width, left + image.get_width()),
                min(height, top + image.get_height()),
            )
            return _Layer(outline, styles, box, {}, image)
        corners = np.empty(len(x), complex)
        corners.real, corners.imag = x - left, y - top
        join = LINE_JOIN_MAP[mobject.joint_type] or cairo.LINE_JOIN_MITER
        cap = CAP_STYLE_MAP[mobject.cap_style] or cairo.LINE_CAP_BUTT
        masks = masks_of(corners, (right - left, bottom - top), widths, join, cap)
        return _Layer(outline, styles, (left, top, right, bottom), masks)

    def _merged(self, damage: list[Rectangle]) -> list[Rectangle]:
        """Rectangles on the 16-pixel grid that cover the damage and do not overlap."""
        width, height = self._size
        merged: list[Rectangle] = []
        for left, top, right, bottom in dict.fromkeys(damage):
            if right == left:
                continue
            box = (
                left & -16,
                top & -16,
                min(width, right + 15 & -16),
                min(height, bottom + 15 & -16),
            )
            while touching := [other for other in merged if _overlap(box, other)]:
                merged = [other for other in merged if other not in touching]
                lefts, tops, rights, bottoms = zip(box, *touching, strict=True)
                box = (min(lefts), min(tops), max(rights), max(bottoms))
            merged.append(box)
        return merged

    def _compose(self, rectangle: Rectangle, layers: Iterable[_Layer]) -> None:
        left, top, right, bottom = rectangle
        context = self._context
        context.reset_clip()
        context.rectangle(left, top, right - left, bottom - top)
        context.clip()
        context.set_source_rgb(*self._page[::-1])
        context.paint()
        for layer in layers:
            if layer.image and _overlap(layer.box, rectangle):
                context.set_source_surface(layer.image, *layer.box[:2])
                context.paint_with_alpha(layer.styles[0][1][3])
            elif _overlap(layer.box, rectangle):
                for width, (red, green, blue, opacity) in layer.styles:
                    context.set_source_rgba(blue, green, red, opacity)
                    context.mask_surface(layer.masks[width], layer.box[0], layer.box[1])


def _overlap(a: Rectangle, b: Rectangle) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
