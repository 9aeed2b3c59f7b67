"""Draws VMobjects of solid colours, repainting only the tiles that changed since the last frame.

Every outline becomes a coverage mask that depends on that outline alone, and frames are composed
from masks. So a frame is the same whichever frames were drawn before it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import zip_longest

import numpy as np
from manim import VMobject

from kmeans_core.arrays import Bools
from kmeans_scenes.engine.drawings import BLANK, Drawing, Projection, look_of
from kmeans_scenes.engine.geometry import HEIGHT, PIXEL, WIDTH, Box
from kmeans_scenes.engine.regions import Grid, Region, rectangles
from kmeans_scenes.frame import Frame, Size, canvas_on
from kmeans_scenes.theme import rgb
from kmeans_scenes.tiles import NO_TILES, Tiles


class Painter:
    def __init__(self, size: Size, page: str) -> None:
        self._size = width, height = size
        self._page, self._grid = rgb(page), Grid(size)
        self._pixels = np.zeros((height, width, 4), np.uint8)
        self._clipped, self._unclipped = canvas_on(self._pixels), canvas_on(self._pixels)
        self._drawings: list[Drawing] | None = None
        self._projection = Projection(size, self._scale_for(None))

    def show(self, frame: Box | None) -> None:
        """Fit this centred box, or the wide frame, into the picture, with margins if need be."""
        if (scale := self._scale_for(frame)) != self._projection.scale:
            self._projection, self._drawings = Projection(self._size, scale), None

    def paint(self, mobjects: Iterable[VMobject]) -> Frame:
        """`mobjects` have points and come back to front."""
        earlier = self._drawings or []
        by_length = defaultdict(list)
        for drawing in earlier:
            by_length[len(drawing.look[0])].append(drawing)
        drawings = []
        for place, mobject in enumerate(mobjects):
            look = look_of(mobject)
            if place < len(earlier) and earlier[place].look == look:
                drawing = earlier[place]
                # An equal outline in other bytes would be compared in full every time.
                drawing.look = look
            else:
                drawing = self._projection.drawing(mobject, look, by_length[len(look[0])])
            drawings.append(drawing)
        damage = self._grid.everything if self._drawings is None else _damage(earlier, drawings)
        self._drawings = drawings
        if not damage:
            return Frame(self._pixels, NO_TILES)
        flags = self._grid.flags(damage)
        self._clear(flags)
        for drawing in drawings:
            if drawing.inked & damage:
                # Each rectangle of a clip costs time, even where it cuts nothing off.
                is_inside = drawing.extent & damage == drawing.extent
                drawing.paint(self._unclipped if is_inside else self._clipped)
        return Frame(self._pixels, Tiles.where(flags, *self._size))

    def _scale_for(self, frame: Box | None) -> float:
        across, down = (frame.width, frame.height) if frame else (WIDTH, HEIGHT)
        return min(self._size[0] / across, self._size[1] / down) / PIXEL

    def _clear(self, tiles: Bools) -> None:
        """To the colour of the page. They stay the clip."""
        context = self._clipped
        context.reset_clip()
        for rectangle in rectangles(tiles):
            context.rectangle(*rectangle)
        context.clip()
        context.set_source_rgb(*self._page[::-1])
        context.paint()


def _damage(before: Sequence[Drawing], after: Sequence[Drawing]) -> Region:
    """Where the pictures may differ. Any pairing of their drawings that keeps the order will do."""
    damage = 0
    if len(before) != len(after):
        shared = {each.look for each in before} & {each.look for each in after}
        for drawing in (*before, *after):
            if drawing.look not in shared:
                damage |= drawing.inked
        before, after = ([each for each in side if each.look in shared] for side in (before, after))
    for old, new in zip_longest(before, after, fillvalue=BLANK):
        if old is not new and old.look != new.look:
            damage |= old.difference(new)
    return damage
