"""What the elbow and the silhouette say together, written and spoken."""

from kmeans_core.numbers import whole
from kmeans_core.stories.choose_k import WEAK_SILHOUETTE, ChooseKStory
from kmeans_scenes.words import _


def conclusion(story: ChooseKStory) -> tuple[str, str]:
    """A caption and a sentence. Weak evidence for a k is no evidence that there are no groups."""
    if story.silhouettes[story.peak] <= WEAK_SILHOUETTE:
        return (
            _("Every silhouette is low: these tests single out no k."),
            _("Even the best average is low, so at every k we tried, many points fit poorly."),
        )
    if not story.has_groups:
        return (
            _("The evidence is weak: these tests single out no k."),
            _(
                "But even one shapeless cloud has a best score, and these clusters "
                "are not far enough apart to be convincing."
            ),
        )
    if not story.peak_is_clear and story.elbow:
        return (
            _("No clear peak, but the elbow suggests k = {elbow}."),
            _("That leaves only the elbow, so {elbow} is a sensible first try."),
        )
    if not story.peak_is_clear:
        return (
            _("No clear elbow and no clear peak. You must judge."),
            _("So neither test picks a winner, which often happens."),
        )
    if story.peak == story.runs[-1].k and story.could_go_on:
        return (
            _("The silhouette peaks at the last k tried: try more."),
            _("But that’s where we stopped looking, so a larger k might score higher still."),
        )
    if story.elbow is None:
        return (
            _("No clear elbow, but the silhouette suggests k = {peak}."),
            _("Only this test gave an answer, so {peak} is a sensible first try."),
        )
    if story.elbow == story.peak:
        return (
            _("Here the elbow and the silhouette agree: k = {peak}."),
            _("Two different tests give the same answer, so {peak} is a good choice."),
        )
    return (
        _("The elbow says {elbow}, the silhouette {peak}. You must judge."),
        _(
            "The tests disagree, and they can, because one rewards tight clusters, "
            "while the other also wants them far apart."
        ),
    )


def advice(story: ChooseKStory) -> str:
    if story.has_groups:
        return _(
            "In the end, tests are only guides: look at the clusters, "
            "and keep a k that you can explain."
        )
    return _(
        "There may still be groups that touch or overlap, so look at the clusters, "
        "and choose a k that you can use."
    )


def findings(story: ChooseKStory) -> str:
    if story.elbow and story.peak_is_clear:
        words = _("Elbow at {elbow} · Peak at {peak}")
    elif story.elbow:
        words = _("Elbow at {elbow} · No clear peak")
    elif story.peak_is_clear:
        words = _("Peak at {peak}")
    else:
        words = _("No clear peak")
    return words.format(elbow=whole(story.first_choice), peak=whole(story.peak))
