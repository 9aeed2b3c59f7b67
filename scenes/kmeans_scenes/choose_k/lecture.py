"""How a lecture leads into `choose-k`, and recalls it. Imports no Manim."""

import numpy as np

from kmeans_core.numbers import whole
from kmeans_core.stories.choose_k import ChooseKStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import curve
from kmeans_scenes.words import _


def introduce(story: ChooseKStory) -> Introduction:
    return Introduction(
        topic="choose-k",
        label=_("Choosing k"),
        lead=_("How many clusters should we ask for?"),
        narration=_(
            "We have to tell k-means how many clusters to find. But what if we don’t know?"
        ),
    )


def recap(story: ChooseKStory) -> RecapCard:
    stands_out = story.has_groups and (story.elbow or story.peak_is_clear)
    return RecapCard(
        curve(np.array(list(story.inertias.values()))),
        f"k = {whole(story.first_choice)}" if stands_out else _("No clear k"),
        caption=_("Inertia always falls: ask when more clusters stop paying."),
        narration=_(
            "The lowest inertia can’t choose k, because extra centroids keep lowering it. "
            "Look for where they stop helping much, and for clusters that stand apart."
        ),
        label=_("Look for the elbow"),
    )
