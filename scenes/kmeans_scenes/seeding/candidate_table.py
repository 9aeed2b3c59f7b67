"""The candidates of a greedy draw, side by side or below each other."""

from dataclasses import dataclass

from kmeans_core.numbers import percent, whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import together
from kmeans_scenes.parts.text import Text
from kmeans_scenes.seeding.chances import BLANK, written_chance
from kmeans_scenes.words import _

_HEADINGS_ROW, _HIGHEST_ROW, _BAR_HEIGHT = 48, 70, 28
_CHANCE_WIDTH, _SHARE_WIDTH = 240, 128  # the first includes the candidate's name
_HEADINGS_WIDTH = 230
_DIGIT_WIDTH = 21


@dataclass(frozen=True)
class _Entry:
    name: Text
    chance: Text
    share: Text
    bar: Bar


class CandidateTable(Part):
    """Each candidate's chance of being drawn, and how much of the inertia it would save.

    With `across`, for a wide and low box, each candidate has a column instead of a row.
    """

    def __init__(self, box: Box, count: int, across: bool = False) -> None:
        super().__init__()
        self._entries: list[_Entry] = []
        if across:
            self._add_columns(box, count)
        else:
            self._add_rows(box, count)
        for entry in self._entries:
            self.add(entry.name, entry.chance, entry.bar, entry.share)

    def drawn(self, i: int, chance: float) -> Tween:
        words = written_chance(chance)
        if chance < 0.001 and (len(words) + 0.5) * _DIGIT_WIDTH > self._chance_width:
            words = f"<{percent(0.001, 1)}"
        return self._entries[i].chance.change(words)

    def cuts(self, i: int, share: float) -> Tween:
        entry = self._entries[i]
        return together(entry.bar.fill_to(share), entry.share.change(_written_share(share)))

    def keep(self, i: int, colour: str) -> Tween:
        entry = self._entries[i]
        return together(entry.bar.recolour(colour), entry.name.change(entry.name.words, colour))

    def wipe(self) -> Tween:
        steps = []
        for entry in self._entries:
            steps += [entry.name.change(entry.name.words, theme().text)]
            steps += [entry.chance.change(BLANK), entry.share.change(BLANK)]
            steps += [entry.bar.fill_to(0), entry.bar.recolour(theme().secondary)]
        return together(*steps).lasting(0.5)

    def _add_rows(self, box: Box, count: int) -> None:
        grey, rows, right = theme().secondary, Stack(box), box.left + _CHANCE_WIDTH
        y = rows.take(_HEADINGS_ROW).bottom
        self.add(
            # Note: A candidate's probability of being drawn.
            Text(_("Chance"), (right, y), colour=grey, align="right"),
            # Note: Labels by how much a candidate would lower the inertia.
            Text(_("Cuts inertia"), (box.right, y), colour=grey, align="right"),
        )
        height, self._chance_width = min(_HIGHEST_ROW, rows.rest.height / count), 188.0
        for i in range(count):
            y = rows.take(height).bottom
            track = Box(right + 16, box.top, box.right - _SHARE_WIDTH, y + 2)
            entry = _Entry(
                Text(candidate_name(i), (box.left, y), bold=True),
                Text(BLANK, (right, y), align="right", tabular=True),
                Text(BLANK, (box.right, y), bold=True, align="right", tabular=True),
                Bar(track.bottom_part(_BAR_HEIGHT), colour=grey),
            )
            self._entries.append(entry)

    def _add_columns(self, box: Box, count: int) -> None:
        grey, bar_height = theme().secondary, min(_BAR_HEIGHT, box.height / 14)
        height = (box.height - 1.8 * bar_height) / 3
        names, chances, shares = (box.top + height * row for row in (1, 2, 3))
        for words, y in ((_("Chance"), chances), (_("Cuts inertia"), shares)):
            self.add(Text(words, (box.left, y), colour=grey, max_width=_HEADINGS_WIDTH))
        for i, cell in enumerate(box.trimmed(left=_HEADINGS_WIDTH).columns(count, gap=14)):
            self._chance_width = cell.width
            entry = _Entry(
                Text(candidate_name(i), (cell.right, names), bold=True, align="right"),
                Text(BLANK, (cell.right, chances), align="right", tabular=True),
                Text(BLANK, (cell.right, shares), bold=True, align="right", tabular=True),
                Bar(cell.right_part(min(cell.width, 150)).bottom_part(bar_height), colour=grey),
            )
            self._entries.append(entry)


def candidate_name(index: int) -> str:
    # Note: A candidate's number, in very little room.
    return _("#{number}").format(number=whole(index + 1))


def _written_share(share: float) -> str:
    """Only a candidate that leaves nothing cuts it all."""
    if share < 0.001:
        return f"<{percent(0.001, 1)}"
    return percent(1 if share == 1 else min(round(share, 3), 0.999), 3)
