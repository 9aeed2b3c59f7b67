"""Weights lined up as slices of one bar, and the pointers that land on it."""

import numpy as np
from manim import linear
from manim.utils.rate_functions import ease_out_cubic

from kmeans_core.arrays import Floats, Ints
from kmeans_core.numbers import percent
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Update
from kmeans_scenes.parts.motion import animation, between, phase
from kmeans_scenes.parts.swelling import Swelling
from kmeans_scenes.parts.text import Text
from kmeans_scenes.theme import mix
from kmeans_scenes.words import _

_MOST_FLYING = 400
_MOST_APART = 40  # More slices than this would look like a barcode, so each group's merge.
_GAP = 6


class Slices(Part):
    """A slice for each disc. Those of one group lie together, in a block that says their share.

    `disc_of_row` and `groups` number each row's disc and group. Weights have one entry for each
    row.
    """

    def __init__(self, box: Box, disc_of_row: Ints, groups: Ints) -> None:
        group_of_disc = groups[np.unique(disc_of_row, return_index=True)[1]]
        discs = len(group_of_disc)
        self._slice_of_disc = np.argsort(np.argsort(group_of_disc, kind="stable"))
        self.box, self._slice_of_row = box, self._slice_of_disc[disc_of_row]
        self._blocks = np.append(0, np.bincount(group_of_disc).cumsum())
        self._are_apart = discs <= _MOST_APART
        self._cuts = np.arange(discs + 1) if self._are_apart else self._blocks
        self._edges, self._scale = np.full(discs + 1, float(box.left)), 0.0
        grey = mix(theme().stage, theme().secondary, 0.55)
        self._slices = Shape(fill=grey, layer=Layer.POINTS)
        self._flying = Shape(fill=grey, layer=Layer.POINTS)
        self._shares = [
            Text("", box.centre, bold=True, align="centre", middle=True, halo=6)
            for _ in self._cuts[1:]
        ]
        track = Shape(outlines.rectangle(box), fill=theme().stage, layer=Layer.STAGE)
        super().__init__(track, self._slices, self._flying, *self._shares)

    def jump(self, weights: Floats) -> None:
        """Change at once."""
        self._show(self._fitted(weights, rescale=True))
        self._write_shares(self._edges, 1)

    @animation(1.0)
    def resize(self, weights: Floats, rescale: bool = True) -> Update:
        """Without rescaling, the bar gets shorter as the total weight falls, and says no shares."""
        start, end = self._edges, self._fitted(weights, rescale)

        def update(progress: float) -> None:
            self._show(between(start, end, progress))
            self._write_shares(
                end if progress > 0.5 else start, max(0, 4 * abs(progress - 0.5) - 1)
            )

        return update

    @animation(2.2, linear)
    def line_up(self, weights: Floats, discs: Swelling) -> Update:
        """A copy of each disc flies down and becomes its slice, from left to right."""
        self._edges = edges = self._fitted(weights, rescale=True)
        count = len(edges) - 1
        cuts = np.append(np.arange(0, count, -(-count // _MOST_FLYING)), count)
        ends = self._rectangles(edges[cuts])
        slices = self._slice_of_disc[discs.drawn]
        places = np.searchsorted(np.sort(slices), cuts[:-1]).clip(max=len(slices) - 1)
        drawn = np.argsort(slices)[places]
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
            filled = np.minimum(edges[self._cuts], edges[cuts[(local >= 1).sum()]])
            self._slices.set_outline(self._rectangles(filled).reshape(-1, 2))
            self._write_shares(edges, phase(progress, 0.9, 1))

        return update

    def box_of(self, row: int) -> Box:
        """The slice of this row's disc, widened if it would be too thin to see."""
        place = self._slice_of_row[row]
        left, right = self._edges[place : place + 2]
        pad = max(0.0, 2 - (right - left) / 2)
        return Box(left - pad, self.box.top, right + pad, self.box.bottom)

    def block_of(self, group: int) -> Box:
        left, right = self._edges[self._blocks[group : group + 2]]
        return Box(left, self.box.top, right, self.box.bottom)

    def landing(self, weights: Floats, row: int, share: float) -> float:
        """How far along the bar the pointer lands that drew this row at this `share` of the total.

        The sampler meets rows in the file's order, but the bar keeps groups and copies together,
        so the pointer moves with its row.
        """
        total, place = weights.sum(), self._slice_of_row[row]
        if not total:
            return share
        in_file = weights[:row].sum()
        earlier_copies = weights[:row][self._slice_of_row[:row] == place].sum()
        on_bar = weights[self._slice_of_row < place].sum() + earlier_copies
        return float(share + (on_bar - in_file) / total)

    def note_in(self, panel: Box) -> Text:
        """What a piece of the bar stands for, level with it in the panel to its right."""
        at = (panel.left, self.box.centre[1])
        words = f"← {self._meaning()}"
        return Text(words, at, colour=theme().secondary, middle=True, max_width=panel.width)

    def note_above(self) -> Text:
        at, grey = (self.box.left, self.box.top - 10), theme().secondary
        return Text(f"↓ {self._meaning()}", at, colour=grey, max_width=self.box.width)

    def _meaning(self) -> str:
        if not self._are_apart:
            return _("chances, group by group")
        shared = self._cuts[-1] < len(self._slice_of_row)
        return _("one slice per disc") if shared else _("one slice per point")

    def _fitted(self, weights: Floats, rescale: bool) -> Floats:
        sums = np.append(0, np.bincount(self._slice_of_row, weights).cumsum())
        if rescale and sums[-1]:
            self._scale = self.box.width / sums[-1]
        return np.asarray(self.box.left + self._scale * sums)

    def _show(self, edges: Floats) -> None:
        self._edges = edges
        self._slices.set_outline(self._rectangles(edges[self._cuts]).reshape(-1, 2))

    def _write_shares(self, edges: Floats, opacity: float) -> None:
        """Where they fit, and only on a full bar."""
        cuts, is_full = edges[self._cuts], np.isclose(edges[-1], self.box.right)
        for text, left, right in zip(self._shares, cuts, cuts[1:], strict=False):
            share = round((right - left) / self.box.width, 9)
            words = percent(share) if is_full and opacity and share else ""
            if words and text.set_text(words).span + 2 * _GAP < right - left:
                text.place(((left + right) / 2, self.box.centre[1])).paint(opacity=opacity)
            elif text.words:
                text.set_text("")

    def _rectangles(self, edges: Floats) -> Floats:
        """(slices, 16, 2), with a gap that never swallows a thin slice."""
        widths = np.diff(edges)
        gaps = np.minimum(0.3 * widths, _GAP)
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
