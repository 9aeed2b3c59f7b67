"""The table of clusters against columns, on as many pages as its rows need."""

import math
from collections.abc import Sequence

import numpy as np

from kmeans_core.numbers import whole, with_power
from kmeans_core.stories.profile import ProfileStory
from kmeans_core.stories.profile.columns import Column
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import SMALLEST_TEXT, Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import animation, appear, between, draw, in_turn, together
from kmeans_scenes.parts.text import Align, Text, width_of
from kmeans_scenes.profile.captions import choice_of_columns, heading_of
from kmeans_scenes.profile.row import BADGE_WIDTH, MOST_DOTS, NAME_SIZE, Row, typical_words
from kmeans_scenes.profile.strip import across
from kmeans_scenes.profile.wrapping import LINE, wrapped
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _, pgettext

_LOWEST_ROW, _TALLEST_ROW = 76, 200
_NARROWEST_STRIP = 226
_WIDEST_NAME = 460
_GAP = 20  # between strips
_FOOT = 48


class Table:
    """Its parts join the scene with their first animations.

    `pages` hold the `rows`; all pages share the `panels`, one for each column, and the `averages`.
    """

    def __init__(self, story: ProfileStory, box: Box) -> None:
        self._story = story
        sizes = max(width_of(whole(each.size)) for each in story.profiles) * 38 / SMALLEST_TEXT
        size_width = max(sizes, width_of(_("Size"))) + 24
        label_width = self._label_width(box, size_width)
        lanes = box.trimmed(left=label_width + 40).columns(len(story.columns), _GAP)
        headings = [heading_lines(story, column, lanes[0].width) for column in story.columns]

        remark = self._remark()
        head = LINE * max(map(len, headings)) + 10
        room = box.height - head - _FOOT * (2.2 if remark else 1)
        k = story.run.k
        page_count = math.ceil(k / (room // _LOWEST_ROW))
        per_page = math.ceil(k / page_count)
        pitch = min(_TALLEST_ROW, room / per_page)
        stack = Stack(box)
        self._head = stack.take(head, gap=(room - pitch * per_page) / 2)
        self.box, foot = stack.take(pitch * per_page), stack.take(_FOOT)
        self._lanes = [_level_with(lane, self.box) for lane in lanes]
        label = self.box.left_part(label_width)

        self.rows: list[Row] = []
        for j in range(k):
            band = label.top_part(pitch).moved(0, pitch * (j % per_page))
            self.rows.append(Row(story, j, band, size_width, [_level_with(b, band) for b in lanes]))
        self.pages = [self.rows[first : first + per_page] for first in range(0, k, per_page)]
        self.panels = [_panel(*each) for each in zip(self._lanes, headings, strict=True)]
        self.size_heading = _grey(_("Size"), label.right, self.box.top - 18, "right")
        self.remark = _grey(remark, box.left, box.bottom, width=box.width)
        self.key = _key(_level_with(label, foot))
        self._lines = [Shape(stroke=theme().secondary, width=2, layer=Layer.SPOKES) for _ in lanes]
        self._averages = list(map(_average, story.columns, self._lanes))

    @property
    def furniture(self) -> list[Shape | Part]:
        """All but the rows."""
        return [
            *self.panels,
            self.size_heading,
            self.remark,
            self.key,
            *self._lines,
            *self._averages,
        ]

    def page_of(self, j: int) -> list[Row]:
        return next(page for page in self.pages if self.rows[j] in page)

    def draw_averages(self) -> Tween:
        """A dashed line down each column, at the mean of all."""
        lines = []
        for line, column, lane in zip(self._lines, self._story.columns, self._lanes, strict=True):
            x = float(across(column, lane, column.overall))
            lines.append(draw(line, [(x, lane.top), (x, lane.bottom)], dashed=True))
        return in_turn(together(*lines), appear(*self._averages).lasting(0.3))

    def average_of(self, column: Column) -> Text:
        """The figure at the foot of its dashed line."""
        return self._averages[self._story.columns.index(column)]

    def heading_box(self, column: Column) -> Box:
        heading = self.panels[self._story.columns.index(column)].boxes[1:] or [self._head]
        return Box.around(np.reshape([box.bounds for box in heading], (-1, 2)))

    def box_of(self, columns: Sequence[Column]) -> Box:
        """Round these neighbouring columns and their headings."""
        lanes = [self._lanes[self._story.columns.index(column)] for column in columns]
        return Box(lanes[0].left, self._head.top, lanes[-1].right, self.box.bottom)

    def _label_width(self, box: Box, size_width: float) -> float:
        story = self._story
        # Names are bold, and so a little wider than is measured.
        widths = [1.06 * NAME_SIZE / SMALLEST_TEXT * width_of(n) for n in story.cluster_names()]
        widths += [width_of(typical_words(story, j)) + 2 for j in range(story.run.k)]
        spare = box.width - len(story.columns) * (_NARROWEST_STRIP + _GAP) - 40 + _GAP
        return min(BADGE_WIDTH + min(max(widths), _WIDEST_NAME) + size_width, spare)

    def _remark(self) -> str:
        story, remarks = self._story, []
        if not story.shows_every_column:
            remarks.append(choice_of_columns(story))
        if story.run.sizes.max() > MOST_DOTS:
            remarks.append(_("dots are a sample"))
        if any(column.overflows for column in story.columns):
            remarks.append(_("‹ › more beyond the edge"))
        return " · ".join(remarks)


class Frame(Shape):
    """The outline round whatever is being spoken of."""

    def __init__(self) -> None:
        super().__init__(stroke=theme().text, width=3, opacity=0)
        self._place: tuple[Box, str] | None = None

    @animation(0.5)
    def move_to_box(self, box: Box, colour: str) -> Update:
        """It slides there, or fades in if it was hidden."""
        start, first_colour = self._place or (box, colour)
        opacity, self._place = 1 if self._place else 0, (box, colour)

        def update(progress: float) -> None:
            now = Box(*between(start.bounds, box.bounds, progress))
            self.set_outline(outlines.rectangle(now, 10))
            shade = mix(first_colour, colour, progress)
            self.paint(stroke=shade, opacity=float(between(opacity, 1, progress)))

        return update

    @animation(0.3)
    def hide(self) -> Update:
        opacity, self._place = 1 if self._place else 0, None
        return lambda progress: self.paint(opacity=opacity * (1 - progress))


def heading_lines(story: ProfileStory, column: Column, width: float, most: int = 3) -> list[str]:
    """What we add to the column's name is never broken or cut."""
    added = []
    if column.rounding.power:
        added.append(f"({with_power('', column.rounding.power)})")
    if not column.is_used:
        # Note: After the name of a column that was not clustered.
        added.append(_("(not used)"))
    lines = wrapped(heading_of(story, column), width, most - 1 if added else most) or [""]
    for words in added:
        if width_of(f"{lines[-1]} {words}") <= width:
            lines[-1] += f" {words}"
        else:
            lines.append(words)
    return lines


def _level_with(box: Box, other: Box) -> Box:
    return Box(box.left, other.top, box.right, other.bottom)


def _grey(words: str, x: float, y: float, align: Align = "left", width: float = np.inf) -> Text:
    return Text(words, (x, y), colour=theme().secondary, align=align, max_width=width)


def _panel(lane: Box, heading: list[str]) -> Part:
    lines = [
        Text(
            words,
            (lane.left, lane.top - 18 - LINE * i),
            colour=theme().secondary,
            max_width=lane.width + _GAP / 2,
            verbatim=True,
        )
        for i, words in enumerate(heading[::-1])
    ]
    return Part(Shape(outlines.rectangle(lane), fill=theme().stage, layer=Layer.STAGE), *lines)


def _key(box: Box) -> Part:
    """Says what the discs are."""
    disc = outlines.circles((box.left + 28, box.bottom - 16), 11)
    return Part(
        Shape(disc, fill=theme().secondary, stroke=theme().text, width=3),
        _grey(pgettext("label", "mean"), box.left + 52, box.bottom - 6, width=box.width - 20),
    )


def _average(column: Column, lane: Box) -> Text:
    figure = column.rounding.figure(column.overall)
    # Note: The mean of all the points.
    words = _("all: {mean}").format(mean=figure)
    if width_of(words) > lane.width + _GAP - 4:
        words = figure
    if not column.holds(column.overall):
        words = f"‹ {words}" if column.overall < column.low else f"{words} ›"
    text = _grey(words, 0, 0, "centre", lane.width + _GAP - 4)
    half = min(text.span, lane.width) / 2
    x = np.clip(across(column, lane, column.overall), lane.left + half, lane.right - half)
    return text.place((float(x), lane.bottom + _FOOT - 6))
