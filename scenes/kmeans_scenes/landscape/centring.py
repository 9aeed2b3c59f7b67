"""Showing a picture in the middle of the frame first, then making room beside it."""

from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.motion import between


def start_centred(body: Box, box: Box, *parts: Part) -> Tween:
    """Enlarge the finished parts in `box` to fit `body` at once. The animation brings them back.

    Until it has played they may fade, but not be redrawn.
    """
    scale = min(body.width / box.width, body.height / box.height)
    family = (member for part in parts for member in part.get_family())
    homes = [(each, each.outline) for each in family if isinstance(each, Shape)]

    def update(progress: float) -> None:
        for shape, home in homes:
            shape.set_outline(between(body.centre + scale * (home - box.centre), home, progress))

    update(0)
    return Tween(update, seconds=0.9)
