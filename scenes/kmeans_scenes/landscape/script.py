"""The sentences of `LandscapeScene` that depend on the data. Imports no Manim."""

from kmeans_core.stories.landscape import LandscapeStory
from kmeans_scenes.words import _, ngettext


def why_there_is_no_map(dimensions: int) -> str:
    if dimensions <= 2:
        return _("This time we’ll do without a map, just as the loop does.")
    return _(
        "We can’t draw this map, because one spot takes {dimensions} numbers: "
        "one for each centroid in each column."
    )


def what_the_floors_show(story: LandscapeStory) -> str:
    if len(story.floors) == 1:
        return _("Here there is just one.")
    return _("Here there are {floors}, so this landscape too has more than one valley.")


def who_ends_lowest(story: LandscapeStory) -> str:
    if len(story.floors) == 1:
        return _("All our runs end on it, and this is the best answer among them.")
    return ngettext(
        "{count} of our runs reaches the lowest floor, with these clusters.",
        "{count} of our runs reach the lowest floor, and the best has these clusters.",
        len(story.floors[0].descents),
    )


def whether_it_is_the_best(story: LandscapeStory) -> str:
    if story.run.k == 1:
        return _("Nothing can beat it, because no place gives a smaller total than the mean.")
    if story.fits_exactly:
        return _("Nothing can beat it, because every point lies right on its centroid.")
    return _("But runs alone can’t prove that there is no lower valley.")


def what_to_take_away(story: LandscapeStory) -> tuple[str, str]:
    if story.run.k == 1:
        return (
            _("With one centroid the landscape is a single bowl, so the start doesn’t matter."),
            _("It takes at least two centroids to make a second valley."),
        )
    if len(story.floors) == 1:
        return (
            _("These starts did about equally well, but we only know that by comparing them."),
            _("So try several, because one run never sees the other valleys, if there are any."),
        )
    return (
        _("One run can’t tell which floor it’s on, because it never sees the others."),
        _("So we try several starts, and keep the one that ends lowest."),
    )
