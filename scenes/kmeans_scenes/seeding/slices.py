"""Weights lined up as slices of one bar, and the pointers that land on it."""

import numpy as np
from manim import linear
from manim.utils.rate_functions import ease_out_cubic

from kmeans_core.arrays import Floats, Ints
from kmeans_core.numbers import whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between, phase
from kmeans_scenes.parts.swelling import Swelling
from kmeans_scenes.parts.text import Text
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _, ngettext

_MOST_SLICES = 400
_DISCS_PER_SLICE = np.outer(10 ** np.arange(5), [1, 2, 5]).ravel()


class Slices(Part):
    """The discs in the file's order, as the sampler adds them up; `per_slice` discs share a slice.

    `disc_of_row` numbers each row's disc. Weights have one entry for each row.
    """

    def __init__(self, box: Box, disc_of_row: Ints) -> None:
        self.box, self._disc_of_row = box, disc_of_row
        discs = int(disc_of_row.max()) + 1
        self.per_slice = int(_DISCS_PER_SLICE[discs <= _MOST_SLICES * _DISCS_PER_SLICE][0])
        self._cuts = np.append(np.arange(0, discs, self.per_slice), discs)
        self._edges, self._scale = np.full(discs + 1, float(box.left)), 0.0
        grey = mix(theme().stage, theme().secondary, 0.8)
        self._slices = Shape(fill=grey, layer=Layer.POINTS)
        self._flying = Shape(fill=grey, layer=Layer.POINTS)
        track = Shape(outlines.rectangle(box), fill=theme().stage, layer=Layer.STAGE)
        super().__init__(track, self._slices, self._flying)

    def jump(self, weights: Floats) -> None:
        """Change at once."""
        self._show(self._fitted(weights, rescale=True))

    @animation(1.0)
    def resize(self, weights: Floats, rescale: bool = True) -> Update:
        """Without rescaling, the bar gets shorter as the total weight falls."""
        start, end = self._edges, self._fitted(weights, rescale)
        return lambda progress: self._show(between(start, end, progress))

    @animation(2.2, linear)
    def line_up(self, weights: Floats, discs: Swelling) -> Update:
        """A copy of each disc flies down and becomes its slice, from left to right."""
        self._edges = self._fitted(weights, rescale=True)
        ends = self._rectangles(self._edges[self._cuts])
        drawn = np.searchsorted(discs.drawn, self._cuts[:-1]).clip(max=len(discs.drawn) - 1)
        starts = outlines.circles(discs.pixels[drawn], discs.radii[drawn]).reshape(ends.shape)
        # Each keeps its own shape until it is nearly there.
        middles = ends.mean(1, keepdims=True)
        arrivals = starts - starts.mean(1, keepdims=True) + middles
        departures = 0.68 * np.linspace(0, 1, len(ends))

        def update(progress: float) -> None:
            local = (progress - departures) / 0.32 if progress < 1 else np.ones(len(ends))
            flying = (local > 0) & (local < 1)
            way, form = (
                np.reshape([phase(each, *span) for each in local[flying]], (-1, 1, 1))
                for span in ((0, 0.9), (0.65, 1))
            )
            moved = starts[flying] + way * (arrivals - starts)[flying]
            self._flying.set_outline((moved + form * (ends - arrivals)[flying]).reshape(-1, 2))
            self._slices.set_outline(ends[local >= 1].reshape(-1, 2))

        return update

    def box_of(self, row: int) -> Box:
        """The slice of this row's disc, widened if it would be too thin to see."""
        disc = self._disc_of_row[row]
        left, right = self._edges[disc : disc + 2]
        pad = max(0.0, 2 - (right - left) / 2)
        return Box(left - pad, self.box.top, right + pad, self.box.bottom)

    def landing(self, weights: Floats, row: int, share: float) -> float:
        """How far along the bar the pointer lands that drew this row at this `share` of the total.

        The sampler meets copies one by one, but the bar keeps them together, so the pointer moves
        with its row.
        """
        total, disc = weights.sum(), self._disc_of_row[row]
        if not total:
            return share
        in_file = weights[:row].sum()
        earlier_copies = weights[:row][self._disc_of_row[:row] == disc].sum()
        on_bar = weights[self._disc_of_row < disc].sum() + earlier_copies
        return float(share + (on_bar - in_file) / total)

    def note_in(self, panel: Box) -> Text:
        """What a slice stands for, level with the bar in the panel to its right."""
        at = (panel.left, self.box.centre[1])
        words = f"← {self._meaning()}"
        return Text(words, at, colour=theme().secondary, middle=True, max_width=panel.width)

    def note_above(self) -> Text:
        at, grey = (self.box.left, self.box.top - 10), theme().secondary
        return Text(f"↓ {self._meaning()}", at, colour=grey, max_width=self.box.width)

    def _meaning(self) -> str:
        count, shared = self.per_slice, self._cuts[-1] < len(self._disc_of_row)
        if count == 1:
            return _("one slice per disc") if shared else _("one slice per point")
        words = ngettext("{count} point per slice", "{count} points per slice", count)
        if shared:
            words = ngettext("{count} disc per slice", "{count} discs per slice", count)
        return words.format(count=whole(count))

    def _fitted(self, weights: Floats, rescale: bool) -> Floats:
        sums = np.append(0, np.bincount(self._disc_of_row, weights).cumsum())
        if rescale and sums[-1]:
            self._scale = self.box.width / sums[-1]
        return np.asarray(self.box.left + self._scale * sums)

    def _show(self, edges: Floats) -> None:
        self._edges = edges
        self._slices.set_outline(self._rectangles(edges[self._cuts]).reshape(-1, 2))

    def _rectangles(self, edges: Floats) -> Floats:
        """(slices, 16, 2), with a gap that never swallows a thin slice."""
        widths = np.diff(edges)
        gaps = np.minimum(0.3 * widths, 3)
        unit = outlines.polygon([(1, 1), (0, 1), (0, 0), (1, 0)])
        across = (edges[:-1] + gaps / 2)[:, None] + (widths - gaps)[:, None] * unit[:, 0]
        down = self.box.top + self.box.height * unit[:, 1]
        return np.stack(np.broadcast_arrays(across, down), axis=-1)


class Pointer(Shape):
    """It lands this `share` of the way along the bar."""

    def __init__(self, bar: Box, share: float, colour: str) -> None:
        super().__init__(fill=colour, halo=2)
        self._bar, self._share = bar, share

    @animation(1.2, linear)
    def throw(self, lap: bool = False) -> Update:
        """With a `lap`, it runs to the far end first and bounces back."""
        bar, way = self._bar, 2 - self._share if lap else self._share

        def update(progress: float) -> None:
            x = bar.right - bar.width * abs(1 - way * ease_out_cubic(progress))
            corners = np.add([(0, -5), (-13, -30), (13, -30)], (x, bar.top))
            self.set_outline(outlines.polygon(corners))
            set_visibility(self, phase(progress, 0, 0.12))

        return update
