"""How a lecture leads into `cost`, and recalls it. Imports no Manim."""

from dataclasses import replace

import numpy as np

from kmeans_core.stories.cost import CostStory
from kmeans_scenes.lecture.cards import Introduction, Lesson
from kmeans_scenes.lecture.sketch import (
    PLAIN,
    clustered,
)
from kmeans_scenes.words import _


def introduce(story: CostStory) -> Introduction:
    return Introduction(
        topic="cost",
        label=_("The cost"),
        short_label=_("Cost"),
        lead=_("How much work does one round take?"),
        leads_after={
            "voronoi": _("Only distances to centroids matter. What do they cost?"),
        },
    )


def recap(story: CostStory) -> Lesson:
    sketch = clustered(story.data, story.run)
    point = story.data.view.project(story.data.points[story.example])
    rays = tuple((np.array([point, site]), PLAIN) for site in sketch.sites)
    caption = "One round measures {figure} distances: n times k."
    figure = f"{story.here.one_round:,}"
    return Lesson(replace(sketch, paths=rays, faint=True), figure, "distances a round", caption, 3)
