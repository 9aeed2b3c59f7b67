"""Ways to restart, side by side: a pile of trials for each, above its figures."""

import numpy as np

from kmeans_core.numbers import number, percent
from kmeans_core.stories.restarts import RestartsStory, Strategy
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.bar import Bar
from kmeans_scenes.parts.layout import BODY
from kmeans_scenes.parts.motion import appear, together
from kmeans_scenes.parts.text import Text
from kmeans_scenes.restarts.shelves import Pile, Shelves
from kmeans_scenes.start_names import start_name

_GUTTER = 280
_ROW = 56


class Scoreboard:
    """`names` and `shelves` stand on the left. The last row, at BODY's foot, is the scene's."""

    def __init__(self, story: RestartsStory) -> None:
        odds = story.odds
        rows = [
            "Reach the best",
            *["Truth match"] * (story.data.truth is not None),
            "Average rounds",
        ]
        baselines = BODY.bottom - _ROW * np.arange(len(rows), 0, -1.0)
        top, bottom = BODY.top + 96, baselines[0] - 62
        missed = [odds.inertias(init)[~odds.reached(init)] for init in odds.trials]
        gutter = Box(BODY.left, top, BODY.left + _GUTTER - 20, bottom)
        self.shelves = Shelves(gutter, odds.best, odds.near_enough, np.concatenate(missed))
        lines = {"Final inertia": BODY.top + 30} | dict(zip(rows, baselines, strict=True))
        lines["one dot per trial"] = BODY.top + 74
        self.names = Part(*(self.row_name(words, y) for words, y in lines.items()))
        boxes = Box(BODY.left + _GUTTER, top, BODY.right, bottom).columns(4, gap=20)
        self.columns = [
            Column(each, box, self.shelves, baselines.tolist(), story.seeds if i == 0 else ())
            for i, (each, box) in enumerate(zip(story.strategies, boxes, strict=True))
        ]

    @staticmethod
    def row_name(words: str, y: float) -> Text:
        at, grey = (BODY.left + _GUTTER - 20, y), theme().secondary
        return Text(words, at, colour=grey, align="right", max_width=_GUTTER + 20)


class Column(Part):
    def __init__(
        self,
        strategy: Strategy,
        box: Box,
        shelves: Shelves,
        baselines: list[float],
        first: tuple[int, ...],
    ) -> None:
        self.strategy, self.box = strategy, box
        self.pile = Pile(box, shelves, strategy.inertias, strategy.reached, first)
        left, grey, last = box.left + 10, theme().secondary, baselines[-1]
        name = "One start" if strategy.starts == 1 else f"Best of {strategy.starts}"
        self._share = Text("–", (left, baselines[0] + 4), size=54, bold=True)
        self._match = Text("" if strategy.match is None else "–", (left, baselines[1]), size=38)
        self._rounds = Text("–", (left, last), size=38)
        self._cost = Bar(Box(left + 104, last - 26, box.right, last), colour=grey)
        super().__init__(
            Text(name, (left, BODY.top + 30), size=42, bold=True),
            Text(start_name(strategy.init), (left, BODY.top + 74), colour=grey),
            self.pile,
            self._share,
            self._match,
            self._rounds,
        )

    def score(self) -> Tween:
        share, match = self.strategy.share, self.strategy.match
        return together(
            self._share.change(percent(share, 3), theme().cluster(2)),
            self._match.change("" if match is None else percent(match)),
        )

    def charge(self, most_rounds: float) -> Tween:
        rounds = self.strategy.rounds
        bar = self._cost.fill_to(rounds / most_rounds).lasting(1.2)
        return together(self._rounds.change(number(rounds, 2)), appear(self._cost), bar)
