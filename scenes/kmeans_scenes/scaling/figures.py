"""Figures about the two plotted columns, for the panel."""

from kmeans_core.arrays import Floats
from kmeans_core.numbers import number, whole
from kmeans_core.stories.scaling import ScalingStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.text import Text
from kmeans_scenes.scaling.columns import name_of, share_in_words
from kmeans_scenes.words import ngettext

STEP_HEIGHT = 170
_ROW = 56


def step(story: ScalingStory, title: str, figures: Floats, box: Box) -> Part:
    """A step of standardising, with the plotted columns' entries in its (d,) `figures`."""
    rows = Stack(box)
    part = Part(heading(title, rows.take(48)))
    for column in story.plotted:
        part.add(_row(name_of(story.data, column), number(figures[column]), rows.take(_ROW)))
    return part


def rest_of_the_bar(story: ScalingStory, labelled: int, box: Box) -> Part:
    """The columns after the first `labelled`, whose segments are often too thin to see."""
    rest = story.widest_first[max(labelled, 1) :]
    if not len(rest):
        return Part()
    name = ngettext("{count} other column", "{count} other columns", len(rest))
    name = name.format(count=whole(len(rest))) if rest[1:].size else name_of(story.data, rest[0])
    share = float(story.measured.shares[rest].sum())
    # A small share gets one digit, to go with the 95% or 99.8% that it completes.
    return _row(name, share_in_words(share, 1 if share < 0.095 else 2), box.top_part(_ROW))


def _row(name: str, figure: str, box: Box) -> Part:
    value = Text(figure, (box.right, box.bottom), size=40, bold=True, align="right")
    room, grey = box.width - value.span - 24, theme().secondary
    return Part(
        Text(name, (box.left, box.bottom), colour=grey, max_width=room, verbatim=True), value
    )
