"""How a lecture leads into `proof`, and recalls it. Imports no Manim."""

from kmeans_core.errors import counted
from kmeans_core.stories.proof import ProofStory
from kmeans_scenes.lecture.cards import Introduction, Lesson
from kmeans_scenes.lecture.sketch import (
    curve,
)
from kmeans_scenes.words import _


def introduce(story: ProofStory) -> Introduction:
    return Introduction(
        topic="proof",
        label=_("Why it stops"),
        lead=_("Could the loop go on for ever?"),
        leads_after={
            "mean": _("No update can raise inertia. Must the loop then stop?"),
        },
    )


def recap(story: ProofStory) -> Lesson:
    met = len(story.run.rounds) - story.run.converged
    caption = "Every switch lowers inertia, so no partition comes back."
    return Lesson(curve(story.run.half_steps), counted(met, "partition"), "and it stops", caption)
