"""Outlines to coverage masks."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import islice

import cairo
import numpy as np
from numpy.typing import NDArray

from kmeans_scenes.engine.discs import Discs
from kmeans_scenes.frame import Size

FILL = 0.0  # in place of a stroke's width
Pixels = NDArray[np.complex128]  # pixels, as x + iy
_SAME = 1e-4  # pixels


def masks_of(
    points: Pixels, size: Size, widths: Sequence[float], join: cairo.LineJoin, cap: cairo.LineCap
) -> dict[float, cairo.ImageSurface]:
    """One for each width. `points` are cubic curves, four points each."""
    if discs := Discs.of(points, size, max(widths) / 2 + 0.5):
        return {width: discs.mask(width) for width in widths}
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
    starts, first_handles, second_handles, ends = curves.T
    gaps = np.flatnonzero(np.abs(starts[1:] - ends[:-1]) > _SAME) + 1
    bounds = np.concatenate([[0], gaps, [len(curves)]])
    firsts, lasts = bounds[:-1], bounds[1:]
    closed = np.abs(starts[firsts] - ends[lasts - 1]) <= _SAME
    third = (ends - starts) / 3
    bend = np.abs(first_handles - starts - third) + np.abs(ends - third - second_handles)
    draw, used = (context.line_to, 3) if bend.max() <= _SAME else (context.curve_to, 1)
    # Python's own loop would take longer over thousands of markers than Cairo does.
    calls = map(draw, *curves[:, used:].view(float).T.tolist())
    run = deque[None](maxlen=0).extend
    pieces = (starts[firsts].tolist(), (lasts - firsts).tolist(), closed.tolist())
    for start, count, close in zip(*pieces, strict=True):
        context.move_to(start.real, start.imag)
        run(islice(calls, count))
        if close:
            context.close_path()
        if after_piece:
            after_piece()
