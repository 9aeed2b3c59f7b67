"""One point's distances as bars, for where the picture cannot show them as lengths."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.data.view import View
from kmeans_core.numbers import fixed, number, percent, whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween, Update
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import animation, phase, staggered
from kmeans_scenes.parts.panel import heading, is_low
from kmeans_scenes.parts.text import Text, width_of
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _

_LINE = 48  # from one line of grey words to the next
_LOWEST_ROW, _TALLEST_ROW = 53, 92
_MOST_ROWS = 9
_OVERHANG = 10  # lets three rows into the lowest panel
_WORDS_WIDTH = 410  # in a low box, where the words stand beside the bars
_BADGE_WIDTH, _THICKNESS = 76, 40


class DistanceBars(Part):
    """A panel with a badge, a bar and a number for each of the (k,) `distances`.

    It suits a tall box and a wide, low one. If not all fit, `clusters` are the nearest few, and
    the heading says so. `unit` is a phrase such as "in standard deviations". Given a `view` that is
    not exact, it says how much the picture shows. The bars are empty until they `grow`.
    """

    def __init__(
        self, box: Box, distances: Floats, *, unit: str = "", view: View | None = None
    ) -> None:
        super().__init__()
        remark = _flatness(view) if view and not view.exact else []
        words, rows = _divided(box, unit, len(remark))
        fitting = max(1, min(int(rows.height // _LOWEST_ROW), _MOST_ROWS))
        self.clusters: list[int] = sorted(np.argsort(distances, kind="stable")[:fitting].tolist())
        self._add_words(words, len(distances), unit, remark)

        shown = distances[self.clusters]
        pitch = min(_TALLEST_ROW, rows.height / len(shown))
        ys = rows.top + pitch * (np.arange(len(shown)) + 0.5)
        self._numbers = {
            j: Text(words, (rows.right, y), size=40, bold=True, align="right", middle=True)
            for j, y, words in zip(self.clusters, ys, written(shown), strict=True)
        }
        left = rows.left + _BADGE_WIDTH
        longest = rows.right - max(text.span for text in self._numbers.values()) - 28 - left
        self.extents = {
            j: Box(left, y - _THICKNESS / 2, left + longest * share, y + _THICKNESS / 2)
            for j, y, share in zip(self.clusters, ys, shown / (shown.max() or 1), strict=True)
        }
        self._bars = {j: Shape(fill=theme().cluster(j), layer=Layer.POINTS) for j in self.clusters}
        for j, y in zip(self.clusters, ys, strict=True):
            self.add(
                Badge(j, (rows.left + 28, y)), self._bars[j], self._numbers[j].paint(opacity=0)
            )

    def grow(self, lag: float = 0.2) -> Tween:
        """The bars grow in turn, shortest first."""
        order = sorted(self.clusters, key=lambda j: self.extents[j].width)
        return staggered(*map(self.grow_one, order), lag=lag)

    @animation(0.6)
    def grow_one(self, j: int) -> Update:
        box = self.extents[j]

        def update(progress: float) -> None:
            self._bars[j].set_outline(outlines.rectangle(box.left_part(progress * box.width)))
            self._numbers[j].paint(opacity=phase(progress, 0.5, 1))

        return update

    @animation(0.4)
    def single_out(self, nearest: int) -> Update:
        """Every other bar and number fades."""
        others = [j for j in self.clusters if j != nearest]

        def update(progress: float) -> None:
            for j in others:
                self._bars[j].paint(fill=mix(theme().cluster(j), theme().page, 0.6 * progress))
                self._numbers[j].paint(fill=mix(theme().text, theme().secondary, progress))

        return update

    def _add_words(self, box: Box, k: int, unit: str, remark: list[str]) -> None:
        if len(self.clusters) < k:
            # Note: The nearest few of k centroids.
            title = _("Nearest {shown} of {k}").format(shown=whole(len(self.clusters)), k=whole(k))
        else:
            # Note: A point's, to the centroids.
            title = _("Its distances") if k > 1 else _("Its distance")
        self.add(heading(title, box))
        lines = [(unit, box.top + 44 + _LINE)] if unit else []
        if box.height >= (2 + len(remark)) * _LINE + 20:
            lines += [(line, box.bottom - 8 - i * _LINE) for i, line in enumerate(remark[::-1])]
        for line, y in lines:
            self.add(Text(line, (box.left, y), colour=theme().secondary, max_width=box.width))


def _divided(box: Box, unit: str, remark_lines: int) -> tuple[Box, Box]:
    """The box for the words, and the one for the rows of bars."""
    if is_low(box):
        words, rows = box.split(box.width - max(_WORDS_WIDTH, width_of(unit) + 1) - 24, gap=24)
        return words, rows.trimmed(top=-_OVERHANG, bottom=-_OVERHANG)
    stack = Stack(box)
    stack.take(80 + _LINE if unit else 80)
    stack.take_last(remark_lines * _LINE + 16)
    return box, stack.rest


def _flatness(view: View) -> list[str]:
    words = _("The flat picture shows\n{share} of the spread.")
    return words.format(share=percent(view.share)).splitlines()


def written(distances: Floats) -> list[str]:
    """With the same decimals, and more of them if the two shortest would look equal."""
    longest = float(distances.max())
    if not 1e-2 <= longest < 1e6:
        return [number(distance, 3) for distance in distances]
    decimals = max(0, 2 - int(np.floor(np.log10(longest))))
    shortest = np.sort(distances)[:2]
    for more in range(3):
        if len(set(shortest.round(decimals + more))) == len(shortest):
            decimals += more
            break
    return [fixed(distance, decimals) for distance in distances]
