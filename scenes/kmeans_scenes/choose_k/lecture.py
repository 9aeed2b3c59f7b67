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
    )


def recap(story: ChooseKStory) -> RecapCard:
    sketch = curve(np.array(list(story.inertias.values())))
    if not story.has_groups or not (story.elbow or story.peak_is_clear):
        caption = _("Inertia always falls, and here no k stands out.")
        return RecapCard(sketch, _("No clear k"), "", caption)
    figure = f"k = {whole(story.first_choice)}"
    if story.elbow:
        caption = _("Inertia always falls; the elbow is at {figure}.")
        return RecapCard(sketch, figure, _("at the elbow"), caption)
    caption = _("Inertia always falls; the best silhouette is at {figure}.")
    caveat = _("on a sample") if story.silhouette_rows < story.data.n else ""
    return RecapCard(sketch, figure, _("at the best silhouette"), caption, caveat=caveat)
