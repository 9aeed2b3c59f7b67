"""How a lecture leads into `seeding`, and recalls it. Imports no Manim."""

from dataclasses import replace

import numpy as np

from kmeans_core.algorithm.distances import costs
from kmeans_core.numbers import percent
from kmeans_core.stories.seeding import SeedingStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import GREY, Sketch, dots_of, sketched_rows
from kmeans_scenes.words import _


def introduce(story: SeedingStory) -> Introduction:
    return Introduction(
        topic="seeding",
        label=_("k-means++"),
        lead=_("Can we choose the start more cleverly?"),
        narration=_(
            "Starting at random leaves a lot to luck. Can we choose where the centroids begin "
            "more cleverly?"
        ),
        leads_after={
            "trap": _("The start matters, so let us choose it with care."),
            "landscape": _("The start decides the valley. Can we choose it better?"),
        },
    )


def recap(story: SeedingStory) -> RecapCard:
    data, first = story.data, story.data.points[story.draws[0].point]
    weights, dots = costs(data.points[sketched_rows(data)], first), dots_of(data)
    sizes = 0.3 + 1.7 * np.sqrt(weights / (weights.max() or 1))
    sketch = Sketch(dots, np.full(len(dots), GREY), sizes, data.view.project(first[None]))
    sketch = replace(sketch, first_site=story.draws[0].cluster)
    plain, clever = (
        percent(story.odds.reached(init).mean(), 3) for init in ("random", "k-means++")
    )
    return RecapCard(
        sketch,
        figure=f"{plain} → {clever}",
        caption=_("k-means++ favours far points, to spread the start out."),
        others={"plain": plain, "clever": clever},
        narration=_(
            "To spread the start out, k-means++ gives points far from every centroid a better "
            "chance of being picked. That matters because the loop may never pull crowded "
            "centroids apart."
        ),
        label=_("Spread the start out"),
    )
