"""What is said of one cluster, in a caption that fits. Imports no Manim."""

import re
from dataclasses import dataclass

from kmeans_core.numbers import percent, whole
from kmeans_core.stories.profile import ProfileStory, Standing
from kmeans_core.stories.profile.columns import Column
from kmeans_scenes.direction import direction
from kmeans_scenes.subtitle import column_names, spoken_name, translated_name
from kmeans_scenes.words import N_, _

_HIGHEST, _LOWEST, _HIGH, _LOW = Standing
_SENTENCES: dict[tuple[Standing, ...], str] = {
    # Note: {first} and {second} are names of columns, of any gender: let no word agree with them.
    (_HIGHEST,): N_("Cluster {cluster} has the highest {first}."),
    (_LOWEST,): N_("Cluster {cluster} has the lowest {first}."),
    (_HIGH,): N_("Cluster {cluster} is above average in {first}."),
    (_LOW,): N_("Cluster {cluster} is below average in {first}."),
    (_HIGHEST, _HIGHEST): N_("Cluster {cluster}: highest {first} and {second}."),
    (_HIGHEST, _LOWEST): N_("Cluster {cluster}: highest {first}, lowest {second}."),
    (_HIGHEST, _HIGH): N_("Cluster {cluster}: highest {first}, high {second}."),
    (_HIGHEST, _LOW): N_("Cluster {cluster}: highest {first}, low {second}."),
    (_LOWEST, _LOWEST): N_("Cluster {cluster}: lowest {first} and {second}."),
    (_LOWEST, _HIGH): N_("Cluster {cluster}: lowest {first}, high {second}."),
    (_LOWEST, _LOW): N_("Cluster {cluster}: lowest {first}, low {second}."),
    (_HIGH, _HIGH): N_("Cluster {cluster}: high {first} and {second}."),
    (_HIGH, _LOW): N_("Cluster {cluster}: high {first}, low {second}."),
    (_LOW, _LOW): N_("Cluster {cluster}: low {first} and {second}."),
}
_UNIT = re.compile(r"\s*(\([^()]*\)|\[[^\[\]]*\]|(?<=\w\w)_(?:[mck]m|[mk]?g))$")


@dataclass(frozen=True)
class Verdict:
    caption: str
    facts: dict[str, object]  # the same placeholders for any cluster, so that rewordings last
    columns: tuple[Column, ...] = ()  # those of the table that it speaks of


def heading_of(story: ProfileStory, column: Column) -> str:
    if column.index is None:
        return translated_name(story.data, column.name)
    return column_names(story.data)[column.index]


def typical_name(story: ProfileStory, j: int) -> str:
    return story.data.names[story.profiles[j].typical] if story.data.names else ""


def shortened(words: str, caption: str) -> str:
    """So that the caption fits with them in it, beside a cluster's number."""
    room = direction().language.longest_caption - len(re.sub(r"\{\w+\}", "", caption)) - 2
    return elided(words, max(12, room))


def elided(words: str, room: int) -> str:
    """Of at most `room` characters."""
    if len(words) <= room:
        return words
    # Long headings often differ only at the end.
    return f"{words[: room - room // 3 - 1].rstrip()}…{words[-(room // 3) :].lstrip()}"


def verdict(story: ProfileStory, j: int) -> Verdict:
    profile = story.profiles[j]
    facts: dict[str, object] = {
        "cluster": j + 1,
        "size": profile.size,
        "share": percent(profile.size / story.data.n),
        "cluster_name": story.cluster_names()[j],
        "typical": typical_name(story, j),
        "first": "",
        "second": "",
    }
    if len(profile.traits) > 1:
        pair = sorted(profile.traits, key=lambda trait: trait.standing)
        caption = _(_SENTENCES[tuple(trait.standing for trait in pair)])
        first, second = (plain_name(story, trait.column) for trait in pair)
        written = caption.format(cluster=whole(j + 1), first=first, second=second)
        if len(written) <= direction().language.longest_caption:
            facts |= {"first": first, "second": second}
            return Verdict(caption, facts, tuple(trait.column for trait in pair))
    if profile.traits:
        trait = profile.traits[0]
        caption = _(_SENTENCES[trait.standing,])
        facts["first"] = shortened(plain_name(story, trait.column), caption)
        return Verdict(caption, facts, (trait.column,))
    if hidden := profile.hidden_trait:
        if hidden.stands_out:
            caption = _("Cluster {cluster} stands out in {first}, not shown here.")
        elif hidden.is_high:
            caption = _("Cluster {cluster} is high in {first}, not shown here.")
        else:
            caption = _("Cluster {cluster} is low in {first}, not shown here.")
        facts["first"] = shortened(plain_name(story, hidden.column), caption)
        return Verdict(caption, facts)
    if story.run.k == 1:
        return Verdict(_("The one cluster holds them all, so it is the average."), facts)
    if len(story.used) < len(story.columns):
        return Verdict(_("Cluster {cluster} is near the average in every column used."), facts)
    return Verdict(_("Cluster {cluster} is near the average."), facts)


def plain_name(story: ProfileStory, column: Column) -> str:
    """For a sentence: without its unit, unless that is what tells it from another column."""
    heading = heading_of(story, column)
    bare = _UNIT.sub("", heading)
    alike = [each for each in story.columns if _UNIT.sub("", heading_of(story, each)) == bare]
    return spoken_name(bare if bare and set(alike) <= {column} else heading)


def choice_of_columns(story: ProfileStory) -> str:
    """A remark on which columns the table shows."""
    if story.run.k > 1:
        words = _("the {shown} of {columns} columns that best set the clusters apart")
    else:
        words = _("the first {shown} of {columns} columns")
    return words.format(shown=whole(len(story.used)), columns=whole(story.data.dimensions))
