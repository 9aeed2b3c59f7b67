"""The panel that follows the draws of k-means++."""

from kmeans_core.numbers import percent, whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.formula import Formula
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import together
from kmeans_scenes.parts.panel import Readout, heading
from kmeans_scenes.parts.text import Text
from kmeans_scenes.seeding.slices import Slices
from kmeans_scenes.words import _, ngettext

BLANK = "–"
_TITLE_ROW, _FORMULA_ROW, _LEGEND_ROW, _READOUT_ROW, _HEADINGS_ROW = 56, 257, 54, 70, 48  # heights
_CHANCE_WIDTH, _SHARE_WIDTH = 240, 128  # the first includes the candidate's name


class DrawPanel:
    """Its pieces join the scene one by one, as the clip comes to them.

    The two formulas take turns in one place, and so do the table and the legends.
    """

    def __init__(self, box: Box, k: int, candidates: int, slices: Slices) -> None:
        rows = Stack(box)
        self.title = heading(draw_title(1, k), rows.take(_TITLE_ROW))
        at = (box.left, rows.take(_FORMULA_ROW).top + 132)
        self.uniform = Formula("P(x) = display(1 / n)", at, size=62)
        self.rule = Formula(
            "P(x) = display(D(x)^2 / (sum_y D(y)^2))", at, size=62, max_width=box.width
        )
        last_row = rows.take_last(_READOUT_ROW, gap=44)
        self.farthest = Readout(_("P(farthest point)"), BLANK, last_row.bottom, box)
        middle = rows.rest
        self.uniform_legend = _legend(
            _("n: the number of points;\neach is as likely as any other"), middle
        )
        self.legend = _legend(_("D: distance to the nearest\ncentroid placed so far"), middle)
        self.drawn = Readout(_("P(this point)"), BLANK, middle.bottom - 15, box)
        self.table = CandidateTable(middle, candidates)
        self.bar_note = Text(
            _bar_note(slices.per_slice),
            (box.left, slices.box.centre[1]),
            colour=theme().secondary,
            middle=True,
        )


class CandidateTable(Part):
    """Each candidate's chance of being drawn, and the share of the total D² that it would leave."""

    def __init__(self, box: Box, count: int) -> None:
        super().__init__()
        grey, rows, chance_right = theme().secondary, Stack(box), box.left + _CHANCE_WIDTH
        y = rows.take(_HEADINGS_ROW).bottom
        self.add(
            Text(_("Chance"), (chance_right, y), colour=grey, align="right"),
            Text(_("Total D² left"), (box.right, y), colour=grey, align="right"),
        )
        height = min(_READOUT_ROW, rows.rest.height / count)
        self._rows = []
        for i in range(count):
            y = rows.take(height).bottom
            name = Text(candidate_name(i), (box.left, y), bold=True)
            chance = Text(BLANK, (chance_right, y), align="right", tabular=True, max_width=188)
            bar = Bar(Box(chance_right + 16, y - 26, box.right - _SHARE_WIDTH, y + 2), colour=grey)
            share = Text(BLANK, (box.right, y), bold=True, align="right", tabular=True)
            self._rows.append((name, chance, bar, share))
            self.add(name, chance, bar, share)

    def drawn(self, i: int, chance: float) -> Tween:
        return self._rows[i][1].change(written_chance(chance))

    def leaves(self, i: int, share: float) -> Tween:
        _name, _chance, bar, figure = self._rows[i]
        return together(bar.fill_to(share), figure.change(percent(round(share, 3), 3)))

    def keep(self, i: int, colour: str) -> Tween:
        name, _chance, bar, _share = self._rows[i]
        return together(bar.recolour(colour), name.change(name.words, colour))

    def wipe(self) -> Tween:
        steps = []
        for name, chance, bar, share in self._rows:
            steps += [name.change(name.words, theme().text), chance.change(BLANK)]
            steps += [bar.fill_to(0), bar.recolour(theme().secondary), share.change(BLANK)]
        return together(*steps).lasting(0.5)


def draw_title(number: int, k: int) -> str:
    return _("Draw {number} of {k}").format(number=whole(number), k=whole(k))


def candidate_name(index: int) -> str:
    return _("#{number}").format(number=whole(index + 1))


def written_chance(chance: float) -> str:
    """0.44%, 1.35%."""
    return percent(chance, 1 if chance < 1e-6 else 2 if chance < 0.01 else 3)


def _bar_note(per_slice: int) -> str:
    if per_slice == 1:
        return _("← one slice per point")
    words = ngettext("← {count} point per slice", "← {count} points per slice", per_slice)
    return words.format(count=whole(per_slice))


def _legend(words: str, box: Box) -> Part:
    """It breaks into lines where its message does."""
    grey, rows = theme().secondary, Stack(box.trimmed(top=19))
    return Part(
        *(
            Text(line, (box.left, rows.take(_LEGEND_ROW).bottom), colour=grey, max_width=box.width)
            for line in words.splitlines()
        )
    )
