"""The table that a student would fill in by hand: a row for each point."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.numbers import whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.loop.worked_figures import Coordinates
from kmeans_scenes.loop.worked_lines import room_for, title_height, title_lines
from kmeans_scenes.loop.worked_solution import Solution
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.text import Text, width_of
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _

_HEADER = 64
_SNUG_ROW, _TALLEST_ROW = 42, 58
_GAP, _SQUEEZE, _WIDEST_SLACK = 24, 14, 90  # between columns: the usual, and how much less or more
_NARROWEST_DISTANCE, _NARROWEST_NAMES, _NARROWEST_HEADED = 64, 130, 130


class Column(NamedTuple):
    head: str | int  # words, or the cluster whose badge it has
    width: float
    cells: Sequence[str] = ()


class Contents:
    """The columns that a solution's tables may have, and the room that they need."""

    def __init__(self, solution: Solution) -> None:
        story = solution.story
        self.solution, self.count = solution, story.data.n
        self.name_width = max(map(width_of, solution.row_heads)) + _GAP / 2
        self.values = self._coordinates(story.data.values, solution.in_units)
        self.coordinates = self._coordinates(story.data.points, solution.place)
        tables = [story.table(each.before) for each in story.run.rounds]
        widest = _widest([solution.distance(value) for value in np.unique(tables)])
        self.distances = [Column(j, max(widest, _NARROWEST_DISTANCE)) for j in range(story.run.k)]
        self.titles = (_("Squared distances"), solution.unit)

    def width(self, columns: Sequence[Column]) -> float:
        return self.name_width + sum(column.width for column in columns)

    def heights(self, width: float) -> tuple[float, float]:
        """The least and the most."""
        top = title_height(self.titles, width) + _HEADER + 4
        return top + self.count * _SNUG_ROW, top + self.count * _TALLEST_ROW

    def _coordinates(self, points: Floats, write: Coordinates) -> list[Column]:
        columns = zip(
            self.solution.columns, zip(*map(write.each, points), strict=True), strict=True
        )
        return [Column(name, _widest([name, *cells]), cells) for name, cells in columns]


