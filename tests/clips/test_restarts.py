"""Every dot is a real run, or the lowest of a handful of them."""

from dataclasses import replace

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
from kmeans_scenes.parts.layout import BODY
from kmeans_scenes.restarts.scoreboard import Scoreboard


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


def test_the_voice_names_the_shelf_and_the_better_run_as_they_are():
    story = story_of("restarts")
    swapped = replace(story, runs=story.runs[::-1], seeds=story.seeds[::-1])
    for each, shelf, second in ((story, "upper", "ends lower"), (swapped, "lower", "no real")):
        said = {beat.name: beat.narration for beat in timeline("restarts", each).beats}
        assert f"{shelf} shelf" in said["one-dot"]
        assert second in said["another-run"]


def test_earlier_seeds_are_kept():
    story = story_of("restarts")
    reached = story.strategies[0].reached
    seeds = (int(np.flatnonzero(~reached)[-1]), int(np.flatnonzero(reached)[-1]))
    earlier = tuple(Earlier(story.run.start, story.run.centroids, seed) for seed in seeds)
    assert restarts.tell(Request(story.data, 5, earlier=earlier)).seeds == seeds != story.seeds


def test_shelves_hold_what_their_labels_say():
    story = story_of("restarts")
    scores = Scoreboard(story, BODY)
    ends = np.concatenate([each.inertias for each in story.strategies])
    labels = [each.words for each in scores.shelves.members]
    assert labels[1::4] == [f"{ends.min():,.0f}", f"{ends.max():,.0f}"]
    for column in scores.columns:
        pile, is_near = column.pile, column.strategy.inertias <= 1.01 * ends.min()
        for shelf, dots in (
            (pile.lower, pile.pixels[is_near]),
            (pile.upper, pile.pixels[~is_near]),
        ):
            assert (shelf.clamp(dots) == dots).all()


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
    assert "Now try four recipes, 30 times each." in walk("restarts", story)[2]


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
