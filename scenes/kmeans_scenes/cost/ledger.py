"""The distances of one round and of all pairs: as two counts, and as areas of one tile each."""

import numpy as np
from manim import linear

from kmeans_core.arrays import Floats
from kmeans_core.numbers import whole
from kmeans_core.stories.cost import MILLION, Work
from kmeans_scenes.cost.tiles import SMALLEST_TILE, THINNEST, TileGrid, tiles_down
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import appear, between, in_turn, morph, staggered
from kmeans_scenes.parts.text import Text
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _, ngettext

_COUNT_HEIGHT, _LINE = 130, 46
_WIDEST_TILE = 124
_ROOM_FOR_N = 290  # beside the block, for the label of its height


class Count(Part):
    """A name and its total, with the working below them."""

    def __init__(self, name: str, box: Box, colour: str) -> None:
        grey, y = theme().secondary, box.top + 40
        self.title = Text(name, (box.left, y), size=42, bold=True, colour=colour, max_width=250)
        self.value = Text(
            "0",
            (box.right, y),
            size=52,
            bold=True,
            colour=colour,
            align="right",
            tabular=True,
            max_width=box.width - 240,
        )
        self.working = Text("", (box.left, y + 50), colour=grey, max_width=box.width, tabular=True)
        super().__init__(self.title, self.value, self.working)


