"""How a lecture leads into `cost`, and recalls it. Imports no Manim."""

from dataclasses import replace

import numpy as np

from kmeans_core.numbers import whole
from kmeans_core.stories.cost import CostStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import PLAIN, clustered
from kmeans_scenes.words import _, ngettext


def introduce(story: CostStory) -> Introduction:
    return Introduction(
        topic="cost",
        label=_("The cost"),
        short_label=_("Cost"),
        lead=_("How much work does one round take?"),
        narration=_("Would k-means still be practical with millions of points?"),
        leads_after={
            "voronoi": _("Only distances to centroids matter. What do they cost?"),
        },
    )


def recap(story: CostStory) -> RecapCard:
    sketch = clustered(story.data, story.run)
    point = story.data.view.project(story.data.points[story.example])
    rays = tuple((np.array([point, site]), PLAIN) for site in sketch.sites)
    count = story.here.one_round
    caption = ngettext(
        "One round measures {figure} distance: n times k.",
        "One round measures {figure} distances: n times k.",
        count,
    )
    return RecapCard(
        replace(sketch, paths=rays, faint=True),
        figure=whole(count),
        caption=caption,
        narration=_(
            "A round stays cheap on big data, "
            "because each point is compared only with the centroids."
        ),
        label=_("n × k distances a round"),
    )
