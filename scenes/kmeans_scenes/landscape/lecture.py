"""How a lecture leads into `landscape`, and recalls it. Imports no Manim."""

import numpy as np

from kmeans_core.numbers import whole
from kmeans_core.stories.landscape import LandscapeStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import PLAIN, WARNING, Sketch
from kmeans_scenes.words import _, ngettext


def introduce(story: LandscapeStory) -> Introduction:
    return Introduction(
        topic="landscape",
        label=_("The landscape"),
        short_label=_("Landscape"),
        lead=_("What does inertia look like as a landscape?"),
        narration=_(
            "What if we could see every place that the centroids might go, all in one picture?"
        ),
        leads_after={
            "trap": _("Why does a run get stuck? Let us map the inertia."),
        },
    )


def recap(story: LandscapeStory) -> RecapCard:
    """Runs falling to their floors. A logarithm keeps the floors apart."""
    runs = [
        (np.log(each.half_steps[1:12] + 1e-300), WARNING if i else PLAIN)
        for i, floor in enumerate(story.floors[:3])
        for each in floor.descents[:3]
    ]
    padded = ((np.pad(steps, (0, 11 - len(steps)), "edge"), colour) for steps, colour in runs)
    paths = tuple((np.column_stack([np.arange(11), steps]), colour) for steps, colour in padded)
    count, floors = len(story.descents), len(story.floors)
    # Note: A floor is a level of inertia at which runs come to rest.
    figure = ngettext("{floors} floor", "{floors} floors", floors).format(floors=whole(floors))
    return RecapCard(
        Sketch(paths=paths[::-1], chart=True),
        figure=figure,
        caption=_("Inertia is a landscape, and the start picks the valley."),
        narration=_(
            "Inertia is a landscape that can have many valleys, "
            "and the start decides which one we reach, because the loop only goes downhill."
        ),
        label=_("The start picks the valley"),
        others={"count": count, "floors": floors},
    )
