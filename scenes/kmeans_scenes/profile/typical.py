"""A cluster's typical row, picked out on the plot."""

from kmeans_core.stories.profile import ProfileStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.marks import boxes_round, note, ring
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.profile.captions import elided, typical_name
from kmeans_scenes.profile.script import typical_values
from kmeans_scenes.words import _

_LONGEST_NAME = 24  # characters


def typical_marks(story: ProfileStory, j: int, stage: Stage) -> tuple[Part, Shape]:
    """Its mark, enlarged and in a ring, and the words beside it: its name, or else its values."""
    at = stage.pixel_of(story.profiles[j].typical)
    mark = Shape(
        outlines.markers(j, at, max(11, stage.radius)),
        fill=theme().cluster(j),
        halo=4,
        layer=Layer.CENTROIDS,
    )
    values = (
        _("{column}: {value}").format(column=elided(name, _LONGEST_NAME), value=value)
        for name, value in typical_values(story, j)
    )
    words = typical_name(story, j).strip() or " · ".join(values)
    label = note(words, at, stage.box, gap=34, avoid=boxes_round(at), verbatim=True)
    return Part(mark, ring(at, 26)), label
