"""The distances of one round and of all pairs: as two counts, and as areas of one cell each."""

import numpy as np
from manim import linear

from kmeans_core.arrays import Floats
from kmeans_core.numbers import whole
from kmeans_core.stories.cost import MILLION, Work
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import between
from kmeans_scenes.parts.text import Text
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _, ngettext

_SMALLEST_CELL = 9  # pixels; below that, cells run together
_THINNEST = 2  # pixels
_COUNT_HEIGHT = 130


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
        self.working = Text("", (box.left, y + 50), colour=grey, max_width=box.width)
        super().__init__(self.title, self.value, self.working)


class Ledger:
    """Each point has a row: k cells on the left, and one for each later point on the right."""

    def __init__(self, work: Work, rounds: int, box: Box) -> None:
        self._work, self._rounds = work, rounds
        rows = Stack(box)
        first_row, second_row = rows.take(_COUNT_HEIGHT), rows.take(_COUNT_HEIGHT)
        self._box = rows.rest
        self.round = Count(_("One round"), first_row, theme().text)
        self.pairs = Count(_("All pairs"), second_row, theme().warning)
        self._columns = [Shape(fill=self._tint(j)) for j in range(work.k)]
        self._blank = Shape(fill=theme().stage, stroke=theme().line, width=2, layer=Layer.STAGE)
        words = _("a row per point, a column per centroid")
        key = Text(words, self._box.centre, align="centre", middle=True, max_width=box.width - 36)
        plate = outlines.rectangle(key.box.inset(-12), 10)
        self.key = Part(Shape(plate, fill=theme().stage, layer=Layer.CENTROIDS), key)
        # The triangle is no higher than the box is wide, and its notes stay at its foot.
        self._foot = min(box.bottom, self._box.top + box.width + 48)
        at = (box.left + 170, self._foot - 4)
        self.scale = Text(_("area = number of distances"), at, colour=theme().secondary)
        self.strip = Part(self._blank, *self._columns)
        self.triangle = Shape(fill=mix(theme().page, theme().warning, 0.75))
        self.averages = Count(_("Averages"), second_row, theme().text)
        self.round.working.set_text(_("distances"))
        self.averages.working.set_text(_("one for each cluster"))
        self._cell = min(self._box.height / work.n, (box.width - 32) / (work.k * rounds + work.n))
        self._wide = np.array([box.width / work.k, self._box.height / work.n])
        self._draw_strip(work.n, 0, self._wide)
        self._blank.set_outline(outlines.rectangle(self._box))

    def count_round(self, start: int, end: int, seconds: float) -> Tween:
        """From one number of points that have been measured to another."""

        def update(progress: float) -> None:
            done = round(float(between(start, end, progress)) * self._work.k)
            self.round.value.set_text(whole(done))
            self._draw_strip(self._work.n, done, self._wide)

        return Tween(update, self.strip, seconds=seconds).eased(linear)

    def count_averages(self, seconds: float) -> Tween:
        value, k = self.averages.value, self._work.k
        return Tween(lambda done: value.set_text(whole(int(done * k))), seconds=seconds).eased(
            linear
        )

    def squeeze(self) -> Tween:
        """The cells become squares, as large as those of the pairs will be."""
        work = self._work

        def update(progress: float) -> None:
            self._blank.paint(opacity=1 - progress)
            for j, column in enumerate(self._columns):
                column.paint(fill=mix(self._tint(j), theme().text, progress))
            cell = between(self._wide, [self._cell] * 2, progress)
            self._draw_strip(work.n, work.one_round, cell)

        return Tween(update, seconds=0.9)

    def count_pairs(self, start: int, end: int, seconds: float) -> Tween:
        n = self._work.n

        def update(progress: float) -> None:
            rows = round(float(between(start, end, progress)))
            self.pairs.value.set_text(whole(self._work.all_pairs - Work(n - rows, 1).all_pairs))
            self._draw_triangle(n, rows, self._cell)

        return Tween(update, self.triangle, seconds=seconds).eased(linear)

    def repeat(self, start: int, end: int, seconds: float) -> Tween:
        """From one number of rounds to another."""
        work = self._work

        def update(progress: float) -> None:
            rounds = round(float(between(start, end, progress)))
            self.round.title.set_text(_rounds_title(rounds))
            self.round.value.set_text(whole(rounds * work.one_round))
            self.round.working.set_text(round_working(work, rounds))
            self._draw_strip(work.n, work.one_round, np.full(2, self._cell), rounds)

        return Tween(update, seconds=seconds).eased(linear)

    def show(self, work: Work, progress: float) -> None:
        """Both counts for more points. The picture grows to fill its box as `progress` nears 1."""
        cell = float(between(self._cell * self._work.n, self._box.height, progress)) / work.n
        cell = min(cell, (self._box.width - 32) / (work.k + work.n))
        self.round.value.set_text(whole(work.one_round))
        self.round.working.set_text(round_working(work))
        self.pairs.value.set_text(whole(work.all_pairs))
        self.pairs.working.set_text(pairs_working(work))
        self._draw_strip(work.n, work.one_round, np.full(2, cell))
        self._draw_triangle(work.n, work.n, cell)

    def note_on_strip(self) -> list[Text]:
        """Says that one round's strip is drawn wider than its true share of the area."""
        lines = _("← one round:\nthinner than this line").splitlines()
        left, last = self._box.left + 20, self._foot - 12
        baselines = last - 44 * np.arange(len(lines))[::-1]
        return [Text(line, (left, y)) for line, y in zip(lines, baselines, strict=True)]

    def _tint(self, j: int) -> str:
        return mix(theme().stage, theme().cluster(j), 0.6)

    def _draw_strip(self, n: int, done: int, cell: Floats, rounds: int = 1) -> None:
        k = self._work.k
        if cell[0] < _SMALLEST_CELL:
            # One block, because columns this narrow would show seams.
            left, top = self._box.left, self._box.top
            right = left + max(_THINNEST, rounds * k * cell[0])
            for column in self._columns:
                column.set_outline(outlines.NOTHING)
            self._columns[0].set_outline(
                outlines.rectangle(Box(left, top, right, top + n * cell[1]))
            )
            return
        for j, column in enumerate(self._columns):
            filled = (done + k - 1 - j) // k
            runs = (
                self._cells(j + k * each, filled, cell, self._box.left) for each in range(rounds)
            )
            column.set_outline(outlines.joined(*runs))

    def _draw_triangle(self, n: int, rows: int, cell: float) -> None:
        left, top, right = self._box.right - n * cell, self._box.top, self._box.right
        if cell >= _SMALLEST_CELL:
            size = np.full(2, cell)
            columns = (self._cells(i, min(i, rows), size, left) for i in range(1, n))
            self.triangle.set_outline(outlines.joined(*columns))
            return
        depth = max(rows * cell, _THINNEST) if rows else 0
        corners = [(left, top), (right, top), (right, top + depth), (left + depth, top + depth)]
        self.triangle.set_outline(outlines.polygon(corners))

    def _cells(self, column: int, count: int, cell: Floats, origin: float) -> Floats:
        """The top cells of a column."""
        (width, height), top = cell, self._box.top
        left = origin + column * width
        right = left + width - 3
        if height < _SMALLEST_CELL:
            depth = max(count * height, _THINNEST) if count else 0
            return outlines.rectangle(Box(left, top, right, top + depth))
        tops = top + height * np.arange(count)
        boxes = (Box(left, each, right, each + height - 3) for each in tops)
        return outlines.joined(*map(outlines.rectangle, boxes))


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
