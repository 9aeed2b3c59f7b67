"""The table that counts each known group's rows in each cluster."""

import numpy as np

from kmeans_core.numbers import whole
from kmeans_core.stories.loop import Mix
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.loop.table_plan import BADGE, LINE, Head, TablePlan
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.layout import Box
from kmeans_scenes.parts.motion import appear, staggered
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.text import Text, width_of
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _

_TITLE = 84
_ROOMY_ROW, _ROOMY_COLUMN = 96, 140
_STRONGEST_TINT = 0.42  # Words in the text's colour still read on it.


def roomy_size(plan: TablePlan) -> tuple[float, float]:
    """The width and the height beyond which a table gains nothing."""
    width = plan.stub_width + len(plan.columns) * float(plan.widths.max(initial=_ROOMY_COLUMN))
    return max(width, 520), _TITLE + plan.head_height + _ROOMY_ROW * len(plan.rows)


class GroupTable(Part):
    """Holds the title and the heads. The counts come with `fill_in`.

    The more of a group a cell holds, the more it has of its cluster's colour.
    """

    def __init__(self, plan: TablePlan, box: Box) -> None:
        super().__init__()
        self._plan, count = plan, len(plan.rows)
        width, height = roomy_size(plan)
        spare_width, spare_height = max(box.width - width, 0), max(box.height - height, 0)
        box = box.trimmed(*[spare_width / 2, spare_height / 2] * 2)
        if box.height >= _TITLE + plan.head_height + count * (plan.lowest_row + 8):
            self.add(heading(_("True groups by cluster"), box))
            box = box.trimmed(top=_TITLE)
        body = box.trimmed(left=plan.stub_width, top=plan.head_height)
        is_even = plan.widths.max() * len(plan.columns) <= body.width
        widths = np.zeros(len(plan.columns)) if is_even else plan.widths
        widths = widths + (body.width - widths.sum()) / len(widths)
        self._xs = body.left + np.append(0, np.cumsum(widths))
        self._ys = np.linspace(body.top, body.bottom, count + 1)
        if width_of(plan.corner) <= plan.stub_width:
            at = (box.left, body.top - LINE / 2 - 8)
            self.add(Text(plan.corner, at, colour=theme().secondary, middle=True, verbatim=True))
        for row, head in enumerate(plan.rows):
            self._add_row_head(head, box.left, self._cell(row, 0).centre[1])
        for column, head in enumerate(plan.columns):
            self._add_column_head(head, self._cell(0, column).centre[0], body.top)

    def fill_in(self) -> Tween:
        """Group by group."""
        plan = self._plan
        counts = plan.counts if plan.groups_are_rows else plan.counts.T
        clusters = plan.columns if plan.groups_are_rows else plan.rows
        groups = [
            Part(*(self._count(g, j, head, own) for j, head in enumerate(clusters)))
            for g, own in enumerate(counts.tolist())
        ]
        return staggered(*map(appear, groups), lag=min(0.5, 1.6 / len(groups)))

    def frames(self, mixed: Mix) -> Shape:
        """Round the two counts of a mix of two groups, or else round all of that cluster's."""
        plan = self._plan
        groups, clusters = (plan.rows, plan.columns)[:: 1 if plan.groups_are_rows else -1]
        j = next(j for j, head in enumerate(clusters) if mixed.cluster in head.members)
        if mixed.is_of_two:
            named = set(mixed.groups[:2])
            boxes = [self._place(g, j) for g, head in enumerate(groups) if named & {*head.members}]
        else:
            boxes = [Box.around([self._place(g, j).bounds for g in range(len(groups))])]
        rims = (outlines.rectangle(box.inset(2), 8) for box in boxes)
        return Shape(outlines.joined(*rims), stroke=theme().text, width=3)

    def _cell(self, row: int, column: int) -> Box:
        return Box(self._xs[column], self._ys[row], self._xs[column + 1], self._ys[row + 1])

    def _place(self, group: int, cluster: int) -> Box:
        if self._plan.groups_are_rows:
            return self._cell(group, cluster)
        return self._cell(cluster, group)

    def _count(self, group: int, cluster: int, head: Head, own: list[int]) -> Part:
        cell, count = self._place(group, cluster), own[cluster]
        colour = theme().cluster(head.members[0] if head.has_badge else -1)
        tint = mix(theme().stage, colour, _STRONGEST_TINT * count / sum(own))
        number = Text(
            whole(count),
            cell.centre,
            size=42 if cell.height > 70 else 34,
            colour=theme().text if count else theme().secondary,
            bold=count > 0,
            align="centre",
            middle=True,
            max_width=cell.width - 12,
        )
        tile = Shape(outlines.rectangle(cell.inset(2), 8), fill=tint, layer=Layer.CELLS)
        return Part(tile, number)

    def _add_row_head(self, head: Head, left: float, y: float) -> None:
        if head.has_badge:
            self.add(Badge(head.members[0], (left + BADGE / 2, y)))
            left += BADGE + 8
        self.add(Text(head.words, (left, y), colour=_ink(head), middle=True, verbatim=True))

    def _add_column_head(self, head: Head, x: float, bottom: float) -> None:
        at = (x, bottom - LINE / 2 - 4)
        if head.has_badge:
            self.add(Badge(head.members[0], (x, bottom - self._plan.head_height + BADGE / 2 - 3)))
        self.add(
            Text(head.words, at, colour=_ink(head), align="centre", middle=True, verbatim=True)
        )


def _ink(head: Head) -> str:
    if head.has_badge:
        return theme().cluster(head.members[0])
    return theme().text if len(head.members) == 1 else theme().secondary
