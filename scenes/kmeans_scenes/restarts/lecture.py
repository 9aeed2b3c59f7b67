"""How a lecture leads into `restarts`, and recalls it. Imports no Manim."""

import numpy as np

from kmeans_core.numbers import percent, whole
from kmeans_core.stories.restarts import RestartsStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import GREY, PLAIN, WARNING, Sketch
from kmeans_scenes.words import _, ngettext


def introduce(story: RestartsStory) -> Introduction:
    return Introduction(
        topic="restarts",
        label=_("Restarts"),
        lead=_("What do we gain by starting more than once?"),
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
    starts = story.strategies[1].starts
    caption = ngettext(
        "With {starts} random start, {several} of trials reach the best.",
        "With {starts} random starts, {several} of trials reach the best.",
        starts,
    )
    words = ngettext("with {starts} start", "with {starts} starts", starts).format(
        starts=whole(starts)
    )
    facts = {"starts": starts, "one": one, "several": several}
    return RecapCard(sketch, f"{one} → {several}", words, caption, 2, facts)
