"""The quiz's questions. Each holds its choices and works out which of them is right."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from kmeans_core.algorithm.distances import Cloud, costs, nearest, squared_distances
from kmeans_core.algorithm.line_equation import LineEquation, bisector_equation
from kmeans_core.algorithm.lloyd import lloyd
from kmeans_core.algorithm.seeding import draw_start, start_of
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats, Ints, sample_rows
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import NothingToShow
from kmeans_core.search.survey import crowded
from kmeans_core.search.traps import Trap
from kmeans_core.stories.framed import best_of, extent, framed

_CHOICES = 3
_SEEDS = 20
_APART = 0.11  # of the data's extent, so that marks can be told apart
_WELL_APART = 0.19  # leaves room for a letter between two rings
_CANDIDATE_ROWS = 5000


@dataclass(frozen=True, eq=False)
class NextRound:
    """Where does this centroid go in the first round? To one of the `marks`, or nowhere."""

    data: Dataset
    run: Trace
    cluster: int
    marks: Floats  # (m, d)
    answer: int  # m if it stays

    @classmethod
    def about(cls, data: Dataset, run: Trace) -> NextRound:
        first = run.rounds[0]
        moves = first.centroids - first.before
        lengths = np.linalg.norm(moves, axis=1)
        # An empty cluster has no points of its own, and the point that it takes leaves another.
        lengths[[j for each in first.rescues for j in (each.cluster, each.donor)]] = -1
        in_sight = framed(data, first.centroids), framed(data, first.before)
        cluster = best_of(lengths, lengths >= 0, lengths > 0, *in_sight)
        start, mean, moved = first.before[cluster], first.centroids[cluster], moves[cluster].any()
        points = data.points[sample_rows(data.n, _CANDIDATE_ROWS)]
        # Tempting answers first: where it will end up, and the middle of all the data.
        tempting = [run.centroids[cluster], data.points.mean(0)]
        decoys = np.vstack([*tempting, points[np.argsort(costs(points, mean))]])
        decoys = decoys[framed(data, decoys)]
        taken = np.vstack([mean, start, *first.before])
        count = _CHOICES - 1 if moved else _CHOICES
        spacings = (_spaced(decoys, taken, count, data, apart) for apart in (_WELL_APART, _APART))
        wrong = decoys[max(spacings, key=len)]
        marks = np.vstack([mean, *wrong]) if moved else wrong
        order = _shuffled(len(marks), run)
        return cls(data, run, cluster, marks[order], int(order.argmin()) if moved else len(marks))

    @property
    def reached_later(self) -> int | None:
        """The wrong mark on which the centroid ends up, if there is one."""
        is_its_end = (self.marks == self.run.centroids[self.cluster]).all(1)
        return next((i for i in np.flatnonzero(is_its_end).tolist() if i != self.answer), None)


@dataclass(frozen=True, eq=False)
class Stuck:
    """Will more rounds mend a trapped run? `further` is what they really do."""

    data: Dataset
    trap: Trap
    further: Trace

    @classmethod
    def about(cls, data: Dataset, trap: Trap) -> Stuck:
        further = lloyd(data.points, trap.unlucky.centroids)
        if not np.array_equal(further.labels, trap.unlucky.labels):
            raise NothingToShow("The unlucky run rests on a tie, or has not settled.")
        return cls(data, trap, further)


@dataclass(frozen=True, eq=False)
class LikeliestPick:
    """Which of these `rows` is one k-means++ draw likeliest to land on?"""

    data: Dataset
    placed: Floats  # (m, d) the centroids so far
    weights: Floats  # (n,) D²
    rows: Ints  # left to right
    copies: Ints  # how many rows coincide with each, since their chances add up
    drawn: int  # the row on which the next real draw lands

    @classmethod
    def about(cls, data: Dataset, k: int, seed: int | None) -> LikeliestPick:
        """Without a seed it takes the first whose draw is plain to read."""
        _, inverse, counts = np.unique(data.points, axis=0, return_inverse=True, return_counts=True)
        drawn_with = partial(cls._drawn_with, data, k, counts[inverse])
        if seed is not None:
            return drawn_with(seed)
        picks = []
        for each in range(_SEEDS):
            with suppress(NothingToShow):
                picks.append(drawn_with(each))
                if picks[-1].plain:
                    return picks[-1]
        return max(picks, key=lambda pick: pick.in_sight) if picks else drawn_with(0)

    @classmethod
    def _drawn_with(cls, data: Dataset, k: int, copies: Ints, seed: int) -> LikeliestPick:
        draws = draw_start(Cloud(data.points), min(k, 3), "d2", np.random.RandomState(seed))
        placed = start_of(data.points, draws[:-1])
        weights = squared_distances(data.points, placed).min(1)
        shown = sample_rows(data.n, _CANDIDATE_ROWS)
        shown = shown[framed(data, data.points[shown])]
        rows = shown[[weights[shown].argmax()]]
        # The others are clearly nearer, so that the eye can settle it, and well away from the rest.
        for share in (0.55, 0.25):
            nearer = shown[weights[shown] < share * weights[rows[0]]]
            nearer = nearer[weights[nearer] * copies[nearer] < (weights * copies)[rows[0]]]
            taken = np.vstack([placed, data.points[rows]])
            nearer = nearer[np.argsort(-squared_distances(data.points[nearer], taken).min(1))]
            rows = np.append(rows, nearer[_spaced(data.points[nearer], taken, 1, data)])
        if len(rows) < 2:
            raise NothingToShow("Too few points lie apart to choose among.")
        rows = rows[np.argsort(data.points[rows, 0], kind="stable")]
        return cls(data, placed, weights, rows, copies[rows], draws[-1].point)

    @property
    def plain(self) -> bool:
        """Whether the draw is no fluke, and no centroid hides another or a marked point."""
        data = self.data
        marked = np.vstack([self.placed, data.points[np.union1d(self.rows, [self.drawn])]])
        typical = self.weights[self.drawn] >= self.weights.mean()
        return bool(typical) and all(self.in_sight) and not crowded(marked, data.bulk)

    @property
    def in_sight(self) -> tuple[bool, bool]:
        """Whether the picture holds the centroids so far, and whether it holds the next."""
        placed, drawn = self.placed, self.data.points[self.drawn]
        return bool(framed(self.data, placed).all()), bool(framed(self.data, drawn))

    @property
    def nearest(self) -> Ints:
        """The centroid from which each of `rows` is measured."""
        return nearest(self.data.points[self.rows], self.placed)

    @property
    def chances(self) -> Floats:
        return np.asarray(self.weights[self.rows] * self.copies / self.weights.sum())

    @property
    def answer(self) -> int:
        return int(self.chances.argmax())

    @property
    def drew_the_answer(self) -> bool:
        return np.array_equal(*self.data.points[[self.drawn, self.rows[self.answer]]])


@dataclass(frozen=True, eq=False)
class Border:
    """Which line is the border? It is set on a grid of whole numbers, to be worked by hand."""

    data: Dataset
    means: Floats  # (2, 2)
    lines: tuple[LineEquation, ...]
    answer: int
    nearer: Ints  # for each point of the grid, its mean; -1 for a tie

    @classmethod
    def on_a_grid(cls, run: Trace) -> Border:
        """The run only settles the order of the choices."""
        means = np.array([[1.0, 4], [5, 2]])
        grid = np.array([(x, y) for x in range(8) for y in range(6)], dtype=float)
        middle, step = means.mean(0), means[1] - means[0]

        def line(through: Floats, normal: Floats) -> LineEquation:
            return bisector_equation(through - normal, through + normal)

        choices = (
            line(middle, step[::-1] * (1, -1)),  # through both means
            line(middle, step),
            line(middle, step * (1, 0)),  # halfway, but upright
            line(means[1], step),  # at a right angle, but not halfway
        )
        lines = tuple(choices[i] for i in _shuffled(len(choices), run))
        first, second = squared_distances(grid, means).T
        nearer = np.where(first == second, -1, second < first)
        answer = lines.index(bisector_equation(*means))
        return cls(Dataset(grid, ("x", "y"), name="grid"), means, lines, answer, nearer)

    @property
    def slopes(self) -> tuple[float, float]:
        """Of the line that joins the means, and of the border."""
        across, up = (self.means[1] - self.means[0]).tolist()
        return up / across, -across / up


def _shuffled(count: int, run: Trace) -> Ints:
    """An order of the choices that gives nothing away, and is always the same for one run."""
    return np.random.RandomState(np.bincount(run.rounds[0].labels)).permutation(count)


def _spaced(
    candidates: Floats, taken: Floats, count: int, data: Dataset, apart: float = _APART
) -> list[int]:
    """The first few candidates that keep clear of what is taken, and of each other."""
    least = (apart * extent(data)) ** 2
    clear = squared_distances(candidates, taken).min(1) > least
    chosen: list[int] = []
    while len(chosen) < count and clear.any():
        chosen.append(int(clear.argmax()))
        clear &= costs(candidates, candidates[chosen[-1]]) > least
    return chosen
