"""`seeding`: the draws of one k-means++ start, and how often such starts pay off."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import accumulate, combinations

import numpy as np

from kmeans_core.algorithm.distances import costs, nearest
from kmeans_core.algorithm.lloyd import kmeans
from kmeans_core.algorithm.matching import order_like
from kmeans_core.algorithm.seeding import draw_start, start_of
from kmeans_core.algorithm.trace import Draw, Trace
from kmeans_core.arrays import Bools, Floats, Ints
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import NothingToShow
from kmeans_core.search.crowded_start import CrowdedStart, crowded_start
from kmeans_core.search.odds import Odds, has_only_its_own_start
from kmeans_core.search.request import Request
from kmeans_core.search.survey import Survey, crowded, reaches
from kmeans_core.stories.story import FoundRun, Story

_SEEDS = 60
_MOST_LEFT = 0.85  # of the total D² after the second draw, or no neighbours are seen to shrink
_RING = 0.09  # the width of a candidate's ring, as a share of the data's longer side


@dataclass(frozen=True, eq=False)
class Lottery:
    """What the next centroid is drawn from: each point's D², once some draws are made."""

    points: Floats
    made: tuple[Draw, ...] = ()
    squares: Floats | None = None  # None before the first draw, which is uniform

    @property
    def weights(self) -> Floats:
        """(n,) in proportion to the points' chances."""
        return np.ones(len(self.points)) if self.squares is None else self.squares

    @property
    def farthest(self) -> int:
        return int(self.weights.argmax())

    def chance(self, row: int) -> float:
        """The probability that one draw takes this row."""
        return float(self.weights[row] / self.weights.sum())

    def is_farthest(self, row: int) -> bool:
        return bool(self.weights[row] >= self.weights.max() * (1 - 1e-9))

    def is_the_only_choice(self, row: int) -> bool:
        """Whether only this row and its copies can still be drawn."""
        return not self.weights_with(row).any()

    def nearest_cluster(self, row: int) -> int:
        """The centroid that this row's D is measured to."""
        placed = start_of(self.points, self.made)
        return self.made[int(nearest(self.points[[row]], placed)[0])].cluster

    def weights_with(self, row: int) -> Floats:
        """(n,) each point's D² if this row became a centroid."""
        squares = costs(self.points, self.points[row])
        return squares if self.squares is None else np.minimum(self.squares, squares)

    def shares_left(self, draw: Draw) -> Floats:
        """The share of the total D² that each candidate would leave."""
        return np.asarray(np.array(draw.totals) / self.weights.sum())

    def chances_of(self, groups: Ints) -> Floats:
        """For each group, the probability that one draw takes one of its rows."""
        return np.asarray(np.bincount(groups, self.weights) / self.weights.sum())

    def outweighing_the_farthest(self, groups: Ints) -> int | None:
        """The likeliest group, if over twice as likely as the farthest row and its copies."""
        copies = (self.points == self.points[self.farthest]).all(1).sum()
        chances = self.chances_of(groups)
        if chances.max() > 2 * copies * self.chance(self.farthest):
            return int(chances.argmax())
        return None

    def after(self, draw: Draw) -> "Lottery":
        return Lottery(self.points, (*self.made, draw), self.weights_with(draw.point))


@dataclass(frozen=True, eq=False, kw_only=True)
class SeedingStory(Story):
    draws: tuple[Draw, ...]
    greedy: bool  # whether the run itself weighs several candidates at each draw
    greedy_draws: tuple[Draw, ...]  # scikit-learn's first two, from the same seed
    example: int  # the point whose D is measured first
    odds: Odds
    groups: Ints  # (n,) the clusters of the best answer found, which no draw knows about
    crowded: CrowdedStart | None  # if any random start goes wrong in that way

    @property
    def covers_every_group(self) -> bool:
        return len({self.groups[made.point] for made in self.draws}) == self.run.k

    @property
    def reaches_the_best(self) -> bool:
        return reaches(self.run.inertia, self.odds.best)

    @property
    def candidates(self) -> int:
        """How many the greedy form weighs at each draw."""
        return len(self.greedy_draws[1].candidates)


def tell(request: Request) -> SeedingStory:
    _check(request)
    data = request.data
    survey = Survey(data.points, request.k, whole=True)
    odds = Odds.of(survey, "random", "d2", "k-means++")
    searching = request.open or has_only_its_own_start(request)
    if searching:
        run = _found_run(request, survey)
    else:
        init = request.init or "d2"
        run = kmeans(data.points, request.k, init, request.seed or 0, request.restarts)
    run = request.numbered(run)
    assert run.seeding is not None
    means = survey.best.centroids
    means = means[order_like(means, run.centroids)]
    return SeedingStory(
        data=data,
        runs=(run,),
        notes=(FoundRun(run, data),) if searching else (),
        draws=run.seeding.draws,
        greedy=run.seeding.init == "k-means++",
        greedy_draws=_greedy_draws(survey, run.seeding.seed),
        example=_example(data, run.seeding.draws),
        odds=odds,
        groups=survey.all_rows.nearest(means),
        crowded=crowded_start(data, survey, odds, means),
    )


