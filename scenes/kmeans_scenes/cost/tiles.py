"""One round's distances as tiles: a row for each point, and a column for each centroid."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.numbers import whole
from kmeans_core.stories.cost import Work
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.motion import appear, between, in_turn, morph, staggered
from kmeans_scenes.parts.text import Text, width_of
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _, ngettext

SMALLEST_TILE = 9  # pixels; below that, tiles run together
THINNEST = 2  # pixels
_ROW = 62  # pixels
_MOST_ROWS = 6
_WIDEST_NOUN = 230


class TileGrid(Part):
    """Close up, with headings. Of many rows it shows the first few and the latest.

    `zoom_out` turns it into a block with every row.
    """

    def __init__(self, work: Work, noun: str, box: Box) -> None:
        self._work, grey = work, theme().secondary
        margin = max(min(width_of(noun), _WIDEST_NOUN), width_of(whole(work.n))) + 24
        self.tile = np.array([min(_ROW, (box.width - margin) / work.k), _ROW])
        self._corner = np.array([box.left + margin, box.top + 104])
        left, top = self._corner
        badges = []
        if self.tile[0] >= _ROW - 8:
            badges = [Badge(j, self._tile_box(0, j).centre - (0, _ROW)) for j in range(work.k)]
        words = ngettext("{k} centroid", "{k} centroids", work.k).format(k=whole(work.k))
        self._numbers = [
            Text("", (left - 24, self._tile_box(row, 0).centre[1]), align="right", middle=True)
            for row in range(min(work.n, _MOST_ROWS))
        ]
        self._dots = Shape(fill=grey)
        self.headings = Part(
            Text(words, (left, top - (76 if badges else 20)), colour=grey),
            Text(
                noun,
                (left - 24, top - 20),
                colour=grey,
                align="right",
                max_width=_WIDEST_NOUN,
                verbatim=True,
            ),
            Text(_("each tile is one distance"), (left, top + len(self._numbers) * _ROW + 42)),
            *badges,
            *self._numbers,
            self._dots,
        )
        self._columns = [Shape(fill=self._tint(j)) for j in range(work.k)]
        super().__init__(*self._columns)

    def fill_first_row(self, point: Floats, centroids: Floats) -> Tween:
        """The lines from a point to the centroids, in pixels, fly over and become tiles."""
        flights = []
        for j, (column, end) in enumerate(zip(self._columns, centroids, strict=True)):
            along = end - point
            aside = 1.5 * along[::-1] * (1, -1) / (np.hypot(*along) or 1)
            line = [point + aside, end + aside, end - aside, point - aside]
            set_visibility(column.set_outline(outlines.polygon(line)), 0)
            left, top, right, bottom = self._tile_box(0, j).bounds
            tile = outlines.polygon([(left, top), (right, top), (right, bottom), (left, bottom)])
            flights.append(in_turn(appear(column).lasting(0.1), morph(column, tile)))
        self._numbers[0].set_text(whole(1))
        return staggered(*flights, lag=0.5 / len(flights))

    def show_rows(self, count: int) -> None:
        numbers: list[int | None] = list(range(1, min(count, _MOST_ROWS) + 1))
        if count > _MOST_ROWS:
            numbers[-2:] = None, count
            across = [self._tile_box(0, j).centre[0] for j in range(self._work.k)]
            middle = self._tile_box(_MOST_ROWS - 2, 0).centre[1]
            dots = [(x, middle + y) for x in across for y in (-14, 0, 14)]
            self._dots.set_outline(outlines.circles(dots, 3))
        for text, number in zip(self._numbers, numbers, strict=False):
            text.set_text(whole(number) if number else "")
        for j, column in enumerate(self._columns):
            boxes = (self._tile_box(row, j) for row, number in enumerate(numbers) if number)
            column.set_outline(outlines.joined(*map(outlines.rectangle, boxes)))

    def zoom_out(self, end: Floats, box: Box) -> Tween:
        """Until the tiles have this width and height, in the corner of `box`."""
        start, n = self._corner, self._work.n

        def update(progress: float) -> None:
            self._corner = between(start, (box.left, box.top), progress)
            tile = self.tile * (end / self.tile) ** progress
            bottom = float(between(start[1] + _MOST_ROWS * _ROW, box.bottom, progress))
            self._draw(min(n, int((bottom - self._corner[1]) / tile[1] + 1e-6)), tile)

        return Tween(update, seconds=1.0)

    def merge_columns(self, tile: Floats, progress: float) -> None:
        """Once zoomed out: the columns lose their own colours, since only their total matters."""
        for j, column in enumerate(self._columns):
            column.paint(fill=mix(self._tint(j), theme().text, progress))
        self._draw(self._work.n, tile)

    def show_block(self, n: int, side: float, rounds: int = 1) -> None:
        """Once zoomed out: n rows for each of these rounds, side by side."""
        self._draw(n, np.full(2, side), rounds)

    def _draw(self, rows: int, tile: Floats, rounds: int = 1) -> None:
        k, (left, top) = self._work.k, self._corner
        if tile.min() < SMALLEST_TILE:
            # Each column reaches to the block's right edge, so that no seams show.
            right = left + max(THINNEST, rounds * k * tile[0])
            for j, column in enumerate(self._columns):
                box = Box(left + j * tile[0], top, right, top + rows * tile[1])
                # Hairlines on top of each other would look thicker than one.
                is_hidden = j > 0 and k * tile[0] < THINNEST
                column.set_outline(outlines.NOTHING if is_hidden else outlines.rectangle(box))
            return
        for j, column in enumerate(self._columns):
            lefts = left + tile[0] * (j + k * np.arange(rounds))
            column.set_outline(outlines.joined(*(tiles_down(x, top, rows, tile) for x in lefts)))

    def _tile_box(self, row: int, column: int) -> Box:
        corner = self._corner + self.tile * (column, row)
        return Box.around([corner, corner + self.tile - _gap(self.tile)])

    def _tint(self, j: int) -> str:
        return mix(theme().stage, theme().cluster(j), 0.75)


def tiles_down(left: float, top: float, count: int, tile: Floats) -> Floats:
    """The outline of a column of tiles."""
    width, height = tile - _gap(tile)
    tops = top + tile[1] * np.arange(count)
    boxes = (Box(left, each, left + width, each + height) for each in tops)
    return outlines.joined(*map(outlines.rectangle, boxes))


def _gap(tile: Floats) -> Floats:
    """Wide enough that a column reads as tiles in a small GIF, and not as a stripe."""
    return 0.2 * tile
