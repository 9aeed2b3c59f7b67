"""Ways to restart, side by side: a pile of trials for each, above its figures."""

from dataclasses import replace

from kmeans_core.numbers import number, percent, whole
from kmeans_core.stories.restarts import RestartsStory, Strategy
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import appear, together
from kmeans_scenes.parts.text import Text
from kmeans_scenes.restarts.shelves import Pile, Shelves
from kmeans_scenes.start_names import start_name
from kmeans_scenes.words import _

_NAMES_WIDTH, _GAP = 260, 20
_TITLE_ROW, _DETAIL_ROW, _ROW = 30, 44, 56  # heights


class Rows:
    """Divides a column from top to bottom. `pile` is a box, and the others are baselines."""

    def __init__(self, box: Box, with_match: bool) -> None:
        rows = Stack(box)
        self.title = rows.take(_TITLE_ROW).bottom
        self.detail = rows.take(_DETAIL_ROW).bottom
        self.default = rows.take_last(_ROW).bottom
        self.rounds = rows.take_last(_ROW).bottom
        self.match = rows.take_last(_ROW if with_match else 0).bottom
        self.share = rows.take_last(_ROW).bottom
        self.pile = rows.rest.trimmed(top=22, bottom=6)


class Scoreboard:
    """`names` and `shelves` stand left of the `columns`. `default_name` names the last row."""

    def __init__(self, story: RestartsStory, box: Box) -> None:
        odds, with_match = story.odds, story.data.truth is not None
        gutter = box.left_part(_NAMES_WIDTH)
        rows = Rows(gutter, with_match)

        def name(words: str, y: float) -> Text:
            at, grey = (gutter.right, y), theme().secondary
            return Text(words, at, colour=grey, align="right", max_width=gutter.width + 40)

        self.names = Part(
            name(_("Final inertia"), rows.title),
            name(_("one dot per trial"), rows.detail),
            # Note: Heads a row: the share of trials that reach the best answer.
            name(_("Reach the best"), rows.share),
            name(_("Average rounds"), rows.rounds),
        )
        if with_match:
            # Note: Heads a row: how well the clusters match the true groups.
            self.names.add(name(_("Truth match"), rows.match))
        self.default_name = name(_("In scikit-learn"), rows.default)
        worst = max(odds.inertias(init).max() for init in odds.trials)
        self.shelves = Shelves(rows.pile, odds.best, worst)
        boxes = replace(box, left=gutter.right + _GAP).columns(len(story.strategies), _GAP)
        self.columns = [
            Column(strategy, column, self.shelves, story.seeds if i == 0 else ())
            for i, (strategy, column) in enumerate(zip(story.strategies, boxes, strict=True))
        ]


class Column(Part):
    """One way to restart. The trials in `first` land on its pile before the others."""

    def __init__(
        self, strategy: Strategy, box: Box, shelves: Shelves, first: tuple[int, ...]
    ) -> None:
        self.strategy, self.box = strategy, box
        rows = Rows(box, with_match=strategy.match is not None)
        self.pile = Pile(rows.pile, shelves, strategy.reached, first)
        left, grey = box.left + 10, theme().secondary
        name = _("One start")
        if strategy.starts > 1:
            # Note: Heads a column: the best run of this many starts.
            name = _("Best of {starts}").format(starts=whole(strategy.starts))
        self.share = Text("–", (left, rows.share + 4), size=54, bold=True)
        self.match = Text("" if strategy.match is None else "–", (left, rows.match), size=38)
        self._rounds = Text("–", (left, rows.rounds), size=38)
        self._cost = Bar(Box(left + 104, rows.rounds - 26, box.right, rows.rounds), colour=grey)
        self._tag_at = (left, rows.default)
        self.heading = Part(
            Text(name, (left, rows.title), size=42, bold=True),
            Text(start_name(strategy.init), (left, rows.detail), colour=grey),
        )
        super().__init__(
            self.heading,
            self.pile,
            self.share,
            self.match,
            self._rounds,
        )

    def tag(self, words: str) -> Text:
        """Words for the last row, which says when scikit-learn restarts in this way."""
        return Text(words, self._tag_at, bold=True)

    def frame(self, colour: str) -> Shape:
        box = self.box.trimmed(left=-9, top=-16, right=-9, bottom=-20)
        return Shape(outlines.rectangle(box, 14), stroke=colour, width=3)

    def score(self) -> Tween:
        share, match = self.strategy.share, self.strategy.match
        return together(
            self.share.change(percent(share, 3), theme().cluster(2)),
            self.match.change("" if match is None else percent(match)),
        )

    def show_cost(self, most_rounds: float) -> Tween:
        rounds = self.strategy.rounds
        bar = self._cost.fill_to(rounds / most_rounds).lasting(1.2)
        return together(self._rounds.change(number(rounds, 2)), appear(self._cost), bar)
