"""The new point: its mark on the plot and in the table, and the list of its values."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats
from kmeans_core.numbers import number, whole
from kmeans_core.stories.profile import ProfileStory
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.profile.captions import elided, heading_of
from kmeans_scenes.subtitle import noun
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _, ngettext

RADIUS = 18
_SMALL = 11  # its radius in the table
_LONGEST_HEADING = 27  # characters
_PITCH = 116  # from one column's value to the next
_ANGLES = np.radians(36 * np.arange(10) - 90)
_STAR = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]) * np.resize([1.3, 0.58], 10)[:, None]


def place_on(stage: Stage, point: Floats) -> Floats:
    x, y = stage.pin(stage.place(point))
    # On a number line it stands below the piles, clear of the centroids above them.
    below = min(stage.line_y + stage.depth_of_pile + 50, stage.box.bottom - 26)
    return np.array([x, below if stage.flat else y])


class Star(Shape):
    """A shape that no cluster's points have, and so is never taken for one of them."""

    def __init__(self, at: Floats) -> None:
        super().__init__(
            fill=theme().text, stroke=theme().text, halo=4, layer=Layer.CENTROIDS + 0.5
        )
        self.at = at

    @animation(0.7)
    def drop(self) -> Update:
        def update(progress: float) -> None:
            self._draw(self.at - (0, 50 * (1 - progress)), RADIUS * (2 - progress))
            self.paint(opacity=progress)

        return update

    @animation(0.6)
    def join(self, j: int) -> Update:
        def update(progress: float) -> None:
            self._draw(self.at, RADIUS * (1 + 2 * progress * (1 - progress)))
            self.paint(fill=mix(theme().text, theme().cluster(j), progress))

        return update

    @animation(1.2)
    def fly_to(self, places: Floats, j: int) -> Update:
        """It splits into one for each of the (m, 2) places, and stands out again as it lands."""

        def update(progress: float) -> None:
            radius = float(between(RADIUS, _SMALL, progress))
            self._draw(between(self.at, places, progress), radius)
            self.paint(fill=mix(theme().cluster(j), theme().text, progress))

        return update

    def _draw(self, places: ArrayLike, radius: float) -> None:
        stars = (outlines.polygon(at + radius * _STAR) for at in np.reshape(places, (-1, 2)))
        self.set_outline(outlines.joined(*stars))


def value_list(story: ProfileStory, box: Box) -> Part:
    """A panel with its value in each clustered column that the table shows."""
    # Note: {singular} is a row's noun, of any gender. Write “point” if others must agree.
    lines = [heading(_("A new {singular}").format(singular=noun(story.data, 1)), box)]
    for i, column in enumerate(story.used):
        y, value = box.top + 116 + _PITCH * i, story.newcomer.value_in(column)
        words = column.rounding.figure(value) if column.rounding.is_year else number(value, 6)
        lines += [
            Text(
                elided(heading_of(story, column), _LONGEST_HEADING),
                (box.left, y),
                colour=theme().secondary,
                max_width=box.width,
                verbatim=True,
            ),
            Text(words, (box.left, y + 50), size=42, bold=True, max_width=box.width),
        ]
    if more := story.data.dimensions - len(story.used):
        words = ngettext("and {count} more column", "and {count} more columns", more)
        at = (box.left, box.top + 126 + _PITCH * len(story.used))
        lines.append(Text(words.format(count=whole(more)), at, colour=theme().secondary))
    return Part(*lines)
