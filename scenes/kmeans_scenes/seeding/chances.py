"""How a chance is written."""

from collections.abc import Callable

from kmeans_core.numbers import percent, whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, set_visibility
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.motion import together
from kmeans_scenes.parts.text import Text
from kmeans_scenes.words import _, ngettext

BLANK = "–"
_NAME_SHARE = 0.62  # of a readout's width


class ChanceReadout(Part):
    """The chance of a disc, on the baseline `y`. `name` says how many points that disc holds."""

    def __init__(self, name: Callable[[int], str], y: float, box: Box, size: float) -> None:
        self._name, room = name, _NAME_SHARE * box.width
        self.label = Text(name(1), (box.left, y), colour=theme().secondary, max_width=room)
        self.value = Text(
            BLANK,
            (box.right, y),
            size=size,
            bold=True,
            align="right",
            tabular=True,
            max_width=box.width - room - 8,
        )
        super().__init__(self.label, self.value)
        # Hidden until it appears, because stating a chance would otherwise bring it into view.
        set_visibility(self, 0)

    def state(self, chance: float, copies: int, colour: str | None = None) -> Tween:
        value = self.value.change(written_chance(chance), colour)
        return together(self.label.change(self._name(copies)), value)

    def wipe(self) -> Tween:
        return together(self.label.change(self._name(1)), self.value.change(BLANK, theme().text))

    def reset(self) -> None:
        """Wipe at once."""
        self.label.set_text(self._name(1))
        self.value.set_text(BLANK)


def drawn_name(copies: int) -> str:
    if copies == 1:
        return _("P(this point)")
    return ngettext("P(this {count})", "P(these {count})", copies).format(count=whole(copies))


def farthest_name(copies: int) -> str:
    if copies == 1:
        return _("P(farthest)")
    words = ngettext("P(farthest {count})", "P(farthest {count})", copies)
    return words.format(count=whole(copies))


def written_chance(chance: float, digits: int = 3) -> str:
    """0.44%, 1.35%."""
    if 0 < chance < 1e-6:
        return f"<{percent(1e-6, 1)}"
    if 1 - 1e-4 < chance < 1:
        return f">{percent(0.999, 3)}"
    return percent(chance, 1 if chance < 1e-5 else 2 if chance < 0.01 else digits)
