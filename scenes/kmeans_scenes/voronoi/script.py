"""The captions and sentences of `voronoi` that depend on the data. Imports no Manim."""

from kmeans_core.stories.voronoi import VoronoiStory
from kmeans_scenes.words import _, ngettext


def what_was_clustered(story: VoronoiStory) -> str:
    if story.data.flattened_from:
        return _("Here we ran k-means on this flat view alone, which can change its {k} clusters.")
    return _("Here k-means has sorted our points into {k} clusters.")


def third_caption(story: VoronoiStory, shows_meeting: bool) -> str:
    if story.third_is_imagined:
        if story.data.dimensions == 1:
            return _("Imagine a third centroid: now there are three midpoints.")
        if shows_meeting:
            return _("Imagine a third centroid: now there are three bisectors.")
        if story.meeting is None:
            return _("Imagine a third centroid, in a row: parallel bisectors.")
        return _("Imagine a third centroid: the bisectors meet out of view.")
    if story.data.dimensions == 1:
        return _("A third centroid: now there are three midpoints.")
    if shows_meeting:
        return _("A third centroid: now there are three bisectors.")
    if story.meeting is None:
        return _("A third centroid, in a row: parallel bisectors.")
    return _("A third centroid: the bisectors meet out of view.")


def where_the_third_comes_from(story: VoronoiStory) -> str:
    if story.third_is_imagined:
        return _("Now imagine a third centroid, just for a moment.")
    return _("Now bring back a third centroid.")


def what_each_pair_has(story: VoronoiStory) -> str:
    if story.data.dimensions == 1:
        return _("Each pair has its own midpoint, so that makes three.")
    if story.meeting is None:
        return _("Each pair has a bisector, and these are parallel, as the centroids are in a row.")
    return _("Each pair has its own bisector, so that makes three.")


def claim_caption(story: VoronoiStory) -> str:
    if not story.third_is_imagined:
        return _("Now let centroid {cell} claim everything.")
    if story.run.k == 2:
        return _("Back to two. Let centroid {cell} claim everything.")
    return _("Back to the real ones. Let centroid {cell} claim everything.")


def who_claims_everything(story: VoronoiStory) -> str:
    if story.third_is_imagined:
        return _("Back with the real centroids, let number {cell} begin by claiming everything.")
    return _("To see its shape, let centroid {cell} begin by claiming everything.")


def cut_caption(neighbours: int, all_in_view: bool) -> str:
    if not all_in_view:
        return _("Each neighbour cuts a part away, though not all in view.")
    if neighbours == 1:
        return _("Its neighbour cuts away what is nearer to it.")
    return _("Each neighbour cuts away what is nearer to it.")


def what_the_cuts_leave(story: VoronoiStory, all_in_view: bool) -> str:
    """Said after the first cut."""
    later = len(story.neighbours) - 1
    if not later:
        return _("There is no other neighbour, so that side is the whole cell.")
    if story.data.dimensions == 1:
        return _("The other neighbour does the same, so the cell is where two half-lines overlap.")
    if not all_in_view:
        return _(
            "Every neighbour cuts like that, in view or not, "
            "so the cell is where their half-planes overlap."
        )
    return ngettext(
        "The other neighbour does the same, so the cell is where the two half-planes overlap.",
        "The other neighbours do the same, so the cell is where all these half-planes overlap.",
        later,
    )


def why_the_others_cut_nothing(others: int) -> str:
    return ngettext(
        "The last centroid takes nothing, because it is nearer to no spot that is left.",
        "The remaining centroids take nothing, because they are nearer to no spot that is left.",
        others,
    )
