"""How a lecture leads into `scaling`, and recalls it. Imports no Manim."""

from kmeans_core.numbers import percent
from kmeans_core.stories.scaling import ScalingStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import Sketch, sketched_rows
from kmeans_scenes.words import _


def introduce(story: ScalingStory) -> Introduction:
    return Introduction(
        topic="scaling",
        label=_("Scaling"),
        lead=_("Do the units of the columns matter?"),
        leads_after={"loop": _("It all rests on distances. But in which units?")},
        narration=_(
            "K-means goes by distance, and a distance mixes all the columns of a table. "
            "What happens when one column has far bigger numbers than another?"
        ),
    )


def recap(story: ScalingStory) -> RecapCard:
    """The clusters as measured, in the plot of the clip."""
    side = story.measured
    rows = sketched_rows(side.data)
    dots = side.data.points[rows][:, list(story.plotted)].clip(*story.bulk)
    sketch = Sketch(dots, side.run.labels[rows], chart=True)
    return RecapCard(
        sketch,
        percent(float(story.changed.mean())),
        caption=_("Unless you scale, the widest columns count the most."),
        narration=_(
            "Standardise columns in different units, because otherwise the widest numbers count "
            "the most. Columns that share a unit may be better left alone."
        ),
        label=_("Unscaled, units decide"),
    )
