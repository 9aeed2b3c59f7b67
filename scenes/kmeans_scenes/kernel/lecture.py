"""How a lecture leads into `kernel`, and recalls it. Imports no Manim."""

from kmeans_core.numbers import percent
from kmeans_core.stories.kernel import KernelStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import PLAIN, Sketch, circle, dots_of, sketched_rows
from kmeans_scenes.words import _


def introduce(story: KernelStory) -> Introduction:
    return Introduction(
        topic="kernel",
        label=_("The kernel trick"),
        short_label=_("Kernel trick"),
        lead=_("Can a flat cut ever separate two rings?"),
        leads_after={
            "limits": _("Borders must be flat. But we may choose the space."),
        },
    )


def recap(story: KernelStory) -> RecapCard:
    labels = story.lifted_run.labels[sketched_rows(story.data)]
    sketch = Sketch(dots_of(story.data), labels, paths=((circle(*story.circle), PLAIN),))
    caption = _("k-means gets {flat} of the rings right; once lifted, {figure}.")
    flat = {"flat": percent(story.flat_match)}
    words = _("right, once lifted")
    return RecapCard(sketch, percent(story.lifted_match), words, caption, others=flat)
