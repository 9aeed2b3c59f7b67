"""Every cluster in one frame, as plain figures, for a table that has several pages."""

import math

import numpy as np

from kmeans_core.numbers import whole
from kmeans_core.stories.profile import ProfileStory
from kmeans_core.stories.profile.columns import Column
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.text import Align, Text, width_of
from kmeans_scenes.profile.captions import elided, heading_of
from kmeans_scenes.profile.row import BADGE_WIDTH
from kmeans_scenes.profile.table import heading_lines
from kmeans_scenes.profile.wrapping import LINE
from kmeans_scenes.subtitle import noun
from kmeans_scenes.words import _, ngettext

_BOLD = 1.08  # times the width of plain letters
_PADDING = 14  # on each side of a figure
_NAME_SHARE = 0.35  # of a block's width, at most
_MOST_ROWS = 10  # in a block
_HEADING_WIDTH = 190  # Where room is short, a longer heading is broken.
_TALLEST_ROW, _FOOT = 96, 50
_LONGEST_HEADING = 24  # characters, in the remark


class Summary(Part):
    """One block of rows, or two side by side, with as many of the most telling `columns` as fit."""

    def __init__(self, story: ProfileStory, box: Box) -> None:
        super().__init__()
        self._story = story
        k = story.run.k
        blocks = box.trimmed(bottom=_FOOT).columns(math.ceil(k / _MOST_ROWS), 64)
        names = min(
            _NAME_SHARE * blocks[0].width, _BOLD * max(map(width_of, story.cluster_names()))
        )
        self._label_width = max(BADGE_WIDTH + names, width_of(_("all")) + 1)
        self._size_width = max(width_of(whole(story.data.n)), width_of(_("Size"))) + 2 * _PADDING
        self._widths = self._fitted(blocks[0].width - self._label_width - self._size_width)
        self.columns = list(self._widths)
        self._headings = [
            heading_lines(story, column, width - _PADDING, 2)
            for column, width in self._widths.items()
        ]
        self.shades: list[Shape] = []  # behind the figures that set a cluster apart
        self._per_block = math.ceil(k / len(blocks))
        for block, first in zip(blocks, range(0, k, self._per_block), strict=True):
            self._add_block(block, range(first, min(first + self._per_block, k)))
        self.add(_words(self._remark(), Box(box.left, box.bottom - 30, box.right, box.bottom)))

    def _fitted(self, room: float) -> dict[Column, float]:
        """The columns that fit, in the table's order, and widths that fill the room."""
        story, widths = self._story, dict[Column, float]()
        widest_heading = max(_HEADING_WIDTH, room / len(story.columns) - 2 * _PADDING)
        for column in story.ranked:
            figures = (_figure(column, mean) for mean in (*column.means, column.overall))
            heading = heading_lines(story, column, widest_heading, 2)
            width = max(_BOLD * max(map(width_of, figures)), *map(width_of, heading)) + 2 * _PADDING
            if widths and sum(widths.values()) + width > room:
                break
            widths[column] = width
        spare = (room - sum(widths.values())) / len(widths)
        return {column: widths[column] + spare for column in story.columns if column in widths}

    def _add_block(self, box: Box, clusters: range) -> None:
        stack = Stack(box)
        head = stack.take(LINE * max(map(len, self._headings)) + 6)
        pitch = min(_TALLEST_ROW, (stack.rest.height - _FOOT) / self._per_block)
        last_line = head.trimmed(bottom=6).bottom_part(LINE)
        size, *cells = self._cells(last_line)
        self.add(_words(_("Size"), size, "right"))
        for cell, lines in zip(cells, self._headings, strict=True):
            for i, line in enumerate(lines[::-1]):
                self.add(_words(line, cell.moved(0, -LINE * i), "right", verbatim=True))
        body = stack.take(pitch * self._per_block)
        panel = body.trimmed(left=self._label_width + self._size_width)
        self.add(Shape(outlines.rectangle(panel), fill=theme().stage, layer=Layer.STAGE))
        bands = Stack(body)
        for j in clusters:
            self._add_row(j, bands.take(pitch))
        foot = stack.take(_FOOT)
        size, *cells = self._cells(foot)
        self.add(
            # Note: Heads the table's row for all the points together.
            _words(_("all"), foot.left_part(self._label_width)),
            _words(whole(self._story.data.n), size, "right"),
            *(
                _words(_figure(column, column.overall), cell, "right")
                for column, cell in zip(self.columns, cells, strict=True)
            ),
        )

    def _add_row(self, j: int, band: Box) -> None:
        profile, ink = self._story.profiles[j], theme().text
        size, *cells = self._cells(band)
        self.add(Badge(j, (band.left + 28, band.centre[1])))
        self.add(_words(whole(profile.size), size, "right", ink))
        if name := self._story.cluster_names()[j]:
            room = band.left_part(self._label_width).trimmed(left=BADGE_WIDTH)
            self.add(_words(name, room, colour=ink, bold=True, verbatim=True))
        for column, cell in zip(self.columns, cells, strict=True):
            if is_trait := any(trait.column is column for trait in profile.traits):
                outline = outlines.rectangle(cell.inset(2))
                self.shades.append(Shape(outline, fill=theme().tint(j), layer=Layer.CELLS))
                self.add(self.shades[-1])
            self.add(_words(_figure(column, column.means[j]), cell, "right", ink, bold=is_trait))

    def _cells(self, band: Box) -> list[Box]:
        """For the size, and for each column."""
        widths = [self._size_width, *self._widths.values()]
        lefts = band.left + self._label_width + np.cumsum([0, *widths])
        return [Box(lefts[i], band.top, lefts[i + 1], band.bottom) for i in range(len(widths))]

    def _remark(self) -> str:
        story, left_out = self._story, []
        dropped = [column for column in story.columns if column not in self.columns]
        count = len(dropped) + story.data.dimensions - len(story.used)
        if count == len(dropped) == 1:
            left_out.append(elided(heading_of(story, dropped[0]), _LONGEST_HEADING))
        elif count:
            words = ngettext("{count} more column", "{count} more columns", count)
            left_out.append(words.format(count=whole(count)))
        if story.data.names:
            # Note: {noun} is the rows' plural, of any gender. Write “points” if others must agree.
            left_out.append(_("typical {noun}").format(noun=noun(story.data, 2)))
        remarks = [_("a shaded mean sets its cluster apart")]
        if left_out:
            # Note: {things} lists what the table has no room for, such as “3 more columns”.
            remarks.append(_("left out: {things}").format(things=", ".join(left_out)))
        return " · ".join(remarks)


def _figure(column: Column, mean: float) -> str:
    return "–" if np.isnan(mean) else column.rounding.figure(mean)


def _words(
    words: str,
    box: Box,
    align: Align = "left",
    colour: str | None = None,
    *,
    bold: bool = False,
    verbatim: bool = False,
) -> Text:
    """Grey, unless given a colour. On the right they keep clear of the box's edge."""
    box = box.trimmed(right=_PADDING if align == "right" else 0)
    return Text(
        words,
        (box.right if align == "right" else box.left, box.centre[1]),
        colour=colour or theme().secondary,
        bold=bold,
        align=align,
        middle=True,
        max_width=box.width,
        verbatim=verbatim,
    )
