"""The captions and sentences that depend on what the table shows. Imports no Manim."""

from kmeans_core.numbers import percent
from kmeans_core.stories.scaling import NEARLY_ALL, ScalingStory
from kmeans_scenes.words import _


def first_run(story: ScalingStory) -> str:
    if story.data.log:
        return _("We cluster the logarithms with no more scaling, and the centroids settle here.")
    if story.data.dimensions > 2:
        return _("We cluster on all the columns, and the centroids settle here.")
    return _("We cluster them just as they were measured, and the centroids settle here.")


def largest_square(share: float) -> str:
    """`share` is the widest column's, of the example's squared distance."""
    if share >= NEARLY_ALL:
        return _("So the big number from {column} drowns out everything else.")
    if share > 0.5:
        return _("So the bigger number, from {column}, is the largest part of the total.")
    return _("So the bigger a gap’s number, the more of the total it supplies.")


def what_nearest_means(story: ScalingStory) -> str:
    if not story.has_stripes:
        return _("It is on this scale, not ours, that each one picks a centroid.")
    if story.decided_by_widest == 1:
        return _("So nearest just means nearest from left to right.")
    return _("So nearest almost always means nearest from left to right.")


def who_decides(story: ScalingStory) -> tuple[str, str]:
    """A caption, and a sentence."""
    if story.has_stripes:
        sentence = _(
            "Stretch it back, and we get stripes, almost as if we had never measured {other}."
        )
        if story.decided_by_widest == 1:
            return _("Stripes: {column} alone decides."), sentence
        return _("Stripes: {column} decides almost alone."), sentence
    if story.partner is not None:
        return (
            _("{column} and {second} outweigh the rest."),
            _("Stretch it back, and these clusters rest mainly on {column} and {second}."),
        )
    return (
        _("The wider a column’s spread, the more say it has."),
        _("Back in our own plot, remember that {other} had less say than {column}."),
    )


def division(story: ScalingStory) -> str:
    if len(story.widest_first) < story.data.dimensions:
        return _(
            "Divide by that, and the units cancel: every column that varies now spreads equally."
        )
    return _("Divide by that, and the units cancel: every column now spreads equally.")


def change_of_match(before: float, after: float) -> tuple[str, str]:
    """A caption, and a sentence."""
    if percent(before) == percent(after):
        return (
            _("The match with known groups stays at {after}."),
            _("Both match the known groups about equally well, so those can’t choose for us."),
        )
    if after > before:
        return (
            _("The match with known groups rises to {after}."),
            _("K-means never saw the known groups, yet its match rises from {before} to {after}."),
        )
    return (
        _("Here the match with known groups falls to {after}."),
        _(
            "But the match with the known groups drops from {before} to {after}, "
            "so an equal say is no guarantee."
        ),
    )


def rule(story: ScalingStory) -> tuple[str, str]:
    """A caption, and a sentence. A change of unit only shifts a logarithm."""
    if story.data.log:
        return (
            _("For an equal say, standardise the logarithms too."),
            _(
                "Mixed units call for standardising, and logarithms can need it too, "
                "because some spread more widely than others."
            ),
        )
    return (
        _("Columns in different units? Standardise them."),
        _(
            "As a rule, standardise when units differ, because otherwise "
            "switching from kilograms to grams could change your clusters."
        ),
    )
