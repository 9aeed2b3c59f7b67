"""Outlines to coverage masks."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

import cairo
import numpy as np
from numpy.typing import NDArray

from kmeans_scenes.engine.copies import Copies
from kmeans_scenes.engine.discs import Discs
from kmeans_scenes.frame import Size

FILL = 0.0  # in place of a stroke's width
Pixels = NDArray[np.complex128]  # pixels, as x + iy
_SAME = 1e-4  # pixels
# How far each handle of a curve lies from a third of the straight way between its ends.
_BENDS = np.array([[-2, 3, 0, -1], [-1, 0, 3, -2]], complex).T / 3


def masks_of(
    points: Pixels, size: Size, widths: Sequence[float], join: cairo.LineJoin, cap: cairo.LineCap
) -> dict[float, cairo.ImageSurface]:
    """One for each width. `points` are cubic curves, four points each."""
    if copies := Copies.of(points, size, max(widths)):
        return copies.masks(partial(_drawn, widths=widths, join=join, cap=cap))
    if discs := Discs.of(points, size, max(widths) / 2 + 0.5):
        return discs.masks(widths)
    return _drawn(points, size, widths, join, cap)


def _drawn(
    points: Pixels, size: Size, widths: Sequence[float], join: cairo.LineJoin, cap: cairo.LineCap
) -> dict[float, cairo.ImageSurface]:
    masks = {width: cairo.ImageSurface(cairo.FORMAT_A8, *size) for width in widths}
    curves, path = points[: len(points) // 4 * 4].reshape(-1, 4), None
    for width, mask in masks.items():
        context = cairo.Context(mask)
        context.set_line_width(width)
        context.set_miter_limit(2)  # Longer spikes would leave the mask.
        context.set_line_join(join)
        context.set_line_cap(cap)
        if path is not None:
            context.append_path(path)
        elif len(masks) > 1:
            _trace(context, curves)
            path = context.copy_path()
        else:
            # Cairo takes twice as long over lines that cross if it strokes them together.
            _trace(context, curves, after_piece=None if width == FILL else context.stroke)
        if width == FILL:
            context.fill()
        else:
            context.stroke()
    return masks


def _trace(
    context: "cairo.Context[cairo.ImageSurface]",
    curves: Pixels,
    after_piece: Callable[[], None] | None = None,
) -> None:
    """A gap between two curves starts a new piece."""
    if not len(curves):
        return
    gaps = (np.abs(curves[1:, 0] - curves[:-1, 3]) > _SAME).nonzero()[0]
    lasts = [*gaps.tolist(), len(curves) - 1]
    is_straight = np.abs(curves.dot(_BENDS)).max() <= _SAME
    draw, used = (context.line_to, 3) if is_straight else (context.curve_to, 1)
    *_, end_xs, end_ys = columns = curves[:, used:].view(float).T.tolist()
    # Python's own loop would take longer over thousands of markers than Cairo does.
    calls, run = map(draw, *columns), deque[None](maxlen=0).extend
    first = 0
    for last in lasts:
        start = curves.item(first, 0)
        context.move_to(start.real, start.imag)
        run(islice(calls, last + 1 - first))
        if abs(complex(end_xs[last], end_ys[last]) - start) <= _SAME:
            context.close_path()
        first = last + 1
        if after_piece:
            after_piece()
