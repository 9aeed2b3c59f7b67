"""Where the stage, the written solution and the readouts of a worked example go."""

from dataclasses import dataclass

import numpy as np

from kmeans_scenes.loop.distance_table import Contents
from kmeans_scenes.loop.worked_lines import height_of, natural_width
from kmeans_scenes.parts.layout import Box, Layout, Stack
from kmeans_scenes.parts.run_panel import RoundHeading

_INERTIA_HEIGHT = 64
_GAP = 20
_WIDEST_SHEET = 0.53  # of the body, which leaves the heading one row above the stage
_LOWEST_LINE, _LOWEST_PLANE = 380, 480  # the least height of a stage, for one column and for more
_WIDTH_BESIDE = 430  # of the sheet, in a square frame
_LOW_HEADING = RoundHeading.LOW_HEIGHT + _GAP


@dataclass(frozen=True)
class WorkedLayout:
    stage: Box
    heading: Box
    sheet: Box  # for one page of the solution at a time
    inertia: Box  # Its words stand on its bottom edge.


def worked_layout(layout: Layout, contents: Contents) -> WorkedLayout:
    """In a stacked frame the sheet goes below the stage, unless that would leave it too low."""
    if not layout.is_stacked:
        return _wide(layout, contents)
    body, flat = layout.body, len(contents.coordinates) == 1
    room = body.height - (_LOWEST_LINE if flat else _LOWEST_PLANE) - _GAP
    room -= _LOW_HEADING + _INERTIA_HEIGHT
    rows = Stack(body)
    if contents.heights(body.width)[0] <= room:
        inertia = _inertia(rows)
        sheet = rows.take_last(min(room, _needed(contents, body.width) + 2 * _GAP))
        heading = rows.take_last(_LOW_HEADING)
        return WorkedLayout(rows.rest.trimmed(bottom=_GAP), heading, sheet, inertia)
    heading = rows.take(_LOW_HEADING)
    left, sheet = rows.rest.split(_WIDTH_BESIDE, gap=_GAP + 8)
    column = Stack(left)
    inertia = _inertia(column)
    return WorkedLayout(column.rest, heading, sheet, inertia)


def divided(sheet: Box, contents: Contents) -> tuple[Box, Box]:
    """For the table, and for the centroids below it. The table comes first."""
    least, most = contents.heights(sheet.width)
    below = _centroids_height(contents, sheet.width)
    height = min(most, sheet.height - below if least + below <= sheet.height else sheet.height)
    return sheet.top_part(height), sheet.trimmed(top=height + _GAP / 2)


def _wide(layout: Layout, contents: Contents) -> WorkedLayout:
    """The heading, and then the inertia, move over to the stage if the sheet needs their room."""
    width = max(layout.panel.width, _sheet_width(contents, _WIDEST_SHEET * layout.body.width))
    left, right = map(Stack, layout.body.split(width, gap=48))
    spare = right.rest.height - _needed(contents, width) - _INERTIA_HEIGHT
    inertia = _inertia(right if spare >= 0 else left)
    height = RoundHeading.height_in(right.rest.top_part(_LOW_HEADING)) + _GAP + 4
    heading = right.take(height) if spare >= height else left.take(_LOW_HEADING)
    return WorkedLayout(left.rest, heading, right.rest, inertia)


def _sheet_width(contents: Contents, most: float) -> float:
    solution, run = contents.solution, contents.solution.story.run
    widths = [
        contents.width([*contents.coordinates, *contents.distances]) + 40,
        contents.width(contents.values),
        natural_width(solution.measurements(solution.story.example)[0]),
        *(natural_width(solution.means(each)[0]) for each in run.rounds),
    ]
    across, up = np.ptp(solution.story.data.bulk, axis=0)
    # Data that is about as high as it is wide would leave a wider stage empty.
    return most if across <= 1.25 * up else min(most, max(widths))


def _needed(contents: Contents, width: float) -> float:
    least = contents.heights(width)[0]
    return least + _centroids_height(contents, width)


def _centroids_height(contents: Contents, width: float) -> float:
    solution = contents.solution
    lists = [solution.centroids(each.before) for each in solution.story.run.rounds]
    return max(height_of(each, width) for each in [*lists, solution.scaling()] if each) + _GAP


def _inertia(column: Stack) -> Box:
    return column.take_last(_INERTIA_HEIGHT).trimmed(bottom=6)
