"""The sentences of `CostScene` that depend on the data. Imports no Manim."""

from kmeans_core.stories.cost import MILLION, CostStory, Work
from kmeans_scenes.words import _, ngettext


def what_one_point_needs(k: int) -> str:
    if k == 1:
        return _("With only one centroid, it has just one distance to measure.")
    return _("We measure its distance to every centroid, because any of them could be the nearest.")


def how_pairs_compare(work: Work) -> str:
    if work.is_far_cheaper:
        return _(
            "That’s about {ratio} times the work of a round, "
            "because there are far more points than centroids."
        )
    return _("So far a round has no big advantage, because there are so few points per centroid.")


def how_the_run_compares(story: CostStory) -> str:
    if story.run_is_cheaper:
        return ngettext(
            "That makes {whole_run} distance, which is still fewer than all pairs.",
            "That makes {whole_run} distances, which is still fewer than all pairs.",
            story.whole_run,
        )
    return ngettext(
        "That makes {whole_run} distance, so on this data, k-means saves nothing.",
        "That makes {whole_run} distances, so on this data, k-means saves nothing.",
        story.whole_run,
    )


def what_if_it_grew(large: Work) -> str:
    if large.n == MILLION:
        return _("What if we had a million points, and the same k?")
    return _("What if we had a billion points, and the same k?")
