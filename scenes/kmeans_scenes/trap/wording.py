"""What `trap` calls its two faults, with the groups' names where those are known and fit."""

from typing import Any

from kmeans_core.stories.trap import Fault, TrapStory
from kmeans_scenes.direction import direction
from kmeans_scenes.group_names import first_that_fits, group_names, shortened
from kmeans_scenes.words import _, in_words, ngettext

_LONGEST_NAME = 20


def shared_caption(story: TrapStory, fault: Fault) -> tuple[str, dict[str, Any]]:
    """A template, and what to fill in."""
    count = len(fault.clusters)
    facts = {"count": in_words(count)} | _names(story)
    captions = []
    if story.is_split:
        captions.append(
            ngettext(
                "{shared} is split: {count} centroid has it.",
                "{shared} is split: {count} centroids share it.",
                count,
            )
        )
    elif "shared" in facts:
        captions.append(
            ngettext(
                "Here {count} centroid has {shared}.",
                "Here {count} centroids share {shared}.",
                count,
            )
        )
    captions.append(
        ngettext(
            "Here {count} centroid has one group.", "Here {count} centroids share one group.", count
        )
    )
    return first_that_fits(captions, facts), facts


def merged_caption(story: TrapStory, fault: Fault) -> tuple[str, dict[str, Any]]:
    count = len(fault.groups)
    facts = {"count": in_words(count)} | _names(story)
    captions = []
    if "merged" in facts and story.is_wholly_merged:
        if story.is_split:
            # Note: {shared} is a group's name, and {merged} lists two or three, of any gender.
            captions.append(_("{shared} is split; {merged} are merged."))
        captions += [_("{merged} are merged: they share one centroid."), _("{merged} are merged.")]
    elif "merged" in facts:
        if story.is_split:
            captions.append(_("{shared} is split; {merged} mostly merge."))
        captions.append(_("{merged} are mostly merged."))
    captions.append(
        ngettext(
            "Here {count} group has one centroid.", "Here {count} groups share one centroid.", count
        )
    )
    return first_that_fits(captions, facts), facts


def shared_sentence(story: TrapStory) -> str:
    """A template for the placeholders of `shared_caption`. The count is at least two."""
    if "shared" in _names(story):
        return _(
            "The unlucky run spends {count} centroids on {shared}, leaving fewer for the rest."
        )
    return _("The unlucky run spends {count} centroids on one group, leaving fewer for the rest.")


def merged_sentence(story: TrapStory) -> str:
    if "merged" in _names(story):
        return _("Here, one centroid has to cover {merged}, and those long distances add up.")
    return _("Here, one centroid has to cover {count} groups, and those long distances add up.")


def labels(story: TrapStory, fault: Fault) -> list[str]:
    """For the picture, from the one that says most to one without names."""
    names = _names(story)
    if fault is story.shared:
        count = len(fault.clusters)
        plain = ngettext("{count} centroid,\none group", "{count} centroids,\none group", count)
        named = []
        if "shared" in names:
            within = ngettext(
                "{count} centroid\nin {shared}", "{count} centroids\nin {shared}", count
            )
            named = [_("{shared}\nis split") if story.is_split else within]
    else:
        count = len(fault.groups)
        plain = ngettext("one centroid,\n{count} group", "one centroid,\n{count} groups", count)
        named = []
        if "merged" in names:
            whole, most = _("{merged}\nare merged"), _("{merged}\nmostly merge")
            named = [whole if story.is_wholly_merged else most, "{merged}"]
    # The course's terms go in first, so that they leave the names alone.
    templates = map(direction().in_course_terms, (*named, plain))
    return [each.format(count=in_words(count), **names) for each in templates]


def _names(story: TrapStory) -> dict[str, str]:
    """The placeholders `shared` and `merged`, as far as the story can name them."""
    names, found = shortened(group_names(story.data), _LONGEST_NAME), {}
    if story.shared_group is not None:
        found["shared"] = names[story.shared_group]
    lists = {2: _("{first} and {second}"), 3: _("{first}, {second} and {third}")}
    if listed := lists.get(len(story.merged_groups)):
        places = zip(("first", "second", "third"), story.merged_groups, strict=False)
        found["merged"] = listed.format_map({place: names[group] for place, group in places})
    return found
