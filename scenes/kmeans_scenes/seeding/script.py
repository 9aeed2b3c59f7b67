"""The sentences of `seeding` that depend on what the story found."""

from kmeans_core.search.odds import Odds
from kmeans_core.stories.seeding import SeedingStory
from kmeans_scenes.words import _


def about_the_distance(story: SeedingStory) -> str:
    if story.data.view.exact:
        return _("Now ask how far each point is from its nearest centroid, and call that D.")
    return _(
        "Now ask how far each point is from its nearest centroid, in all columns, and call that D."
    )


def why_not_the_farthest(outweighed: bool) -> str:
    """`outweighed` is whether some group has far more chance than the farthest point."""
    if outweighed:
        return _(
            "Because it could be a lone outlier, and in a draw, a whole group can outweigh it."
        )
    return _(
        "Because it could be a lone outlier, and a draw at least leaves the others a chance, "
        "if sometimes a small one."
    )


def about_the_start(story: SeedingStory) -> str:
    if story.covers_every_group:
        return _("Now each group of our best answer has a centroid, and the usual loop follows.")
    return _("Only the start is new: from here on, it is just assign and update.")


def about_the_end(story: SeedingStory) -> str:
    if story.reaches_the_best:
        return _("It ends within one percent of the lowest inertia that we found.")
    return _("It still ends above the lowest inertia that we found, because a draw can be unlucky.")


def moral(odds: Odds) -> str:
    if all(odds.reached(init).all() for init in odds.trials):
        return _("So this data is easy from any of these starts, and the extra care gains nothing.")
    single, greedy = odds.gain("d2", over="random"), odds.gain("k-means++", over="random")
    if min(single, greedy) > 0:
        return _("So spreading the start pays off, but it is still a lottery.")
    if max(single, greedy) > 0:
        return _("So spreading the start can pay off, but it is still a lottery.")
    return _("So on this data it brings no clear gain: spreading the start is only a good bet.")
