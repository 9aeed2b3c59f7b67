"""How a lecture leads into `mean`, and recalls it. Imports no Manim."""

import numpy as np

from kmeans_core.numbers import number
from kmeans_core.stories.mean import MeanStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import PLAIN, Sketch
from kmeans_scenes.words import _


def introduce(story: MeanStory) -> Introduction:
    return Introduction(
        topic="mean",
        label=_("Why the mean"),
        lead=_("Why does a centroid move to the mean?"),
        narration=_("Of all the places where a centroid could go, why pick the average?"),
        leads_after={
            "loop": _("Each update moves to the mean. Why there?"),
        },
    )


def recap(story: MeanStory) -> RecapCard:
    """The bowl, with the mean at its bottom."""
    across = np.linspace(-1, 1, 41)
    bowl = np.column_stack([across, across**2])
    sketch = Sketch(sites=bowl[[20]], paths=((bowl, PLAIN),), chart=True, first_site=story.cluster)
    caption = _("The mean has the lowest total squared distance.")
    return RecapCard(
        sketch,
        number(story.lowest),
        caption=caption,
        narration=_(
            "The mean is the best spot for a centroid, because there the pulls of its points "
            "cancel, and any move away adds to the inertia."
        ),
        label=_("The mean is the best spot"),
    )
