"""How a lecture leads into `limits`, and recalls it. Imports no Manim."""

from kmeans_core.numbers import percent
from kmeans_core.stories.limits import LimitsStory
from kmeans_core.stories.limits.assumptions import Cause
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import with_cells
from kmeans_scenes.words import _


def introduce(story: LimitsStory) -> Introduction:
    questions: dict[str | None, str] = {
        "rings": _("Can k-means find a group that wraps around another one?"),
        "uneven": _("Does it matter if one group is much more spread out than another?"),
    }
    general = _("Some groups are plain to us. Which of them can k-means not find, and why?")
    if story.cases[0].built_in is None:
        general = _("Suppose that we know the true groups. Does k-means find the same ones?")
    return Introduction(
        topic="limits",
        label=_("The limits"),
        short_label=_("Limits"),
        lead=_("Are there groups that k-means cannot find?"),
        narration=questions.get(story.cases[0].built_in, general),
        leads_after={
            "voronoi": _("Every cell is convex. What if the groups are not?"),
            "restarts": _("For some shapes, no number of restarts will help."),
            "limits": _("Here is another way for k-means to go wrong."),
        },
    )


def recap(story: LimitsStory) -> RecapCard:
    case = story.cases[0]
    # Our captions use neither {shapes} nor {figure}, but a course's own wording may.
    shapes: dict[str | None, str] = {"moons": _("the moons"), "rings": _("the rings")}
    label, caption, narration = _principle(story)
    return RecapCard(
        with_cells(case.data, case.run),
        figure=percent(case.match),
        caption=caption,
        narration=narration,
        label=label,
        others={"shapes": shapes.get(case.built_in, _("these groups"))},
    )


def _principle(story: LimitsStory) -> tuple[str, str, str]:
    """A label, a caption and what is said."""
    if len(story.cases) > 1:
        return (
            _("Some shapes defeat it"),
            _("k-means can miss curved, long or unequal groups."),
            _(
                "With straight borders, k-means cannot part groups that curl around each other. "
                "It can also miss long or unequal ones, since only distance to a centroid counts."
            ),
        )
    match story.cases[0].cause:
        case Cause.STRAIGHT_BORDERS:
            return (
                _("Borders cannot bend"),
                _("Some groups need a border that k-means cannot draw."),
                _("Some groups are out of reach, because a border between clusters cannot bend."),
            )
        case Cause.ROUND_BLOBS:
            return (
                _("It favours round blobs"),
                _("k-means favours round blobs, and can cut up long groups."),
                _("Long groups can be cut up, because inertia treats every direction alike."),
            )
        case Cause.SIMILAR_SPREAD:
            return (
                _("It ignores spread"),
                _("A wide group can lose its edge to a tight one."),
                _("A wide group can lose its edge, because a centroid has a place but no width."),
            )
    return (
        _("It can miss true groups"),
        _("The clusters need not be the true groups."),
        _("k-means sees only distances, so its clusters need not be the groups that we know."),
    )
