"""The known number of groups: its mark on the charts, and how it compares with the two tests."""

from collections.abc import Sequence

from kmeans_core.numbers import whole
from kmeans_core.stories.choose_k import ChooseKStory
from kmeans_scenes.choose_k.charts import KAxis, KChart
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _, ngettext

_GAP, _ARROW = 14, 56


def known_mark(known: int, axis: KAxis, charts: Sequence[KChart]) -> Part:
    """A dashed line through every chart or, beyond their last k, an arrow that points there.

    Its words stand at the top of the first chart, which a falling curve leaves free.
    """
    words = ngettext("{known} true group", "{known} true groups", known)
    label = Text(
        words.format(known=whole(known)),
        (0, 0),
        bold=True,
        align="centre",
        middle=True,
        max_width=axis.box.width / 2 - _GAP,
        halo=4,
    )
    x, y, right = axis.x(known), charts[0].plot.top + 6, axis.box.right
    reach = label.span / 2 + _GAP
    if x > right:
        line = outlines.arrow((right - _ARROW, y), (right, y))
        label.place((right - _ARROW - reach, y))
    else:
        ends = ([(x, chart.plot.bottom), (x, chart.plot.top - 14)] for chart in charts)
        line = outlines.joined(*(outlines.dashed(each, 10, 9) for each in ends))
        label.place((x + reach if x + 2 * reach <= right else x - reach, y))
    return Part(Shape(line, stroke=theme().text, width=3, layer=label.z_index), label)


def known_caption(story: ChooseKStory, known: int) -> str:
    elbow, peak = story.elbow, story.peak if story.peak_is_clear else None
    if known > len(story.runs):
        return _("The true number of groups, {known}, is beyond every k tried.")
    if (elbow is None and peak is None) or not (story.has_groups or story.suggests_known):
        return _("The true number of groups is {known}, but no k stands out.")
    if story.suggests_known:
        if not story.finds_known_groups:
            return _("The number agrees, but these are not the true groups.")
        if elbow == peak:
            return _("Both tests point to the true number of groups: {known}.")
        if peak is None:
            return _("The elbow points to the true number of groups: {known}.")
        if elbow is None:
            return _("The silhouette points to the true number of groups: {known}.")
        if known == elbow:
            return _("The elbow finds the true number, {known}; the silhouette says {peak}.")
        return _("The silhouette finds the true number, {known}; the elbow says {elbow}.")
    if elbow == peak:
        return _("Both tests say {peak}, but the true number of groups is {known}.")
    if peak is None:
        return _("The elbow says {elbow}, but the true number of groups is {known}.")
    if elbow is None:
        return _("The silhouette says {peak}, but the true number is {known}.")
    return _("Neither test points to the true number of groups: {known}.")


def known_sentence(story: ChooseKStory, known: int) -> str:
    """What to learn from the comparison."""
    if known > len(story.runs):
        return _(
            "We never tried that many, and a test can only choose among the values it is given."
        )
    if story.finds_known_groups and not story.suggests_known:
        return _("The tests missed it, yet with that true number, the clusters broadly match.")
    if not story.suggests_known:
        return _(
            "The tests missed that, because they see only distances, "
            "and know nothing of what the groups mean."
        )
    if not story.finds_known_groups:
        return _("The count is right, but the clusters divide the points in a different way.")
    return _(
        "That number came up from distances alone, and the clusters broadly match those groups."
    )
