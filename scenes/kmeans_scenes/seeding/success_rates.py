"""How often each kind of start reaches the best, and what that allows us to claim."""

from kmeans_core.algorithm.trace import Init
from kmeans_core.numbers import whole
from kmeans_core.search.odds import Odds
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import staggered, together
from kmeans_scenes.parts.text import Text
from kmeans_scenes.seeding.tally import Tally
from kmeans_scenes.start_names import start_heading
from kmeans_scenes.words import _, ngettext

_HEADING_ROW, _GAP = 56, 20


class SuccessRates(Part):
    """A heading, above a tally for each kind of start."""

    def __init__(self, box: Box, odds: Odds, candidates: int, stacked: bool = False) -> None:
        greedy = ngettext(
            "scikit-learn: {count} candidate", "scikit-learn: {count} candidates", candidates
        )
        details: dict[Init, str] = {
            "random": _("all points equally likely"),
            "d2": _("one draw each time"),
            "k-means++": greedy.format(count=whole(candidates)),
        }
        rows = Stack(box.trimmed(bottom=2))
        words = _("Runs that end within 1% of the lowest inertia found")
        at = (box.left, rows.take(_HEADING_ROW).top + 40)
        gap = min(_GAP, box.height / 60) if stacked else _GAP
        height = rows.rest.height / len(details) - gap
        self.tallies = [
            Tally(rows.take(height, gap), start_heading(init), detail, odds.reached(init), stacked)
            for init, detail in details.items()
        ]
        super().__init__(Text(words, at, size=40, max_width=box.width), *self.tallies)

    def count(self) -> Tween:
        return staggered(*(tally.count() for tally in self.tallies), lag=0.8)

    def sum_up(self) -> Tween:
        return together(*(tally.sum_up() for tally in self.tallies))


def verdict(odds: Odds) -> str:
    if all(odds.reached(init).all() for init in odds.trials):
        return _("Here every start reaches the best: there is no gain.")
    single, greedy = odds.gain("d2", over="random"), odds.gain("k-means++", over="random")
    if greedy > 0 and single > 0:
        if odds.reached("k-means++").all():
            return _("Here both forms of k-means++ reach the best more often.")
        return _("k-means++ improves the odds, but guarantees nothing.")
    fewest = min(odds.reached("d2").sum(), odds.reached("k-means++").sum())
    # Two forms that nearly tie may fall on either side of the test, which does not set them apart.
    alike = odds.gain("k-means++", over="d2") == 0
    if max(single, greedy) > 0 and alike and fewest > odds.reached("random").sum():
        return _("Here both forms of k-means++ reach the best more often.")
    if greedy > 0:
        return _("Here only the greedy form shows a clear gain.")
    if single > 0:
        return _("Here only the textbook form shows a clear gain.")
    most = max(odds.reached(init).sum() for init in odds.trials)
    if min(single, greedy) < 0 and odds.reached("random").sum() == most:
        return _("Here there is no gain: random starts do at least as well.")
    return _("Here k-means++ shows no clear gain over random starts.")
