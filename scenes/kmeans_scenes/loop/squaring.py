"""A square built on one point's distance: on the stage, and upright with its parts named."""

import numpy as np

from kmeans_core.algorithm.trace import Round
from kmeans_core.arrays import Bools, Floats, Ints
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.layout import Layout
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.motion import animation, appear, draw, in_turn, staggered, together
from kmeans_scenes.parts.squares import Squares
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _

_MOST_SQUARES = 8
# In pixels: large enough to see, and small enough to tell apart.
_LEAST_SIDE, _IDEAL_SIDE, _LONGEST_SIDE = 60, 110, 220
_BOLD = 6  # the width of the side that is the distance
_OVER_THE_STAGE = Layer.TEXT + 0.2


class BuiltSquares(Part):
    """For each of the stage's `drawn` points: a ring, a bold line to its centroid, and a square.

    In a PCA view a square would not have the area that it stands for, so there is only the line.
    """

    def __init__(self, stage: Stage, drawn: Ints, first: Round) -> None:
        pixels, labels = stage.pixels[drawn], first.assigned[stage.rows[drawn]]
        exact = stage.data.view.exact
        self._squares, self._copies = (
            Squares(stage, pixels, labels, first.before, solid=exact) for _copy in range(2)
        )
        self._paths = self._squares.corners[:, :2]
        self._rings = Part(*map(ring, pixels, stage.radii[drawn] + 9))
        self._lines = [
            Shape(stroke=theme().cluster(j), width=_BOLD, layer=Layer.SPOKES + 0.5) for j in labels
        ]
        self._squares.jump(first.before, 0)
        super().__init__(self._rings, *self._lines)

    def measure(self) -> Tween:
        lines = together(*map(draw, self._lines, self._paths))
        return in_turn(appear(self._rings).lasting(0.3), lines)

    @animation(0.9)
    def build(self) -> Update:
        """Each square rises from its line."""
        self.add(self._squares)
        return lambda progress: self._squares.jump(self._squares.positions, progress)

    def gather(self, at: Floats) -> Tween:
        """Copies of the squares shrink into the number that they add up to."""
        return self._copies.gather(at).removing()


class SquareKey(Part):
    """Cluster j's badge, a point, the distance between them and its square, all upright.

    It stands in the empty part of a tall panel, or else on a `card` in the corner of the stage that
    is furthest from the pixels to `avoid`.
    """

    def __init__(self, layout: Layout, stage: Stage, j: int, avoid: Floats) -> None:
        super().__init__()
        colour, layer = theme().cluster(j), _OVER_THE_STAGE
        if layout.shows_panel and not layout.is_stacked:
            card, side = layout.panel.trimmed(top=220, bottom=120), 340.0
        else:
            side = 200.0
            card = _far_corner(stage, side + 76, side + 100, avoid)
            outline = outlines.rectangle(card, 12)
            self.add(Shape(outline, fill=theme().page, stroke=theme().line, layer=layer - 0.1))
        self.card = card
        left, top = card.centre[0] - side / 2, card.top + 24
        self._box = box = Box(left, top, left + side, top + side)
        ends = np.array([(box.left, box.bottom), (box.right, box.bottom)])
        self._face = Shape(fill=colour, opacity=0.16, layer=layer)
        self._edge = Shape(stroke=colour, width=2.5, layer=layer)
        self._area = self._words(_("distance²"), box.top + side / 4).paint(opacity=0)
        self.add(
            self._face,
            self._edge,
            Shape(outlines.segments(*ends), stroke=colour, width=_BOLD, layer=layer),
            Shape(outlines.markers(j, ends[0], 11), fill=colour, halo=3, layer=layer + 0.1),
            Shape(outlines.circles(ends[0], 22), stroke=theme().text, width=4, layer=layer + 0.1),
            Badge(j, ends[1], layer + 0.1),
            self._words(_("distance"), box.bottom + 46),
            self._area,
        )
        # The first is the square of a point that is half as far from the centroid.
        self.quarters = [
            Shape(outlines.rectangle(each.inset(4)), fill=colour, opacity=0.3, layer=layer)
            for half in (box.bottom_part(side / 2), box.top_part(side / 2))
            for each in half.columns(2, gap=0)[::-1]
        ]

    @animation(0.9)
    def build(self) -> Update:
        def update(progress: float) -> None:
            outline = outlines.rectangle(self._box.bottom_part(progress * self._box.height))
            self._face.set_outline(outline)
            self._edge.set_outline(outline)
            self._area.paint(opacity=max(0, 5 * progress - 4))

        return update

    def count_quarters(self) -> Tween:
        return staggered(*map(appear, self.quarters), lag=0.5)

    def _words(self, words: str, y: float) -> Text:
        return Text(
            words,
            (self._box.centre[0], y),
            size=self._box.width / 20 + 26,
            bold=True,
            align="centre",
            middle=True,
            max_width=self._box.width,
            layer=_OVER_THE_STAGE + 0.1,
        )


def points_with_squares(stage: Stage, first: Round, example: int) -> Ints:
    """One drawn point from each of a few clusters, whose square is near to the ideal size.

    The first is the `example` row, unless its square would be hard to see.
    """
    labels = first.assigned[stage.rows]
    centroids = stage.place(first.before)
    ends = stage.reach(stage.pixels, centroids[labels])
    sides, middles = np.hypot(*(ends - stage.pixels).T), (stage.pixels + ends) / 2
    # A square that starts or ends at the edge would not have the area that it stands for.
    fit: Bools = ~stage.pinned & (stage.box.clamp(centroids) == centroids).all(1)[labels]
    if not fit.any():
        fit = np.ones_like(fit)
    misfit = np.where(fit, np.abs(sides - _IDEAL_SIDE), np.inf)
    is_plain = (sides >= _LEAST_SIDE) & (sides <= 0.4 * stage.box.height)
    misfit[fit & is_plain & (stage.rows == example)] = -1
    chosen: list[int] = []
    while np.isfinite(misfit).any() and len(chosen) < _MOST_SQUARES:
        chosen.append(best := int(misfit.argmin()))
        misfit[(labels == labels[best]) | (sides > _LONGEST_SIDE) | (sides < _LEAST_SIDE / 2)] = (
            np.inf
        )
        # Squares that lie on each other cannot be told apart.
        misfit[np.hypot(*(middles - middles[best]).T) < sides + sides[best]] = np.inf
    return np.array(chosen)


def _far_corner(stage: Stage, width: float, height: float, avoid: Floats) -> Box:
    room = stage.box.inset(10)
    corners = [
        Box(left, top, left + width, top + height)
        for left in (room.left, room.right - width)
        for top in (room.top, room.bottom - height)
    ]
    return max(corners, key=lambda box: np.hypot(*(box.clamp(avoid) - avoid).T).min())
