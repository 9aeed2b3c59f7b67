"""Where the table of known groups goes, and what its caption says."""

from typing import Any

from kmeans_core.stories.loop import LoopStory
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.group_names import first_that_fits, group_names
from kmeans_scenes.loop.group_table import GroupTable, roomy_size
from kmeans_scenes.loop.table_plan import plan_table
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.layout import Box, Layout
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.words import _, ngettext

_GAP = 40
_LEAST_PICTURE = (640, 400)  # its width beside the table, and its height above it


def table_in_the_panel(story: LoopStory, layout: Layout) -> GroupTable | None:
    """None unless all of it fits there."""
    box = layout.panel.trimmed(top=20) if layout.is_stacked else layout.panel
    plan = plan_table(story, box)
    return GroupTable(plan, box) if layout.shows_panel and plan.is_whole else None


def table_in_the_body(story: LoopStory, layout: Layout) -> tuple[GroupTable, Part]:
    """With a smaller picture of the result, which is empty if the table leaves it no room."""
    body, plan = layout.body, plan_table(story, layout.body)
    width, height = roomy_size(plan)
    if layout.is_stacked:
        room = body.height - _LEAST_PICTURE[1] - _GAP
        if plan.height <= room:
            box = body.bottom_part(min(height, room))
            return GroupTable(plan, box), _picture(story, body.trimmed(bottom=box.height + _GAP))
    elif plan.width <= (room := body.width - _LEAST_PICTURE[0] - _GAP):
        stage, box = body.split(min(width, room), _GAP)
        return GroupTable(plan, box), _picture(story, stage)
    return GroupTable(plan, body), Part()


def table_caption(story: LoopStory) -> tuple[str, dict[str, Any]]:
    """A template, and what to fill in."""
    mix = story.mix
    if mix is None:
        if story.true_groups == story.run.k:
            return _("Each true group has a cluster to itself."), {}
        return _("No cluster mixes groups, but not every group is whole."), {}
    facts: dict[str, Any] = {"cluster": mix.cluster + 1, "count": len(mix.groups)}
    unnamed = ngettext(
        "Cluster {cluster} is a mix of {count} group.",
        "Cluster {cluster} is a mix of {count} groups.",
        len(mix.groups),
    )
    names = group_names(story.data)
    facts |= {"first": names[mix.groups[0]], "most": mix.counts[0], "size": sum(mix.counts)}
    facts |= {"second": names[mix.groups[1]], "fewer": mix.counts[1]}
    captions = []
    if mix.is_of_two:
        captions.append(_("Cluster {cluster} mixes {first} ({most}) with {second} ({fewer})."))
    if mix.is_mostly_one:
        captions.append(_("Cluster {cluster} is mostly {first}: {most} of {size}."))
    return first_that_fits([*captions, unnamed], facts), facts


def table_verdict(story: LoopStory) -> str:
    """What is said of the table. It takes the placeholders of `table_caption`."""
    if story.mix:
        return _("Cluster {cluster} is a mix, with {most} of its {size} points from {first}.")
    if story.true_groups == story.run.k:
        return _("Nothing is mixed up, so here the numbers alone tell the groups apart.")
    return _("We asked for more clusters than there are groups, so some had to be split.")


def _picture(story: LoopStory, box: Box) -> Part:
    board = Board.settled(Stage(story.data, box), story.run)
    return Part(*board.parts, ClusterNames(board.stage, board.centroids, story.cluster_names()))
