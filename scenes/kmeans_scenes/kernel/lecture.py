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
        narration=_("The borders of k-means are always straight. Is there a way around that?"),
        leads_after={
            "limits": _("Borders must be flat. But we may choose the space."),
        },
    )


def recap(story: KernelStory) -> RecapCard:
    labels = story.lifted_run.labels[sketched_rows(story.data)]
    sketch = Sketch(dots_of(story.data), labels, paths=((circle(*story.circle), PLAIN),))
    # Our caption uses neither {figure} nor {flat}, but a course's own wording may.
    return RecapCard(
        sketch,
        figure=percent(story.lifted_match),
        caption=_("A flat cut in a lifted space can be a curve in ours."),
        narration=_(
            "A kernel lets k-means work as if the points were lifted, "
            "and a flat cut up there can be a curved border down here."
        ),
        label=_("Lift, then cut flat"),
        others={"flat": percent(story.flat_match)},
    )
