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
        narration=_(
            "The loop begins with a guess. If that guess is a poor one, can it always recover?"
        ),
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
    card = RecapCard(
        sketch,
        caption=_("The loop only goes downhill, so a bad start can trap it."),
        narration=_(
            "The loop can settle on a poor answer, because each centroid sees only its own points, "
            "and neither step ever goes uphill."
        ),
        label=_("A bad start can trap it"),
    )
    if np.isinf(story.ratio):
        return replace(card, figure=number(story.unlucky.inertia))
    ratio = number(story.ratio, 2 if story.ratio > 1.1 else 4)
    return replace(card, figure=f"{ratio}×", others={"ratio": ratio})
