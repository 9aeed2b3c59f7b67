"""How a lecture leads into `loop`, and recalls it. Imports no Manim."""

from dataclasses import replace

import numpy as np

from kmeans_core.numbers import whole
from kmeans_core.stories.loop import LoopStory
from kmeans_scenes.lecture.cards import OPENING, Introduction, RecapCard
from kmeans_scenes.lecture.sketch import PLAIN, clustered, with_cells
from kmeans_scenes.words import _


def introduce(story: LoopStory) -> Introduction:
    if story.worked:
        return Introduction(
            topic="by-hand",
            label=_("By hand"),
            lead=_("Let us work through a few points by hand."),
            leads_after={
                OPENING: _("How does it do that? We start small, and by hand."),
            },
            narration=_("What does the method really do? Let’s work a small case by hand."),
            chapter_title=_("{title}, by hand"),
        )
    return Introduction(
        topic="loop",
        label=_("The loop"),
        short_label=_("Loop"),
        lead=_("Let us watch the loop at work, step by step."),
        leads_after={
            OPENING: _("How does it do that? With two steps, repeated."),
            "by-hand": _("The same two steps work on any number of points."),
            "loop": _("Here is the same loop again, in another run."),
        },
        narration=_("The method takes just two simple steps, repeated."),
    )


def recap(story: LoopStory) -> RecapCard:
    run, data = story.run, story.data
    if story.worked:
        sketch = with_cells(data, run)
    else:
        stops = data.view.project(np.array([run.start, *(each.centroids for each in run.rounds)]))
        trails = tuple((stops[:, j], PLAIN) for j in range(run.k))
        sketch = replace(clustered(data, run), paths=trails)
    if story.worked:
        label, caption = _("Nearest, then average"), _("Each step is only distances and averages.")
        narration = _(
            "You can do it all by hand, because assign only compares distances, "
            "and update only takes averages."
        )
    else:
        label = _("Assign, update, repeat")
        caption = _("Assign, update, repeat: inertia never rises.")
        narration = _(
            "Assign gives each point its nearest centroid, and update moves each centroid to its "
            "mean. Each makes the best choice it can, so inertia never rises."
        )
    return RecapCard(
        sketch, figure=whole(len(run.rounds)), caption=caption, narration=narration, label=label
    )
