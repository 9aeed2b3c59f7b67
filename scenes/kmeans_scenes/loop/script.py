"""The sentences of `LoopScene` that depend on the data. Imports no Manim."""

import numpy as np

from kmeans_core.data.dataset import Dataset
from kmeans_core.stories.loop import LoopStory
from kmeans_scenes.subtitle import column_names
from kmeans_scenes.words import _, ngettext

_LONGEST_SPOKEN_NAME = 32  # letters


def what_a_dot_is(is_sampled: bool, is_counted: bool) -> str:
    if is_counted:
        return _("Here are {n} points, and where several coincide, the dot is bigger.")
    if is_sampled:
        return _("Each dot is a point, from a sample of our {n}.")
    return _("Each dot is one of {n} points.")


def what_the_picture_shows(data: Dataset) -> str:
    """It takes the names of the columns as {across} and {up}."""
    if data.flattened_from:
        return _("The picture is a flat view of all the columns, and we work in that view.")
    if not data.view.exact:
        return _("We can’t draw {columns} columns at once, so this is a flat view of them all.")
    if not data.show_axes:
        return _("The closer two dots are, the more alike we take them to be.")
    if max(map(len, column_names(data))) > _LONGEST_SPOKEN_NAME:
        return _("Its place in the picture shows its values in the table.")
    if data.dimensions == 1:
        return _("Its place from left to right shows its {across}.")
    return _("From left to right we have {across}, and from bottom to top, {up}.")


def how_columns_were_prepared(data: Dataset) -> str:
    """Or "" where distances are as in the table."""
    data = data.original or data
    if not data.scaled or data.dimensions == 1:
        return _("We measure on logarithms, so it is ratios that count.") if data.log else ""
    if data.log:
        return _("We first took logarithms and evened out the columns’ spreads, so none dominates.")
    return _("We first evened out the columns, so big numbers don’t get a bigger say.")


def which_centroid(story: LoopStory) -> str:
    if story.run.k == 1:
        return _("With only one centroid, it has no choice to make.")
    if story.data.view.exact:
        return _("Which centroid should it join?")
    return _("With every column counted in these distances, which should it join?")


def why_it_joins(story: LoopStory) -> str:
    """It takes the centroid's number as {nearest}."""
    distances = np.sort(story.example_distances)
    if len(distances) == 1:
        return _("So it joins that centroid, and takes its colour.")
    if np.isclose(distances[0], distances[1], rtol=1e-9, atol=0):
        return _("It’s a tie, and no centroid is nearer than number {nearest}, so it joins that.")
    return _("It joins the nearest, number {nearest}, because points that lie close are alike.")


def who_switches(switched: int) -> str:
    return ngettext(
        "The centroids have moved, so one point switches to the one that is now nearest.",
        "The centroids have moved, so {switched} points switch to the one that is now nearest.",
        switched,
    )


def what_was_found(story: LoopStory) -> str:
    if story.run.k == 1:
        return _("Here is our one cluster, with its centroid at the mean of all the points.")
    return _("And here are our {k} clusters.")


def how_well_it_matches(story: LoopStory) -> str:
    """Or "" if there is nothing to match."""
    if story.match is None or story.run.k == 1 or story.true_groups == 1:
        return ""
    if not story.finds_the_groups:
        return _("They tell us little about the true groups, which the loop never saw.")
    return _("For {match} of the points, they match true groups that the loop never saw.")


def what_is_left_open(story: LoopStory) -> str:
    if story.run.k == 1:
        return _("What would it find if we asked for more?")
    return _("But we began with a guess: would another start end here too?")
