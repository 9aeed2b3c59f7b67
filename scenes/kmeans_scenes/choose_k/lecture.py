"""How a lecture leads into `choose-k`, and recalls it. Imports no Manim."""

import numpy as np

from kmeans_core.stories.choose_k import ChooseKStory
from kmeans_scenes.lecture.cards import Introduction, Lesson
from kmeans_scenes.lecture.sketch import (
    curve,
)
from kmeans_scenes.words import _


def introduce(story: ChooseKStory) -> Introduction:
    return Introduction(
        topic="choose-k",
        label=_("Choosing k"),
        lead=_("How many clusters should we ask for?"),
    )


def recap(story: ChooseKStory) -> Lesson:
    sketch = curve(np.array(list(story.inertias.values())))
    if not story.has_groups or not (story.elbow or story.peak_is_clear):
        return Lesson(sketch, "No clear k", "", "Inertia always falls, and here no k stands out.")
    judge = "elbow" if story.elbow else "best silhouette"
    caption = f"Inertia always falls; the {judge} is at {{figure}}."
    caveat = "on a sample" * (not story.elbow and story.silhouette_rows < story.data.n)
    return Lesson(sketch, f"k = {story.first_choice}", f"at the {judge}", caption, caveat=caveat)