class Ledger:
    """Each point has a row: k tiles on the left, and one for each later point on the right.

    Both sides always have tiles of one size. They are wide while the round has the box to itself,
    because a block of thousands of square rows would be a hairline.
    """

    def __init__(self, work: Work, rounds: int, noun: str, box: Box) -> None:
        self._work = work
        rows = Stack(box)
        first_row, second_row = rows.take(_COUNT_HEIGHT), rows.take(_COUNT_HEIGHT)
        self.round = Count(_("One round"), first_row, theme().text)
        # Note: Of points: the distances between every two.
        self.pairs = Count(_("All pairs"), second_row, theme().warning)
        # Note: A noun: the means that one round works out.
        self.averages = Count(_("Averages"), second_row, theme().text)
        self.round.working.set_text(_("distances"))
        self.averages.working.set_text(_("one for each cluster"))
        self.grid = TileGrid(work, noun, rows.rest)
        self.triangle = Shape(fill=mix(theme().page, theme().warning, 0.75))
        self._box = rows.rest.trimmed(bottom=2 * _LINE)
        across = (box.width - 32) / (work.k * rounds + work.n)
        self._side = min(self._box.height / work.n, across, float(self.grid.tile[1]))
        wide = min(_WIDEST_TILE, (box.width - _ROOM_FOR_N) / work.k)
        self._wide = max(wide, self._side) if self.tiles_shrink else self._side
        self.dimensions = self._measure_the_block()
        self._block_name = Text(_("one round"), (0, 0), bold=True)
        self.pairs_name = Text(
            _("all pairs"), (0, 0), colour=theme().warning, bold=True, align="right"
        )
        self._scale = Text(_("area = number of distances"), (0, 0), colour=theme().secondary)
        self.thin_note = Text("", (box.left + 20, self._box.bottom - 24))
        self.block_key = Part(self._block_name, self._scale, self.thin_note)
        self._place_names(work.n * self._side)

    @property
    def tiles_shrink(self) -> bool:
        """Whether the tiles become much smaller when the grid makes room for the pairs."""
        return bool(self._side < self.grid.tile[1] / 2)

    def count_first_row(self, seconds: float) -> Tween:
        return _counting(self.round, self._work.k, seconds)

    def count_averages(self, seconds: float) -> Tween:
        return _counting(self.averages, self._work.k, seconds)

    def count_other_rows(self, seconds: float) -> Tween:
        """Slowly at first, so that the first rows can be seen to arrive."""

        def update(progress: float) -> None:
            rows = round(self._work.n**progress)
            self.round.value.set_text(whole(rows * self._work.k))
            self.grid.show_rows(rows)

        return Tween(update, seconds=seconds).eased(linear)

    def zoom_out(self) -> Tween:
        """The tiles become as low as those of the pairs will be."""
        return self.grid.zoom_out(np.array([self._wide, self._side]), self._box)

    def count_first_pairs(self, seconds: float) -> Tween:
        """One point's row grows, and all tiles narrow to squares so that it fits."""
        others = self._work.n - 1

        def update(progress: float) -> None:
            zoom = progress**2  # Slowly at first, or the block would be gone in a few frames.
            count = round(others**zoom if self.tiles_shrink else others * progress)
            tile = np.array([self._wide * (self._side / self._wide) ** zoom, self._side])
            self.pairs.value.set_text(whole(count))
            self.grid.merge_columns(tile, zoom)
            self._note_if_too_thin(self._work.k * tile[0])
            self._draw_first_row(count, tile)

        return Tween(update, self.triangle, seconds=seconds).eased(linear)

    def count_other_pairs(self, seconds: float) -> Tween:
        n = self._work.n

        def update(progress: float) -> None:
            rows = round(float(between(1, n, progress)))
            self.pairs.value.set_text(whole(self._work.all_pairs - Work(n - rows, 1).all_pairs))
            self._draw_triangle(n, rows, self._side)

        return Tween(update, seconds=seconds).eased(linear)

    def repeat(self, start: int, end: int, seconds: float) -> Tween:
        """From one number of rounds to another."""
        work = self._work

        def update(progress: float) -> None:
            rounds = round(float(between(start, end, progress)))
            self.round.title.set_text(_rounds_title(rounds))
            self._block_name.set_text(_("one round") if rounds == 1 else _rounds_title(rounds))
            self.round.value.set_text(whole(rounds * work.one_round))
            self.round.working.set_text(round_working(work, rounds))
            self.grid.show_block(work.n, self._side, rounds)
            self._note_if_too_thin(rounds * work.k * self._side)

        return Tween(update, seconds=seconds).eased(linear)

    def show(self, work: Work, progress: float) -> None:
        """Both counts for more points. The picture grows to fill its box as `progress` nears 1."""
        side = float(between(self._side * self._work.n, self._box.height, progress)) / work.n
        side = min(side, (self._box.width - 32) / (work.k + work.n))
        self.round.value.set_text(whole(work.one_round))
        self.round.working.set_text(round_working(work))
        self.pairs.value.set_text(whole(work.all_pairs))
        self.pairs.working.set_text(pairs_working(work))
        self.grid.show_block(work.n, side)
        self._note_if_too_thin(work.k * side)
        self._draw_triangle(work.n, work.n, side)
        self._place_names(work.n * side)

    def double_the_block(self) -> tuple[Part, Tween]:
        """Marks on the finished block, which show that it holds two of half its height."""
        block = self.grid.boxes[0]
        upper = Box(block.left - 22, block.top, block.left - 8, block.centre[1])
        halves = [upper, upper.moved(0, upper.height)]
        places = [half.centre + np.array([50, 0]) for half in halves]
        # Brackets, because a box round so thin a block would be taken for its width.
        corners = (np.array(half.bounds)[[[2, 1], [0, 1], [0, 3], [2, 3]]] for half in halves)
        return _copies([outlines.polyline(each) for each in corners], places)

    def double_the_triangle(self) -> tuple[Part, Tween]:
        """Marks on the finished triangle, which show that it holds four of half its height."""
        box = self.triangle.box
        steps = np.array(
            [
                [(0, 0), (1, 0), (1, 1)],
                [(1, 0), (1, 1), (2, 1)],
                [(1, 0), (2, 0), (2, 1)],
                [(1, 1), (2, 1), (2, 2)],
            ]
        )
        quarters = (box.left, box.top) + steps * box.height / 2
        return _copies([outlines.polygon(each) for each in quarters], list(quarters.mean(1)))

    def _measure_the_block(self) -> Part:
        """Its width and height as counts, which a block too fine to show its tiles needs."""
        if not self.tiles_shrink:
            return Part()
        n, k, left, top = self._work.n, self._work.k, self._box.left, self._box.top
        right, bottom = left + k * self._wide, top + n * self._side
        above = [(left, top - 8), (left, top - 20), (right, top - 20), (right, top - 8)]
        beside = [(right + 8, top), (right + 20, top), (right + 20, bottom), (right + 8, bottom)]
        brackets = outlines.joined(outlines.polyline(above), outlines.polyline(beside))
        return Part(
            Shape(brackets, stroke=theme().secondary, width=3),
            Text(f"k = {whole(k)}", ((left + right) / 2, top - 36), size=38, align="centre"),
            Text(f"n = {whole(n)}", (right + 36, (top + bottom) / 2), size=38, middle=True),
        )

    def _note_if_too_thin(self, width: float) -> None:
        """Says so when the block is drawn at over twice its true width, in pixels."""
        self.thin_note.set_text(_("← thinner than this line") if width < THINNEST / 2 else "")

    def _place_names(self, height: float) -> None:
        box, baseline = self._box, self._box.top + height + _LINE - 6
        self._block_name.place((box.left, baseline))
        self.pairs_name.place((box.right, baseline))
        self._scale.place((box.left, baseline + _LINE))

    def _draw_first_row(self, count: int, tile: Floats) -> None:
        top, right = self._box.top, self._box.right
        if tile.min() >= SMALLEST_TILE:
            lefts = right - tile[0] * np.arange(1, count + 1)
            row = outlines.joined(*(tiles_down(left, top, 1, tile) for left in lefts))
        else:
            bottom = top + max(tile[1], THINNEST)
            row = outlines.rectangle(Box(right - count * tile[0], top, right, bottom))
        self.triangle.set_outline(row)

    def _draw_triangle(self, n: int, rows: int, side: float) -> None:
        left, top, right = self._box.right - n * side, self._box.top, self._box.right
        if side >= SMALLEST_TILE:
            tile = np.full(2, side)
            columns = (tiles_down(left + i * side, top, min(i, rows), tile) for i in range(1, n))
            self.triangle.set_outline(outlines.joined(*columns))
            return
        depth = max(rows * side, THINNEST)
        corners = [(left, top), (right, top), (right, top + depth), (left + depth, top + depth)]
        self.triangle.set_outline(outlines.polygon(corners))