def _check(request: Request) -> None:
    way_out = "Leave it out, or use `init` d2 or `init` k-means++."
    if request.init == "random":
        raise NothingToShow(f"`init` random makes no D² draws for this clip to show. {way_out}")
    if request.start is not None and not has_only_its_own_start(request):
        raise NothingToShow(f"`start` leaves no D² draws for this clip to show. {way_out}")
    if request.k == 1:
        raise NothingToShow(
            "With k = 1 the only centroid is a uniform draw: there are no D² draws to show. "
            "Use `k` 2 or more."
        )


def _found_run(request: Request, survey: Survey) -> Trace:
    """A `d2` run that reaches the best, and whose first draws are easy to follow."""
    data, k, best = request.data, request.k, survey.best.inertia
    picture = np.clip(data.view.project(survey.sample), *data.bulk)
    # Near the edge, a centroid would stand beside far points and make them look close.
    is_tidy = (data.bulk == data.corners).all()
    well_placed = _within(data, data.corners if is_tidy else data.middle)
    # The chance of a disc of several rows is not the formula's, but a multiple of it.
    repeated = data.repeats.counts[data.repeats.point_of] > 1

    @cache
    def flaws(seed: int) -> tuple[bool, ...]:
        """Which flaws this seed has, the worst first, so that tuples sort by merit."""
        trial = survey.screen("d2", seed)
        if not reaches(trial.inertia, best):
            return (True,)
        draws = draw_start(survey.all_rows, min(k, 3), "d2", np.random.RandomState(seed))
        greedy = _greedy_draws(survey, seed)[1]
        return (
            False,
            not well_placed[draws[0].point],
            _takes_the_farthest(data.points, draws),
            Lottery(data.points).after(draws[0]).shares_left(draws[1])[0] > _MOST_LEFT,
            crowded(data.seen[[made.point for made in draws]], picture),
            _view_misleads(data, draws),
            any(made.chance < 0.9 / data.n for made in draws[1:]),  # a near point
            crowded(data.view.project(trial.start[:6]), picture),
            any(not 0.05 < made.pointers[0] < 0.95 for made in draws[1:]),
            _land_together(data, greedy),
            bool(repeated[[*(made.point for made in draws), *greedy.candidates]].any()),
            greedy.point == draws[1].point,
        )

    def still_serves(seed: int) -> bool:
        """An earlier start is given up only if it misses the best, or takes the farthest point."""
        misses, *others = flaws(seed)
        return not misses and not others[1]

    kept = request.earlier[0].seed if request.earlier else None
    if kept is None or not still_serves(kept):
        seeds = range(min(_SEEDS, survey.seeds))
        flawless = (seed for seed in seeds if not any(flaws(seed)))
        kept = next(flawless, None)
        kept = min(seeds, key=flaws) if kept is None else kept
    return kmeans(data.points, k, "d2", kept)


def _takes_the_farthest(points: Floats, draws: Sequence[Draw]) -> bool:
    """Whether a draw happens to look like the rule that students mistake k-means++ for."""
    lotteries = accumulate(draws[1:], Lottery.after, initial=Lottery(points).after(draws[0]))
    return any(each.is_farthest(d.point) for d, each in zip(draws[1:], lotteries, strict=False))


def _view_misleads(data: Dataset, draws: Sequence[Draw]) -> bool:
    """Whether, at the last draw, a PCA view makes the farthest point look nearer than others."""
    if data.view.exact:
        return False
    lotteries = (Lottery(points) for points in (data.points, data.view.project(data.points)))
    real, seen = (reduce(Lottery.after, draws[:-1], each) for each in lotteries)
    far_enough = max(seen.weights[draws[-1].point], 0.7 * seen.weights.max())
    return bool(seen.weights[real.farthest] < far_enough)


def _land_together(data: Dataset, made: Draw) -> bool:
    """Whether two candidates are so close in the picture that their rings would overlap."""
    places = np.clip(data.seen[list(made.candidates)], *data.bulk)
    gap = _RING * np.ptp(data.bulk, axis=0).max()
    return any(np.linalg.norm(a - b) < gap for a, b in combinations(places, 2))


def _greedy_draws(survey: Survey, seed: int) -> tuple[Draw, ...]:
    return draw_start(survey.all_rows, survey.k, "k-means++", np.random.RandomState(seed))[:2]


def _example(data: Dataset, draws: Sequence[Draw]) -> int:
    """A point well away from the first centroid, in the picture too, and not beyond its edge."""
    squares = costs(data.seen, data.seen[draws[0].point])
    rows = np.flatnonzero(_within(data, data.bulk))
    if not squares[rows].any():
        rows = np.arange(data.n)
    ordered = rows[np.argsort(squares[rows], kind="stable")]
    # Where most rows repeat the first centroid, the usual choice would be one of its copies.
    copies = int((squares[rows] == 0).sum())
    return int(ordered[min(max(int(0.85 * len(rows)), copies), len(rows) - 1)])


def _within(data: Dataset, box: Floats) -> Bools:
    """(n,) the rows that the view shows inside a (2, 2) box."""
    low, high = box
    return np.asarray(((low <= data.seen) & (data.seen <= high)).all(1))
