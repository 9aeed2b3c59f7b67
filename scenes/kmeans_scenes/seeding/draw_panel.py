"""The panel that follows the draws of k-means++."""

from kmeans_core.numbers import whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.parts.formula import Formula
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.panel import heading
from kmeans_scenes.parts.text import Text
from kmeans_scenes.seeding.candidate_table import CandidateTable
from kmeans_scenes.seeding.chances import ChanceReadout, drawn_name, farthest_name
from kmeans_scenes.words import _

_TITLE_ROW, _FORMULA_ROW, _LEGEND_ROW, _READOUT_ROW = 56, 257, 54, 70  # heights
_TABLE_HEIGHT = 170  # at least, if it is to go below the rest of a wide panel
_UNIFORM, _RULE = "P(x) = display(1 / n)", "P(x) = display(D(x)^2 / (sum_y D(y)^2))"


class DrawPanel:
    """Its pieces join the scene one by one, as the clip comes to them.

    The two formulas take turns in one place, and so do the table and the legends. In a low panel
    the legend gives way to the readouts, and the table has all the room.
    """

    def __init__(self, box: Box, k: int, candidates: int, stacked: bool = False) -> None:
        self._is_low = stacked and box.height < 2 * _TABLE_HEIGHT
        if stacked:
            self._lay_out_across(box, draw_title(1, k), candidates)
        else:
            self._lay_out_downwards(box, draw_title(1, k), candidates)

    @property
    def for_the_rule(self) -> list[Shape | Part]:
        """What shows below the title until the first pointer lands."""
        return [self.rule, self.legend]

    @property
    def for_one_pointer(self) -> list[Shape | Part]:
        """What shows below the title during a textbook draw."""
        shown: list[Shape | Part] = [self.rule, self.drawn, self.farthest]
        return shown if self._is_low else [*shown, self.legend]

    @property
    def for_candidates(self) -> list[Shape | Part]:
        """What shows below the title during a greedy draw."""
        return [self.table] if self._is_low else [self.rule, self.farthest, self.table]

    def _lay_out_downwards(self, box: Box, title: str, candidates: int) -> None:
        rows = Stack(box)
        self.title = heading(title, rows.take(_TITLE_ROW))
        self._add_formulas((box.left, rows.take(_FORMULA_ROW).top + 132), 62, box.width)
        last_row = rows.take_last(_READOUT_ROW, gap=44)
        middle = rows.rest
        self.farthest = ChanceReadout(farthest_name, last_row.bottom, box, 46)
        self.drawn = ChanceReadout(drawn_name, middle.bottom - 15, box, 46)
        self._add_legends(middle.trimmed(top=19), _LEGEND_ROW)
        self.table = CandidateTable(middle, candidates)

    def _lay_out_across(self, box: Box, title: str, candidates: int) -> None:
        top = box if self._is_low else box.top_part(box.height / 2)
        words, formula = top.split(0.41 * box.width, gap=48)
        row = min(_READOUT_ROW, (top.height - 4) / 3)
        size = min(46, 0.84 * row)
        # In a low panel the title stands in the table's empty corner, left of the first name.
        room = 330 if self._is_low else words.width
        self.title = Text(
            title, (box.left, top.top + row - 4), size=size, bold=True, max_width=room
        )
        self.drawn = ChanceReadout(drawn_name, top.top + 2 * row - 2, words, size)
        self.farthest = ChanceReadout(farthest_name, top.top + 3 * row, words, size)
        self._add_formulas((formula.left, top.top + 1.5 * row + 16), 46, formula.width)
        # Without a line between them, a blank readout reads as the formula's minus sign.
        x = (words.right + formula.left) / 2
        line = outlines.segments((x, top.top + 8), (x, top.top + 3 * row + 4))
        for each in (self.uniform, self.rule):
            each.add(Shape(line, stroke=theme().line, width=2))
        if self._is_low:
            self._add_legends(words.trimmed(top=row), row)
            self.uniform_legend = Part()
            self.table = CandidateTable(box, candidates, across=True)
        else:
            rest = box.trimmed(top=top.height + 10)
            self._add_legends(rest.trimmed(top=19), _LEGEND_ROW)
            self.table = CandidateTable(rest, candidates, across=True)

    def _add_formulas(self, at: tuple[float, float], size: float, width: float) -> None:
        self.uniform = Part(Formula(_UNIFORM, at, size=size))
        self.rule = Part(Formula(_RULE, at, size=size, max_width=width))

    def _add_legends(self, box: Box, row: float) -> None:
        self.uniform_legend = _legend(
            _("n: the number of points;\neach is as likely as any other"), box, row
        )
        self.legend = _legend(_("D: distance to the nearest\ncentroid placed so far"), box, row)


def draw_title(number: int, k: int) -> str:
    # Note: A noun: a random draw, as in a lottery.
    return _("Draw {number} of {k}").format(number=whole(number), k=whole(k))


def _legend(words: str, box: Box, row: float) -> Part:
    """It breaks into lines where its message does."""
    grey, rows = theme().secondary, Stack(box)
    return Part(
        *(
            Text(line, (box.left, rows.take(row).bottom), colour=grey, max_width=box.width)
            for line in words.splitlines()
        )
    )