def _counting(count: Count, total: int, seconds: float) -> Tween:
    tween = Tween(lambda done: count.value.set_text(whole(int(done * total))), seconds=seconds)
    return tween.eased(linear)


def _copies(pieces: list[Floats], places: list[Floats]) -> tuple[Part, Tween]:
    """The first piece is outlined, and its copies slide to the others. Each gets its number."""
    shapes = [Shape(pieces[0], stroke=theme().text, layer=Layer.CENTROIDS) for _piece in pieces]
    numbers = [
        Text(whole(i + 1), at, size=44, bold=True, align="centre", middle=True)
        for i, at in enumerate(places)
    ]
    slides = (
        in_turn(appear(shape).lasting(0.3), morph(shape, piece), appear(number))
        for shape, piece, number in zip(shapes, pieces, numbers, strict=True)
    )
    return Part(*shapes, *numbers), staggered(*slides, lag=0.8)


def _rounds_title(rounds: int) -> str:
    if rounds == 1:
        return _("One round")
    return ngettext("{rounds} round", "{rounds} rounds", rounds).format(rounds=whole(rounds))


def round_working(work: Work, rounds: int = 1) -> str:
    count = rounds * work.one_round
    if rounds == 1:
        words = ngettext("n × k = {n} × {k} distance", "n × k = {n} × {k} distances", count)
    else:
        words = ngettext("{rounds} × {n} × {k} distance", "{rounds} × {n} × {k} distances", count)
    return words.format(rounds=whole(rounds), n=whole(work.n), k=whole(work.k))


def pairs_working(work: Work) -> str:
    """Beyond a million points there is no room for the formula."""
    numbers = f"{whole(work.n)} × {whole(work.n - 1)} ÷ 2"
    return f"n(n − 1) ÷ 2 = {numbers}" if work.n <= MILLION else numbers
