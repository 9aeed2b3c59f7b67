"""How a lecture leads into `voronoi`, and recalls it. Imports no Manim."""

from dataclasses import replace

from kmeans_core.numbers import whole
from kmeans_core.stories.voronoi import VoronoiStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import with_cells
from kmeans_scenes.words import _, ngettext


def introduce(story: VoronoiStory) -> Introduction:
    return Introduction(
        topic="voronoi",
        label=_("The borders"),
        short_label=_("Borders"),
        lead=_("Where does one cluster end and the next begin?"),
        leads_after={
            "loop": _("Each centroid has its territory. What shape is it?"),
            "bisector": _("Two centroids make one flat border. What do more make?"),
        },
    )


def recap(story: VoronoiStory) -> RecapCard:
    if story.data.dimensions == 1:
        caption = _("The borders are midpoints, so every cell is an interval.")
        words = ngettext("interval", "intervals", story.run.k)
    else:
        caption = _("Every cell is an overlap of half-planes, so it is convex.")
        words = ngettext("convex cell", "convex cells", story.run.k)
    return RecapCard(
        replace(with_cells(story.data, story.run), faint=True),
        figure=whole(story.run.k),
        words=words,
        caption=caption,
        rank=2,
    )
