"""The panel that follows the draws of k-means++."""

from kmeans_core.numbers import percent
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.formula import Formula
from kmeans_scenes.parts.layout import PANEL
from kmeans_scenes.parts.motion import together
from kmeans_scenes.parts.panel import Readout, heading
from kmeans_scenes.parts.text import Text
from kmeans_scenes.seeding.slices import Slices

BLANK = "–"


class DrawPanel:
    """Its pieces join the scene one by one, as the clip comes to them."""

    def __init__(self, k: int, slices: Slices) -> None:
        grey, left = theme().secondary, PANEL.left
        self.title = heading(f"Draw 1 of {k}")
        self.uniform = Formula("P(x) = display(1 / n)", (left, 332), size=62)
        self.uniform_legend = _lines("n: the number of points;", "each is as likely as any other")
        self.rule = Formula(
            "P(x) = display(D(x)^2 / (sum_y D(y)^2))",
            (left, 332),
            size=62,
            max_width=PANEL.width,
        )
        self.legend = _lines("D: distance to the nearest", "centroid placed so far")
        self.drawn = Readout("P(this point)", BLANK, 715)
        self.farthest = Readout("P(farthest point)", BLANK, 800)
        each = "one slice per point"
        if slices.per_slice > 1:
            each = f"{slices.per_slice:,} points per slice"
        self.bar_note = Text(f"← {each}", (left, slices.box.centre[1]), colour=grey, middle=True)


class CandidateTable(Part):
    """Each candidate's chance of being drawn, and the share of the total D² that it would leave."""

    def __init__(self, count: int) -> None:
        super().__init__()
        grey, left, right, top = theme().secondary, PANEL.left, PANEL.right, 505
        self.add(
            Text("Chance", (left + 240, top), colour=grey, align="right"),
            Text("Total D² left", (right, top), colour=grey, align="right"),
        )
        self._rows = []
        for i in range(count):
            y = top + (i + 1) * min(70, 225 / count)
            name = Text(f"#{i + 1}", (left, y), bold=True)
            chance = Text(BLANK, (left + 240, y), align="right", tabular=True, max_width=188)
            bar = Bar(Box(left + 256, y - 26, right - 128, y + 2), colour=theme().secondary)
            share = Text(BLANK, (right, y), bold=True, align="right", tabular=True)
            self._rows.append((name, chance, bar, share))
            self.add(name, chance, bar, share)

    def drawn(self, i: int, chance: float) -> Tween:
        return self._rows[i][1].change(written_chance(chance))

    def leaves(self, i: int, share: float) -> Tween:
        _, _, bar, figure = self._rows[i]
        return together(bar.fill_to(share), figure.change(percent(round(share, 3), 3)))

    def keep(self, i: int, colour: str) -> Tween:
        name, _, bar, _ = self._rows[i]
        return together(bar.recolour(colour), name.change(name.words, colour))

    def wipe(self) -> Tween:
        steps = []
        for name, chance, bar, share in self._rows:
            steps += [name.change(name.words, theme().text), chance.change(BLANK)]
            steps += [bar.fill_to(0), bar.recolour(theme().secondary), share.change(BLANK)]
        return together(*steps).lasting(0.5)


def written_chance(chance: float) -> str:
    """0.44%, 1.35%."""
    return percent(chance, 1 if chance < 1e-6 else 2 if chance < 0.01 else 3)


def _lines(*lines: str) -> Part:
    grey = theme().secondary
    return Part(
        *(
            Text(line, (PANEL.left, 530 + 54 * i), colour=grey, max_width=PANEL.width)
            for i, line in enumerate(lines)
        )
    )
