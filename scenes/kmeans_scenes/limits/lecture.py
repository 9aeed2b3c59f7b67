"""How a lecture leads into `limits`, and recalls it. Imports no Manim."""

from kmeans_core.numbers import percent
from kmeans_core.stories.limits import LimitsStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import with_cells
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


def recap(story: LimitsStory) -> RecapCard:
    case = story.cases[0]
    # Our captions do not use {shapes}, but a course's own wording may.
    if case.built_in == "moons":
        caption = _("On the moons, k-means got only {figure} of the points right.")
        shapes = _("the moons")
    elif case.built_in == "rings":
        caption = _("On the rings, k-means got only {figure} of the points right.")
        shapes = _("the rings")
    else:
        caption = _("On these groups, k-means got only {figure} of the points right.")
        shapes = _("these groups")
    sketch, words = with_cells(case.data, case.run), _("of the points right")
    return RecapCard(sketch, percent(case.match), words, caption, rank=2, others={"shapes": shapes})
