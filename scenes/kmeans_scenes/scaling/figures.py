"""Figures about the two plotted columns, for the panel."""

from kmeans_core.arrays import Floats
from kmeans_core.numbers import number, percent, whole
from kmeans_core.stories.scaling import ScalingStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.text import Text
from kmeans_scenes.scaling.columns import name_of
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


def rest_of_the_bar(story: ScalingStory, box: Box) -> Part:
    """What the widest column leaves, which is often too thin to see."""
    others = story.data.dimensions - 1
    name = name_of(story.data, story.plotted[1])
    if others > 1:
        name = ngettext("{count} other column", "{count} other columns", others)
        name = name.format(count=whole(others))
    return _row(name, _rest(story), box.top_part(_ROW))


def _rest(story: ScalingStory) -> str:
    """With no more decimals than the widest column's share, so that the two make 100%."""
    shares = sorted(story.measured.shares.tolist())
    rest = sum(shares[:-1])
    return percent(rest, 1 if rest < 0.095 else 2)


def _row(name: str, figure: str, box: Box) -> Part:
    value = Text(figure, (box.right, box.bottom), size=40, bold=True, align="right")
    room, grey = box.width - value.span - 24, theme().secondary
    return Part(
        Text(name, (box.left, box.bottom), colour=grey, max_width=room, verbatim=True), value
    )
