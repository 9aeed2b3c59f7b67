"""How a lecture leads into `trap`, and recalls it. Imports no Manim."""

from dataclasses import replace

import numpy as np

from kmeans_core.numbers import number
from kmeans_core.stories.trap import TrapStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import WARNING, circle, with_cells
from kmeans_scenes.words import _


def introduce(story: TrapStory) -> Introduction:
    return Introduction(
        topic="trap",
        label=_("The trap"),
        short_label=_("Trap"),
        lead=_("Does the loop always find the best answer?"),
        leads_after={
            "loop": _("That was one start. Would another end the same way?"),
            "proof": _("So the loop always stops. But where?"),
            "cost": _("Rounds are cheap. But do they lead to the best answer?"),
        },
    )


def recap(story: TrapStory) -> RecapCard:
    sketch = with_cells(story.data, story.unlucky)
    if story.shared:
        crowd = sketch.sites[list(story.shared.clusters)]
        reach = np.hypot(*(crowd - crowd.mean(0)).T).max() + 0.07 * np.ptp(sketch.dots, 0).max()
        sketch = replace(sketch, paths=((circle(crowd.mean(0), reach), WARNING),))
    if np.isinf(story.ratio):
        caption = _("An unlucky start stops at inertia {figure}, not zero.")
        return RecapCard(
            sketch, number(story.unlucky.inertia), _("inertia, if unlucky"), caption, rank=0
        )
    caption = _("An unlucky start stops at {ratio} times the inertia.")
    ratio = number(story.ratio, 2 if story.ratio > 1.1 else 4)
    return RecapCard(
        sketch, f"{ratio}×", _("the inertia, if unlucky"), caption, rank=0, others={"ratio": ratio}
    )
