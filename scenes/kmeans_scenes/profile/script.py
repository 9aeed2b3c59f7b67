"""The sentences of `ProfileScene` that depend on the data. Imports no Manim."""

from dataclasses import dataclass, field

from kmeans_core.data.dataset import Dataset
from kmeans_core.stories.profile import ProfileStory, Trait
from kmeans_core.stories.profile.columns import Column
from kmeans_scenes.profile.captions import plain_name, typical_name
from kmeans_scenes.subtitle import distance_unit
from kmeans_scenes.words import N_, _, ngettext

_MOST_IN_FULL = 6  # Of more clusters, each gets only its strongest trait.
_TINY = 0.2  # of an even share of the rows
# Each way to say a strongest trait is a pair: for one that is low, and for one that is high.
_WITH_SIZE = (
    N_("Cluster {cluster}, with {size} points, has low {column} on average."),
    N_("Cluster {cluster}, with {size} points, has high {column} on average."),
)
_FOR_A_CLEAR_LEAD = (
    (
        # Note: {column} is a column's name, of any gender: let no word agree with it.
        N_("Cluster {cluster} stands out for low {column}."),
        N_("Cluster {cluster} stands out for high {column}."),
    ),
    (
        N_("What sets cluster {cluster} apart is low {column}."),
        N_("What sets cluster {cluster} apart is high {column}."),
    ),
)
_AGAINST_ALL = N_("Cluster {cluster} averages {mean} in {column}, against {overall} overall.")
_MARKED = (
    N_("Cluster {cluster} is marked by low {column}."),
    N_("Cluster {cluster} is marked by high {column}."),
)
_FOR_ANY_OTHER = ((_AGAINST_ALL, _AGAINST_ALL), _MARKED)
# By whether the strongest trait is above the average, and whether the second is.
_SECOND = {
    # Note: {column} is a column's name, of any gender: let no word agree with it.
    (True, True): N_("Its {column} is high too."),
    (False, False): N_("Its {column} is low too."),
    (False, True): N_("Yet its {column} is high."),
    (True, False): N_("Yet its {column} is low."),
}


@dataclass(frozen=True)
class Line:
    """A sentence's template and facts, and the column that it speaks of."""

    words: str
    facts: dict[str, object] = field(default_factory=dict)
    column: Column | None = None


def figures(story: ProfileStory, j: int, column: Column) -> dict[str, object]:
    """Of one cell of the table, rounded as it is."""
    return {
        "cluster": j + 1,
        "column": plain_name(story, column),
        "mean": column.rounding.in_full(column.means[j]),
        "overall": column.rounding.in_full(column.overall),
    }


def leading_columns(story: ProfileStory, j: int) -> list[Column]:
    """One or two clustered columns, those of cluster j's traits first."""
    own = [trait.column for trait in story.profiles[j].traits]
    return list(dict.fromkeys([*own, *story.used]))[:2]


def who_is_typical(story: ProfileStory, j: int) -> Line:
    """By its name, or else by its values."""
    if typical_name(story, j).strip():
        return Line(_("Here, that is {typical}."))
    (first, a), *others = typical_values(story, j)
    if not others:
        # Note: {first} is a column's name, and {a} is one point's value in it.
        return Line(_("This one has {first} {a}."), {"first": first, "a": a})
    second, b = others[0]
    facts: dict[str, object] = {"first": first, "a": a, "second": second, "b": b}
    return Line(_("This one has {first} {a}, and {second} {b}."), facts)


def typical_values(story: ProfileStory, j: int) -> list[tuple[str, str]]:
    """The names of cluster j's leading columns, each with its typical row's figure."""
    row = story.profiles[j].typical
    return [
        (plain_name(story, column), column.rounding.in_full(column.values[row]))
        for column in sorted(leading_columns(story, j), key=story.columns.index)
    ]


def why_these_units(data: Dataset) -> str:
    if distance_unit(data):
        return _("We use the original units, not rescaled ones, because people know those.")
    return _("We keep the original units, because people know those.")


def how_to_read_the_bars(story: ProfileStory) -> str:
    if story.run.k == 1:
        return _("With one cluster, the two means are of course the same.")
    return _("A big gap from that line, either way, sets a cluster apart.")


def description(story: ProfileStory, j: int) -> list[Line]:
    """One or two sentences on what sets a cluster apart."""
    profile = story.profiles[j]
    if not profile.traits:
        return [_without_traits(story, j)]
    first, *others = profile.traits
    words = _(_way_to_say(first, j, profile.size)[first.is_high])
    if first.column.looks_equal(first.column.means[j], first.column.overall):
        words = _("Cluster {cluster} differs in {column}, by less than these figures can show.")
    lines = [Line(words, figures(story, j, first.column), first.column)]
    is_crowded = story.run.k > _MOST_IN_FULL or (identity(story, j) and caution(story, j))
    for second in () if is_crowded else others:
        words = _(_SECOND[first.is_high, second.is_high])
        lines.append(Line(words, figures(story, j, second.column), second.column))
    return lines


def identity(story: ProfileStory, j: int) -> str:
    """The sentence that gives its name and its typical row, if it has either."""
    name, typical = story.cluster_names()[j], typical_name(story, j).strip()
    if name and typical:
        return _(
            "Its typical point is {typical}, and our name for the cluster is “{cluster_name}”."
        )
    if name:
        return _("Our name for it is “{cluster_name}”.")
    return _("Its typical point is {typical}.") if typical else ""


def caution(story: ProfileStory, j: int) -> str:
    """The sentence that warns of a very small cluster, if it is one."""
    size = story.profiles[j].size
    if size >= _TINY * story.data.n / story.run.k:
        return ""
    return ngettext(
        "But this cluster has only one point, so don’t read much into it.",
        "But this cluster has only {size} points, so don’t read much into it.",
        size,
    )


def how_to_place_a_newcomer(data: Dataset) -> str:
    if distance_unit(data):
        return _("We rescale it like the others, and measure its distance to each centroid.")
    return _("We needn’t start again: we just measure its distance to each centroid.")


def whose_the_names_are() -> str:
    return _("Any name is our own reading, because k-means sees only numbers.")


def _way_to_say(trait: Trait, j: int, size: int) -> tuple[str, str]:
    """For cluster j's strongest trait. The ways take turns, so that the voice does not drone."""
    if j == 0 and size > 1:
        return _WITH_SIZE
    if trait.is_extreme and not trait.stands_out:
        return _MARKED
    ways = _FOR_A_CLEAR_LEAD if trait.stands_out else _FOR_ANY_OTHER
    return ways[j // 2 % len(ways)]


def _without_traits(story: ProfileStory, j: int) -> Line:
    if hidden := story.profiles[j].hidden_trait:
        if hidden.stands_out:
            words = _(
                "What sets cluster {cluster} apart is {column}, for which this table has no room."
            )
        elif hidden.is_high:
            words = _("Cluster {cluster} is high in {column}, for which this table has no room.")
        else:
            words = _("Cluster {cluster} is low in {column}, for which this table has no room.")
        return Line(words, figures(story, j, hidden.column))
    if story.run.k == 1:
        return Line(_("Nothing sets this cluster apart, because nothing lies outside it."))
    return Line(_("No column that k-means used sets cluster {cluster} far from the average."))
