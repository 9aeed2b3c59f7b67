"""How a lecture leads into `limits`, and recalls it. Imports no Manim."""

from kmeans_core.numbers import percent
from kmeans_core.stories.limits import LimitsStory
from kmeans_scenes.lecture.cards import Introduction, Lesson
from kmeans_scenes.lecture.sketch import (
    with_cells,
)
from kmeans_scenes.words import _


def introduce(story: LimitsStory) -> Introduction:
    return Introduction(
        topic="limits",
        label=_("The limits"),
        short_label=_("Limits"),
        lead=_("Are there groups that k-means cannot find?"),
        leads_after={
            "voronoi": _("Every cell is convex. What if the groups are not?"),
            "restarts": _("For some shapes, no number of restarts will help."),
            "limits": _("Here is another way for k-means to go wrong."),
        },
    )


def recap(story: LimitsStory) -> Lesson:
    case = story.cases[0]
    caption = "On {shapes}, k-means got only {figure} of the points right."
    shapes = {"moons": "the moons", "rings": "the rings"}.get(case.lesson or "", "these groups")
    sketch = with_cells(case.data, case.run)
    return Lesson(
        sketch, percent(case.match), "of the points right", caption, 2, {"shapes": shapes}
    )
