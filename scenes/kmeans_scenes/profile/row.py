"""One cluster's row of the table: its badge, name and size, and a strip for each column."""

from collections.abc import Sequence

import numpy as np
from manim import linear

from kmeans_core.arrays import sample_rows
from kmeans_core.numbers import whole
from kmeans_core.stories.profile import ProfileStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.motion import animation, between, phase
from kmeans_scenes.parts.text import Text
from kmeans_scenes.profile.captions import typical_name
from kmeans_scenes.profile.strip import Strip
from kmeans_scenes.profile.wrapping import LINE, wrapped
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _

MOST_DOTS = 250  # in a strip
BADGE_WIDTH = 76
NAME_SIZE = 40


def typical_words(story: ProfileStory, j: int) -> str:
    name = typical_name(story, j)
    # Note: The name of a cluster's typical point.
    return _("typical: {name}").format(name=name) if name.strip() else ""


class Row(Part):
    """`label` is the box for badge, name and size, of which the size takes `size_width`."""

    def __init__(
        self, story: ProfileStory, j: int, label: Box, size_width: float, strips: Sequence[Box]
    ) -> None:
        self.cluster, self.box = j, Box(label.left, label.top, strips[-1].right, label.bottom)
        members = np.flatnonzero(story.run.labels == j)
        self._rows = members[sample_rows(len(members), MOST_DOTS)]
        # A row keeps its height in every strip, so that it only ever slides sideways.
        heights = np.random.RandomState(1 + j).uniform(-1, 1, len(self._rows))
        if len(self._rows) <= 4:
            heights[:] = 0
        self.strips = {
            column: Strip(column, j, self._rows, heights, box)
            for column, box in zip(story.columns, strips, strict=True)
        }
        y = label.centre[1]
        self._home = np.array([label.left + 28, y])
        self._badge = Badge(j, self._home)
        size = whole(len(members))
        self.size_figure = Text(size, (label.right, y), size=38, align="right", middle=True)
        room = label.trimmed(left=BADGE_WIDTH, right=size_width)
        self.name_lines, self.typical_lines = _words(
            story.cluster_names()[j], typical_words(story, j), room
        )
        for text in (self.size_figure, *self.name_lines, *self.typical_lines):
            text.paint(opacity=0)
        self._emphasis = 1.0
        super().__init__(
            self._badge,
            self.size_figure,
            *self.name_lines,
            *self.typical_lines,
            *self.strips.values(),
        )

    @property
    def first_strip(self) -> Strip:
        return next(iter(self.strips.values()))

    def flight(self, board: Board) -> Update:
        """The badge and the first strip's dots, from 0 on the plot to 1 in the row."""
        stage, badge = board.stage, board.centroids.badges[self.cluster]
        pixels = np.array([stage.pixel_of(row) for row in self._rows])

        def update(progress: float) -> None:
            self.first_strip.land(pixels, stage.radius, 1, progress)
            self._badge.place(between(badge.at, self._home, progress))

        return update

    @animation(1.3)
    def fly_in(self, board: Board) -> Update:
        return self.flight(board)

    @animation(1.3)
    def fly_out(self, board: Board) -> Update:
        flight = self.flight(board)
        return lambda progress: flight(1 - progress)

    @property
    def stays_behind(self) -> list[Shape | Part]:
        """All that does not fly."""
        first, *others = self.strips.values()
        return [self.size_figure, *self.name_lines, *self.typical_lines, *first.summary, *others]

    def complete(self) -> None:
        """Fill it in at once, out of sight."""
        for strip in self.strips.values():
            strip.land(strip.pixels, strip.radii, 1, 1)
            strip.show_mean(1)
            strip.show_bar(1)
        self.size_figure.paint(opacity=1)
        self._badge.place(self._home)

    @animation(0.4)
    def count(self) -> Update:
        return lambda progress: self.size_figure.paint(opacity=progress)

    @animation(0.7)
    def grow_bars(self) -> Update:
        def update(progress: float) -> None:
            for strip in self.strips.values():
                strip.show_bar(progress)

        return update

    @animation(0.6, linear)
    def write(self, lines: Sequence[Text]) -> Update:
        """Its name, or that of its typical row, slides out from the badge."""
        places = [line.at for line in lines]

        def update(progress: float) -> None:
            eased = phase(progress, 0, 1)
            for line, at in zip(lines, places, strict=True):
                line.place(at - (16 * (1 - eased), 0)).paint(opacity=eased)

        return update

    @animation(0.5)
    def emphasise(self, level: float) -> Update:
        """From 0, standing back, to 1. The tints of its strips clear."""
        start, self._emphasis = self._emphasis, level
        tinted = [strip for strip in self.strips.values() if strip.is_tinted]

        def update(progress: float) -> None:
            for strip in tinted:
                strip.tint(1 - progress)
            if start == level:
                return
            now = float(between(start, level, progress))
            for text in (self.size_figure, *self.name_lines):
                text.paint(fill=mix(theme().secondary, theme().text, now))
            for strip in self.strips.values():
                strip.emphasise(now)

        return update


def _words(name: str, typical: str, box: Box) -> tuple[list[Text], list[Text]]:
    """The lines of the name and of the typical row, which share the lines that fit."""
    lines = max(2, min(3, int(box.height // (LINE + 2))))
    # Bold letters are wider than those that `wrapped` measures.
    names = wrapped(name, box.width / 1.06, lines - 1 if typical else lines)
    typicals = wrapped(typical, box.width, lines - len(names))
    count = len(names) + len(typicals)
    pitch = min(LINE + 4, (box.height - 2) / max(count, 1))
    ys = box.centre[1] + pitch * (np.arange(count) - (count - 1) / 2)
    size = NAME_SIZE if len(names) == 1 and pitch > LINE else 34
    texts = [
        Text(
            words,
            (box.left, y),
            size=size if i < len(names) else 34,
            colour=theme().text if i < len(names) else theme().secondary,
            bold=i < len(names),
            middle=True,
            max_width=box.width,
            verbatim=True,
        )
        for i, (words, y) in enumerate(zip(names + typicals, ys, strict=True))
    ]
    return texts[: len(names)], texts[len(names) :]
