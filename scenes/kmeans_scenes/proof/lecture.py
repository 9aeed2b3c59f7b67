"""How a lecture leads into `proof`, and recalls it. Imports no Manim."""

from kmeans_core.numbers import whole
from kmeans_core.stories.proof import ProofStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import curve
from kmeans_scenes.words import _, ngettext


def introduce(story: ProofStory) -> Introduction:
    return Introduction(
        topic="proof",
        label=_("Why it stops"),
        lead=_("Could the loop go on for ever?"),
        narration=_(
            "k-means repeats its two steps until nothing changes. "
            "How do we know that this moment ever comes?"
        ),
        leads_after={
            "mean": _("No update can raise inertia. Must the loop then stop?"),
        },
    )


def recap(story: ProofStory) -> RecapCard:
    count = story.visited
    figure = ngettext("{count} partition", "{count} partitions", count).format(count=whole(count))
    caption = _("Every switch lowers inertia, so no partition comes back.")
    return RecapCard(
        curve(story.run.half_steps),
        figure,
        caption=caption,
        narration=_(
            "The loop must stop, because every switch lowers inertia and there are only so many "
            "ways to form the groups. But it may stop short of the best."
        ),
        label=_("It always stops"),
    )
