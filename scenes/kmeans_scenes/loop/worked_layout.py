"""Where the stage, the table and the readouts of a worked example go."""

from dataclasses import dataclass

from kmeans_scenes.loop.distance_table import Contents
from kmeans_scenes.parts.layout import Box, Layout, Stack
from kmeans_scenes.parts.run_panel import RoundHeading

_INERTIA_HEIGHT = 58
_ROOMY_STAGE = 700  # With this height left, the table keeps a row for each point.
_GAP = 20
_LOWEST_LINE, _LOWEST_PLANE = 380, 560  # the least height of a stage, for one column and for more
_NARROWEST_TABLE, _WIDEST_TABLE = 330, 420  # beside the stage
_HEADING_AND_GAP = RoundHeading.LOW_HEIGHT + 28


@dataclass(frozen=True)
class WorkedLayout:
    stage: Box
    heading: Box
    table: Box
    inertia: Box  # Its words stand on its bottom edge.
    across: bool = False  # whether the table has a column for each point


def worked_layout(layout: Layout, contents: Contents, flat: bool) -> WorkedLayout:
    """In a stacked frame the table goes below the stage, unless that would leave it too low."""
    if not layout.is_stacked:
        panel = Stack(layout.panel)
        heading, inertia = panel.take(RoundHeading.HEIGHT), panel.take_last(_INERTIA_HEIGHT, gap=6)
        return WorkedLayout(layout.stage, heading, panel.rest.trimmed(top=30), inertia)
    below = _table_below(layout.body, contents, across=False)
    if below.stage.height < _ROOMY_STAGE and contents.fits_across(layout.body.width):
        turned = _table_below(layout.body, contents, across=True)
        below = max(below, turned, key=lambda each: each.stage.height)
    if below.stage.height >= (_LOWEST_LINE if flat else _LOWEST_PLANE):
        return below
    return _table_beside(layout.body, contents)


def _table_below(body: Box, contents: Contents, across: bool) -> WorkedLayout:
    rows = Stack(body)
    inertia = rows.take_last(_INERTIA_HEIGHT, gap=6)
    table = rows.take_last(contents.least_height(across))
    heading = rows.take_last(_HEADING_AND_GAP)
    return WorkedLayout(rows.rest.trimmed(bottom=_GAP), heading, table, inertia, across)


def _table_beside(body: Box, contents: Contents) -> WorkedLayout:
    rows = Stack(body)
    heading = rows.take(_HEADING_AND_GAP - 8)
    width = _WIDEST_TABLE if contents.unit else contents.full_width
    left, table = rows.rest.split(min(max(width, _NARROWEST_TABLE), _WIDEST_TABLE), gap=_GAP + 4)
    column = Stack(left)
    inertia = column.take_last(_INERTIA_HEIGHT, gap=6)
    return WorkedLayout(column.rest, heading, table, inertia)
