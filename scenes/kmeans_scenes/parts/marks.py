"""Ways to single something out on the stage."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.parts.text import Text

_DIRECTIONS = outlines.ring_corners((0, 0), 1, sides=16)[:-1]
_FAR = 70  # Words that stand this much further out than was asked get a leader.
_SHORTEST_LEADER = 18


def ring(at: ArrayLike, radius: float = 20, colour: str | None = None) -> Shape:
    return Shape(outlines.circles(at, radius), stroke=colour or theme().text, width=4, halo=2)


def boxes_round(pixels: ArrayLike, radius: float = 30) -> list[Box]:
    """For `note` to avoid. The default is the size of a centroid's badge."""
    return [Box.around(pixel).inset(-radius) for pixel in np.reshape(pixels, (-1, 2))]


def note(
    words: str,
    near: ArrayLike,
    inside: Box,
    *,
    gap: float = 16,
    avoid: Sequence[Box] = (),
    pixels: Floats = outlines.NOTHING,
    rivals: Floats = outlines.NOTHING,
    colour: str | None = None,
    size: float = 36,
    side: Literal["above", "below", "on"] = "above",
    verbatim: bool = False,
) -> Text:
    """Words `gap` pixels or a little more from a place: clear of the boxes to `avoid`, and
    covering as few `pixels` as they can. Other things being equal they go on that `side` of it.

    They stand nearer to their place than to any of the `rivals`, the `pixels` and the marks that
    `boxes_round` made to `avoid`, or else a thin line leads from them to it.
    """
    text = Text(
        words,
        near,
        size=size,
        colour=colour,
        bold=True,
        align="centre",
        middle=True,
        max_width=inside.width - 32,
        verbatim=verbatim,
        halo=5,
    )
    half = np.array([text.span / 2 + 6, 0.55 * text.size + 4])
    gaps = gap + np.array([0, 20, 45, 80, 130, 200, 300])[:, None, None]
    near = np.asarray(near, dtype=float)
    directions = -_DIRECTIONS if side == "below" else _DIRECTIONS
    square = directions / np.abs(directions).max(1, keepdims=True)
    wished = near + directions * gaps
    if side != "on":
        wished = wished + square * half
    wished = wished.reshape(-1, 2)
    room = Box(*(inside.bounds + np.concatenate([half + 6, -half - 6])))
    places = room.clamp(wished)

    cost = np.repeat(gaps.ravel(), len(_DIRECTIONS)) / 6 + np.hypot(*(places - wished).T) / 3
    if side != "on":
        cost[(np.abs(places - near) < half + 0.6 * gap).all(1)] += 100
    covered = (np.abs(places[:, None] - pixels[:: 1 + len(pixels) // 400]) < half + 4).all(2)
    cost += 4 * np.sqrt(covered.sum(1))
    for box in avoid:
        reach = half + np.array([box.width, box.height]) / 2
        cost[(np.abs(places - box.centre) < reach).all(1)] += 1000
    if side == "on":
        return text.place(places[cost.argmin()])

    marks = [box.centre for box in avoid if abs(box.width - box.height) < 1e-6]
    others = np.vstack([rivals, pixels, *marks])
    others = others[np.hypot(*(others - near).T) > 2]
    # Only the nearest few can be mistaken for it without the words being far off as well.
    others = others[np.argsort(np.hypot(*(others - near).T), kind="stable")[:400]]
    own, to_others = _gaps(places, half, near[None])[:, 0], _gaps(places, half, others)
    misleading = (to_others < own[:, None] + 4).any(1) | (own > gap + _FAR)
    cost[misleading] += 14
    cost[misleading & (own < gap + _SHORTEST_LEADER)] += 60
    best = cost.argmin()
    if misleading[best] and own[best] > 0.75 * gap:
        end = np.clip(near, places[best] - half, places[best] + half)
        start = near + (end - near) * 0.75 * gap / own[best]
        text.add(Shape(outlines.segments(start, end), stroke=colour or theme().text, width=2))
    return text.place(places[best])


def _gaps(places: Floats, half: Floats, pixels: Floats) -> Floats:
    """(m, n) distances to pixels from the edges of words at places, of `half` width and height."""
    beyond = np.maximum(np.abs(places[:, None] - pixels) - half, 0)
    return np.asarray(np.hypot(beyond[..., 0], beyond[..., 1]))
