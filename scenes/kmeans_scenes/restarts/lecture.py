"""How a lecture leads into `restarts`, and recalls it. Imports no Manim."""

import numpy as np

from kmeans_core.numbers import percent
from kmeans_core.stories.restarts import RestartsStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import GREY, PLAIN, WARNING, Sketch
from kmeans_scenes.words import _


def introduce(story: RestartsStory) -> Introduction:
    return Introduction(
        topic="restarts",
        label=_("Restarts"),
        lead=_("What do we gain by starting more than once?"),
        narration=_(
            "Any one start can be unlucky. What do we gain by trying several, and at what cost?"
        ),
        leads_after={
            "seeding": _("No single start is a sure thing. Why not try several?"),
        },
    )


def recap(story: RestartsStory) -> RecapCard:
    """Single random starts, piled up by where they end."""
    ends = story.strategies[0].inertias[:60]
    columns = np.round(11 * (ends - ends.min()) / (np.ptp(ends) or 1))
    ranks = np.array([(columns[:i] == column).sum() for i, column in enumerate(columns)])
    dots = np.column_stack([columns + ranks % 3 / 3, ranks // 3])
    floor = np.array([[-0.5, -1], [12.2, -1]])
    colours = np.where(story.strategies[0].reached[:60], PLAIN, WARNING)
    sketch = Sketch(dots, colours, paths=((floor, GREY),), chart=True)
    one, several = (percent(strategy.share, 3) for strategy in story.strategies[:2])
    return RecapCard(
        sketch,
        figure=f"{one} → {several}",
        caption=_("Try several starts, and keep the lowest inertia."),
        others={"starts": story.strategies[1].starts, "one": one, "several": several},
        narration=_(
            "Run the loop from several starts, and keep the run with the lowest inertia. "
            "That helps because just one of the starts has to go well."
        ),
        label=_("Restart, keep the lowest"),
    )
