"""How a lecture leads into `bisector`, and recalls it. Imports no Manim."""

import numpy as np

from kmeans_core.stories.bisector import BisectorStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import PLAIN, Sketch
from kmeans_scenes.words import _


def introduce(story: BisectorStory) -> Introduction:
    return Introduction(
        topic="bisector",
        label=_("The algebra"),
        short_label=_("Algebra"),
        lead=_("What is the equation of a border?"),
        narration=_(
            "Somewhere, one cluster gives way to the next. Can a little algebra tell us where?"
        ),
        leads_after={
            "voronoi": _("We have seen straight borders. Now for the algebra."),
            "trap": _("Good run or bad, there are borders. What shape are they?"),
        },
    )


def recap(story: BisectorStory) -> RecapCard:
    means = np.outer([-0.5, 0.5], story.direction)
    sketch = Sketch(sites=means, cells=True, paths=((means, PLAIN),))
    return RecapCard(
        sketch,
        figure=story.equation.text(),
        caption=_("The squares cancel, so a border is a straight line."),
        narration=_(
            "When we compare two squared distances, the only term that could curve is on both "
            "sides. It cancels, so the border is flat, in any number of dimensions."
        ),
        label=_("The squares cancel"),
    )