class _Table(Part):
    """`cells[i][c]` is the box of point i's entry in column c."""

    def __init__(self, box: Box, contents: Contents, columns: Sequence[Column]) -> None:
        super().__init__()
        stack, count = Stack(box), contents.count
        stack.take(title_height(contents.titles, box.width))
        self.header, rest = stack.take(_HEADER), stack.rest.trimmed(top=4)
        pitch = min(_TALLEST_ROW, rest.height / count)
        self.rows = [rest.trimmed(top=i * pitch).top_part(pitch) for i in range(count)]
        widths = np.array([column.width for column in columns], dtype=float)
        names = min(contents.name_width, box.width - widths.sum())
        widths += min(_WIDEST_SLACK, (box.width - names - widths.sum()) / len(columns))
        edges = box.left + names + np.append(0, widths.cumsum())
        spans = list(zip(edges[:-1], widths, strict=True))
        self.cells = [
            [Box(left, row.top, left + width, row.bottom) for left, width in spans]
            for row in self.rows
        ]
        self._right = float(edges[-1])
        for name, row in zip(contents.solution.row_heads, self.rows, strict=True):
            at = (row.left, row.centre[1])
            self.add(Text(name, at, middle=True, max_width=names - 4, verbatim=True))
        for c, column in enumerate(columns):
            self.add(self._head(column.head, self.cells[0][c]))
            self.add(*(_cell(words, self.cells[i][c]) for i, words in enumerate(column.cells)))
        self._rule((box.left, self.header.bottom), (self._right, self.header.bottom))

    def _head(self, head: str | int, cell: Box) -> Badge | Text:
        at = (cell.centre[0], self.header.bottom - 32)
        if isinstance(head, int):
            return Badge(head, at)
        grey, room = theme().secondary, cell.width - 10
        return Text(
            head, at, colour=grey, align="centre", middle=True, max_width=room, verbatim=True
        )

    def _rule(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self.add(Shape(outlines.segments(start, end), stroke=theme().line, width=2))


class CoordinateTable(_Table):
    """As many of the `columns` as fit, and a title that owns up to the rest."""

    def __init__(self, box: Box, contents: Contents, columns: list[Column], title: str) -> None:
        room, total = box.width - min(contents.name_width, _NARROWEST_NAMES), len(columns)
        if contents.width(columns) > box.width:
            # Headings are shortened before columns are left out.
            share = max((box.width - contents.name_width) / total, _NARROWEST_HEADED)
            columns = [
                each._replace(width=max(_widest(each.cells), min(each.width, share)))
                for each in columns
            ]
        fitting = max(1, int((np.cumsum([each.width for each in columns]) <= room).sum()))
        columns = [each._replace(width=min(each.width, room)) for each in columns[:fitting]]
        super().__init__(box, contents, columns)
        if fitting < total:
            title = _("{shown} of {columns} columns")
            title = title.format(shown=whole(fitting), columns=whole(total))
        self.add(*title_lines([title], box))


class DistanceTable(_Table):
    """A column for each centroid, after the points' coordinates if there is room for them.

    If k columns would not fit, it gives only each point's cluster and its squared distance to
    that one. The table stays empty: `entries`, `mark` and `band` make what lies on it.
    """

    def __init__(self, box: Box, contents: Contents) -> None:
        self._write, columns = contents.solution.distance, contents.distances
        has_coordinates = contents.width([*contents.coordinates, *columns]) <= box.width
        room = box.width - min(contents.name_width, _NARROWEST_NAMES)
        share = room / len(columns)
        self._compact = share < columns[0].width - _SQUEEZE
        columns = [column._replace(width=min(column.width, share)) for column in columns]
        if self._compact:
            share = (room - 130) if room < 320 else 190
            columns = [Column(_("Cluster"), 130), Column(_("Distance²"), share)]
        before = contents.coordinates if has_coordinates else []
        super().__init__(box, contents, [*before, *columns])
        self.cells = [row[len(before) :] for row in self.cells]
        left = self.cells[0][0].left
        if before:
            self._rule((left, self.header.top + 6), (left, self.rows[-1].bottom))
        titles = contents.titles
        if not (self._compact or contents.solution.unit):
            titles = (_("Squared distance to"), "")
            middle, half = (left + self._right) / 2, width_of(titles[0]) / 2 + 1
            box = box.trimmed(left=max(0, min(middle - half, box.right - 2 * half) - box.left))
        self.add(*title_lines(titles, box))

    def entries(self, table: Floats, labels: Ints) -> list[Part]:
        """For each point, its (k,) squared distances."""
        parts = []
        for cells, distances, label in zip(self.cells, table, labels.tolist(), strict=True):
            words = [self._write(distance) for distance in distances]
            shown = [whole(label + 1), words[label]] if self._compact else words
            parts.append(Part(*map(_cell, shown, cells)))
        return parts

    def mark(self, row: int, cluster: int, chosen: bool = True) -> Shape:
        """A frame round one entry, filled if that is the `chosen` centroid's."""
        cell, colour = self.cells[row][0 if self._compact else cluster], theme().cluster(cluster)
        outline = outlines.rectangle(cell.trimmed(5, 3, 5, 3), 10)
        if self._compact and not chosen:
            return Shape()
        fill = mix(theme().page, colour, 0.28) if chosen else None
        return Shape(outline, fill=fill, stroke=colour, width=2, layer=Layer.SPOKES)

    def band(self, row: int) -> Shape:
        """Singles out a point's row."""
        outline = outlines.rectangle(self.row_box(row), 10)
        return Shape(outline, fill=theme().line, layer=Layer.CELLS)

    def entry_box(self, row: int, cluster: int) -> Box:
        """Of a point's squared distance to its own cluster's centroid."""
        return self.cells[row][1 if self._compact else cluster]

    def row_box(self, row: int) -> Box:
        box = self.rows[row]
        return Box(box.left - 12, box.top, self._right + 4, box.bottom)


def _cell(words: str, cell: Box) -> Text:
    return Text(words, cell.centre, align="centre", middle=True, max_width=cell.width - 4)


def _widest(cells: Sequence[str]) -> float:
    return max(map(room_for, cells)) + _GAP
