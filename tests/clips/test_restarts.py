"""Every dot is a real run, or the lowest of a handful of them."""

import numpy as np
import pytest
from sklearn.cluster import KMeans

from harness import story_of, tell, timeline, walk
from kmeans_clips.notes import notes_of
from kmeans_core.algorithm.lloyd import kmeans
from kmeans_core.algorithm.matching import truth_match
from kmeans_core.errors import NothingToShow
from kmeans_core.search import survey as search
from kmeans_core.search.request import Earlier, Request
from kmeans_core.stories import restarts
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.restarts.shelves import Shelves


def test_single_starts_are_the_runs_of_their_seeds():
    story = story_of("restarts")
    single = story.strategies[2]
    runs = [kmeans(story.data.points, 5, "k-means++", seed) for seed in range(200)]
    assert single.inertias.tolist() == [run.inertia for run in runs]
    assert single.rounds == np.mean([len(run.rounds) for run in runs])
    matches = [truth_match(run.labels, story.data.truth) for run in runs]
    assert single.match == pytest.approx(np.mean(matches))


def test_a_trial_keeps_the_lowest_of_its_runs_and_pays_for_all():
    strategies = story_of("restarts").strategies
    for single, several, starts in ((*strategies[:2], 10), (*strategies[2:], 5)):
        assert {len(set(picks)) for picks in several.picks.tolist()} == {starts}
        assert (several.inertias == single.inertias[several.picks].min(1)).all()
        assert several.rounds == pytest.approx(starts * single.rounds)
        assert several.share == pytest.approx(1 - (1 - single.share) ** starts, abs=0.02)
        assert several.match > single.match


def test_the_runs_played_are_a_miss_and_a_hit_with_their_own_dots():
    story = story_of("restarts")
    random, seeds = story.strategies[0], list(story.seeds)
    assert random.reached[seeds].tolist() == [False, True]
    assert random.inertias[seeds].tolist() == [run.inertia for run in story.runs]
    assert timeline("restarts", story).beats[-1].caption.startswith("Surest here: best of 5")


def test_earlier_seeds_are_kept():
    story = story_of("restarts")
    reached = story.strategies[0].reached
    seeds = (int(np.flatnonzero(~reached)[-1]), int(np.flatnonzero(reached)[-1]))
    earlier = tuple(Earlier(story.run.start, story.run.centroids, seed) for seed in seeds)
    assert restarts.tell(Request(story.data, 5, earlier=earlier)).seeds == seeds != story.seeds


@pytest.mark.parametrize(
    ("inertias", "expected"),
    [
        ([10, 21, 29, 41, 59], ["21–29", "21–29", "41", "59"]),
        ([379.4, 486.21, 486.29], ["486.2–486.3"] * 2),
        ([1e12, 2.1e12, 2.92e12, 5.9e12], ["2T–3T", "2T–3T", "5T or more"]),
    ],
)
def test_shelves_hold_what_their_labels_say(inertias, expected):
    best, missed = inertias[0], np.array(inertias[1:], float)
    shelves = Shelves(Box(0, 0, 260, 200), best, 1.01 * best, missed)
    levels = shelves.of(missed, np.zeros(len(missed), bool))
    assert [shelves.members[level].words for level in levels] == expected


def test_the_smallest_trap():
    """Two of the six pairs of corners settle at 16; the best is 1."""
    story = tell("restarts", {"x": [0, 0, 4, 4], "y": [0, 1, 0, 1]}, k=2, scale=False, seed=3)
    assert [run.inertia for run in story.runs] == [16, 1]
    assert story.strategies[0].share == pytest.approx(4 / 6, abs=0.1)
    assert "ignores --init, --seed" in notes_of(story)[-1]
    assert walk("restarts", story)[1] == []


def test_rates_on_skewed_data_are_scikit_learns_on_all_rows(monkeypatch):
    monkeypatch.setattr(search, "_WORK", 6e6)
    story = tell("restarts", np.random.default_rng(0).lognormal(10, 1.5, (10_000, 2)).round(), k=4)
    seeds = story.odds.seeds
    ends = {
        init: np.array(
            [
                KMeans(4, init=init, n_init=1, tol=0, random_state=seed)
                .fit(story.data.points)
                .inertia_
                for seed in range(seeds)
            ]
        )
        for init in ("random", "k-means++")
    }
    best = min(each.min() for each in ends.values())
    for strategy in story.strategies[::2]:
        assert strategy.share == (ends[strategy.init] <= 1.01 * best).mean() < 0.5
    assert seeds == 30
    assert "Now try 30 seeds, in four ways." in walk("restarts", story)[2]


def test_five_rare_rows_are_not_missed():
    values = np.zeros((6000, 2))
    values[[7, 1500, 2901, 4444, 5998]] = [(9, 1), (-8, 3), (2, -9), (7, 7), (-3, 10)]
    story = tell("restarts", values, k=3)
    assert not story.odds.reached("k-means++").all()
    assert story.odds.best == pytest.approx(
        KMeans(3, n_init=50, random_state=0).fit(story.data.points).inertia_
    )


@pytest.mark.parametrize("k", [1, 2])
def test_it_refuses_when_every_start_reaches_the_best(k):
    with pytest.raises(NothingToShow, match="All 400 starts"):
        tell("restarts", data="six", k=k)
