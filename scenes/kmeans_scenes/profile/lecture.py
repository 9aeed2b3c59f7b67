"""How a lecture leads into `profile`, and recalls it. Imports no Manim."""

import numpy as np

from kmeans_core.numbers import whole
from kmeans_core.stories.profile import ProfileStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import GREY, Sketch
from kmeans_scenes.words import _

_MOST_ROWS, _MOST_STRIPS = 6, 3
_STRIP_PITCH = 1.4  # in lengths of a strip


def introduce(story: ProfileStory) -> Introduction:
    return Introduction(
        topic="profile",
        label=_("What they mean"),
        short_label=_("Meaning"),
        lead=_("We have clusters. But what do they mean?"),
        leads_after={
            "loop": _("The loop gave us clusters. What do they mean?"),
            "choose-k": _("Once k is chosen, what do the clusters mean?"),
        },
        narration=_(
            "A cluster’s number is only a label, which another run may change. "
            "How would you describe one to somebody who has never seen the data?"
        ),
    )


def recap(story: ProfileStory) -> RecapCard:
    return RecapCard(
        _small_table(story),
        figure=whole(story.run.k),
        caption=_("To describe a cluster, compare its means with those of all."),
        label=_("Compare the means"),
        narration=_(
            "To describe a cluster, compare its means with the mean of all, because a number is "
            "only high or low beside another. Its name is our own reading, and its members vary."
        ),
    )


def _small_table(story: ProfileStory) -> Sketch:
    """The first few rows and strips, each mean on a bar from the mean of all."""
    rows = np.arange(min(story.run.k, _MOST_ROWS))
    dots, paths = [], []
    for i, column in enumerate(story.used[:_MOST_STRIPS]):
        middle = _STRIP_PITCH * i + float(column.along(column.overall).clip(0, 1))
        paths.append((np.array([(middle, 0.6), (middle, 0.4 - len(rows))]), GREY))
        for j in rows.tolist():
            dots.append((_STRIP_PITCH * i + float(column.along(column.means[j]).clip(0, 1)), -j))
            paths.append((np.array([(middle, -j), dots[-1]]), j))
    return Sketch(np.array(dots), np.resize(rows, len(dots)), paths=tuple(paths), chart=True)
