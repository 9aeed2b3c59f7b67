"""How a lecture leads into `voronoi`, and recalls it. Imports no Manim."""

from dataclasses import replace

from kmeans_core.numbers import whole
from kmeans_core.stories.voronoi import VoronoiStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import with_cells
from kmeans_scenes.words import _


def introduce(story: VoronoiStory) -> Introduction:
    return Introduction(
        topic="voronoi",
        label=_("The borders"),
        short_label=_("Borders"),
        lead=_("Where does one cluster end and the next begin?"),
        narration=_(
            "Where does one cluster end and the next begin, and what shapes can they have?"
        ),
        leads_after={
            "loop": _("Each centroid has its territory. What shape is it?"),
            "bisector": _("Two centroids make one flat border. What do more make?"),
        },
    )


def recap(story: VoronoiStory) -> RecapCard:
    if story.data.dimensions == 1:
        label = _("Every cell is an interval")
        caption = _("The borders are midpoints, so every cell is an interval.")
        narration = _(
            "On a line, two centroids tie only at their midpoint. So every cell is an interval, "
            "and no cluster can lie on both sides of another."
        )
    else:
        label = _("Straight borders, convex cells")
        caption = _("Every cell is an overlap of half-planes, so it is convex.")
        narration = _(
            "Borders are straight, because two centroids tie only along their bisector. "
            "Straight cuts leave convex cells, so no cluster can wrap around another."
        )
    return RecapCard(
        replace(with_cells(story.data, story.run), faint=True),
        figure=whole(story.run.k),
        caption=caption,
        narration=narration,
        label=label,
    )
