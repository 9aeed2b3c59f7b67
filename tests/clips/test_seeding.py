"""The draws on screen are the run's own, with their true chances."""

from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pytest
from scipy.spatial import ConvexHull
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

from harness import blobs, narrated, narration_faults, story_of, table, tell, timeline, walk
from kmeans_clips.notes import notes_of
from kmeans_core.algorithm.distances import Cloud
from kmeans_core.algorithm.lloyd import kmeans
from kmeans_core.algorithm.seeding import draw_start
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import NothingToShow
from kmeans_core.search.odds import Odds
from kmeans_core.search.request import Earlier, Request
from kmeans_core.search.survey import Trial, reaches
from kmeans_core.stories import seeding
from kmeans_core.stories.seeding import Lottery
from kmeans_scenes.direction import Direction
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.swelling import Swelling
from kmeans_scenes.seeding.chances import written_chance
from kmeans_scenes.seeding.crowded_view import CrowdedView
from kmeans_scenes.seeding.group_dots import GroupDots
from kmeans_scenes.seeding.group_outline import GroupOutline
from kmeans_scenes.seeding.slices import Slices


def starts(points, k, seeds):
    """(seeds, k) the rows that `d2` draws."""
    generator = np.random.RandomState()
    rows = []
    for seed in range(seeds):
        generator.seed(seed)
        rows.append([made.point for made in draw_start(Cloud(points), k, "d2", generator)])
    return np.array(rows)


def assert_frequencies(rows, chances):
    seen = np.bincount(rows, minlength=len(chances)) / len(rows)
    assert (np.abs(seen - chances) <= 4 * np.sqrt(chances * (1 - chances) / len(rows))).all()


def captions(story):
    return {beat.name: beat.caption for beat in timeline("seeding", story).beats}


def narration(story):
    return {beat.name: beat.narration for beat in timeline("seeding", story).beats}


def test_from_0_the_chances_of_1_and_3_are_10_and_90_percent():
    points = np.array([[0.0], [1.0], [3.0]])
    first, second = starts(points, 2, 4000).T
    assert_frequencies(first, np.full(3, 1 / 3))
    assert_frequencies(second[first == 0], np.array([0, 0.1, 0.9]))
    lottery = Lottery(points, squares=Lottery(points).weights_with(0))
    assert [lottery.chance(row) for row in range(3)] == [0, 0.1, 0.9]


def test_later_draws_follow_the_squared_distance_to_the_nearest_centroid():
    points = np.array([[0.0, 0], [10, 0], [1, 2], [7, 1], [5, 4]])
    rows = starts(points, 3, 8000)
    from_both_ends = rows[:, :2].max(1) == 1
    assert from_both_ends.sum() > 1000
    assert_frequencies(rows[from_both_ends, 2], np.array([0, 0, 5, 10, 41]) / 56)


def test_each_pointer_lands_on_the_slice_of_the_point_that_was_drawn():
    story = story_of("seeding")
    points = story.data.points
    slices = Slices(Box(0, 0, 1e9, 40), np.arange(story.data.n), story.groups)
    for draws in (story.draws, story.greedy_draws):
        lottery = Lottery(points).after(draws[0])
        for made in draws[1:]:
            assert lottery.chance(made.point) == pytest.approx(made.chance)
            slices.jump(lottery.weights)
            for row, share in zip(made.candidates, made.pointers, strict=True):
                lit, block = slices.box_of(row), slices.block_of(story.groups[row])
                landing = 1e9 * slices.landing(lottery.weights, row, share)
                assert block.left <= lit.left <= landing <= lit.right <= block.right
            lottery = lottery.after(made)
    assert all((story.run.start[made.cluster] == points[made.point]).all() for made in story.draws)


def test_the_bar_and_the_table_say_true_shares():
    story = story_of("seeding")
    points, words = story.data.points, walk("seeding", story)[2]
    squares = cdist(points, points[[story.draws[0].point]], "sqeuclidean")[:, 0]
    shares = sorted(squares[story.groups == j].sum() / squares.sum() for j in range(5))
    assert {f"{share:.0%}" for share in shares[-3:]} <= words
    first, second = story.greedy_draws
    for row in second.candidates:
        both = cdist(points, points[[first.point, row]], "sqeuclidean")
        assert f"{1 - both.min(1).sum() / both[:, 0].sum():.1%}" in words


def test_the_crowded_start_is_a_real_random_one_that_stays_crowded():
    story = story_of("seeding")
    points, start = story.data.points, story.crowded
    own = KMeans(5, init="random", n_init=1, tol=0, random_state=start.run.seeding.seed).fit(points)
    best = KMeans(5, n_init=20, random_state=0).fit(points)
    assert start.excess == pytest.approx(own.inertia_ / best.inertia_ - 1)
    shared, empty = (best.labels_[story.groups == j][0] for j in (start.shared, start.empty))
    before, after = (best.predict(np.array(at)) for at in (start.run.start, start.run.centroids))
    assert np.flatnonzero(before == shared).tolist() == start.crowd.tolist()
    assert after[start.crowd].tolist() == [shared] * 2
    assert empty not in before
    assert [run.seeding.init for run in story.runs] == ["d2"]


def test_no_crowded_start_is_shown_where_every_start_ends_well():
    story = story_of("seeding", "six")
    assert story.crowded is None
    assert not {"crowded", "stuck"} & set(captions(story))


def test_a_vast_excess_is_not_read_out_as_a_percentage():
    story = tell("seeding", blobs(4, each=10, spread=1e-4)[:, :2], k=4)
    assert story.crowded.excess > 1e6
    assert narration(story)["stuck"].endswith("far above our best.")


def test_a_group_outweighs_the_farthest_only_with_far_more_chance_than_all_its_copies():
    def outweighing(near, far):
        points = np.array([[0.0]] + [[3.0]] * near + [[-6.0]] * far)
        lottery = Lottery(points, squares=points[:, 0] ** 2)
        return lottery.outweighing_the_farthest(np.repeat([0, 1, 2], [1, near, far]))

    assert [outweighing(9, 1), outweighing(7, 1), outweighing(9, 2)] == [1, None, None]


def test_the_voice_praises_only_a_start_that_covers_the_groups_and_ends_well():
    good = story_of("seeding")
    assert "each group" in narration(good)["loop"]
    assert "within one percent" in narration(good)["loop"]
    bad = tell("seeding", seed=int(good.odds.inertias("d2").argmax()))
    assert len(set(bad.groups[[made.point for made in bad.draws]])) < 5
    assert "each group" not in narration(bad)["loop"]
    assert "still ends above" in narration(bad)["loop"]


@pytest.mark.parametrize("options", [{"data": "six"}, {"k": 3, "init": "k-means++"}])
def test_the_other_branches_are_narrated_too(options):
    story = tell("seeding", **options)
    silent = timeline("seeding", story)
    assert [fault for beat in silent.beats for fault in narration_faults(beat)] == []
    assert walk("seeding", story, narrated(silent))[1] == []


def test_areas_are_in_proportion_to_the_weights():
    discs = Swelling(Stage(Dataset(np.array([[1.0], [2.0], [3.0]]), ("x",)), Box(0, 0, 1200, 800)))
    discs.jump(np.array([1.0, 4.0, 9.0]))
    assert (discs.radii / discs.radii[0]) ** 2 == pytest.approx([1, 4, 9])


def survey_answers(rows=6000):
    """Nine values, of which the low ones are far the commonest."""
    return np.random.default_rng(0).choice([0.0, 1, 3], (rows, 2), p=[0.6, 0.3, 0.1])


def with_a_far_row():
    return np.vstack([blobs(3)[:, :2], [[60.0, 2.0]]])


def test_a_disc_has_the_weight_of_all_its_copies_even_in_a_sample():
    data = Dataset(survey_answers(), ("x", "y"))
    discs, weights = Swelling(Stage(data)), Lottery(data.points).weights_with(0) + 5
    discs.jump(weights)
    assert len(discs.radii) == 9
    for row in data.repeats.first:
        copies = (data.points == data.points[row]).all(1)
        area = discs.radii[discs.of_row[row]] ** 2 / (discs.radii**2).sum()
        assert area == pytest.approx(weights[copies].sum() / weights.sum())
        assert discs.copies_of(row) == copies.sum()


def test_a_far_disc_keeps_its_true_area_inside_the_stage():
    stage = Stage(Dataset(with_a_far_row(), ("x", "y")))
    discs, weights = Swelling(stage), np.append(np.ones(120), 100)
    discs.jump(weights)
    assert stage.pinned[-1]
    assert (discs.radii[-1] / discs.radii[0]) ** 2 == pytest.approx(100)
    assert (stage.box.inset(discs.radii[-1]).clamp(discs.pixels[-1]) == discs.pixels[-1]).all()


def test_with_copies_each_pointer_lands_on_the_slice_of_its_disc():
    story = tell("seeding", survey_answers(300), k=4, init="k-means++")
    discs = Swelling(Stage(story.data))
    slices = Slices(Box(0, 0, 1e9, 40), discs.of_row, story.groups)
    lottery = Lottery(story.data.points).after(story.draws[0])
    for made in story.draws[1:]:
        slices.jump(lottery.weights)
        for row, share in zip(made.candidates, made.pointers, strict=True):
            lit = slices.box_of(row)
            assert lit.left <= 1e9 * slices.landing(lottery.weights, row, share) <= lit.right
            assert lit.width / 1e9 == pytest.approx(discs.copies_of(row) * lottery.chance(row))
        lottery = lottery.after(made)


def test_the_chance_of_a_repeated_point_is_that_of_all_its_copies():
    story = tell("seeding", survey_answers(300), k=3)
    _, faults, words = walk("seeding", story)
    points, made = story.data.points, story.draws[1]
    copies = (points == points[made.point]).all(1).sum()
    assert faults == []
    assert {f"P(these {copies})", written_chance(copies * made.chance)} <= words
    assert {f"{copies} points", "area shows the chance", "← one slice per disc"} <= words


def test_the_chance_beyond_the_edge_is_stated_and_the_example_is_in_sight():
    story = tell("seeding", with_a_far_row(), k=3, scale=False)
    _, faults, words = walk("seeding", story)
    chance = Lottery(story.data.points).after(story.draws[0]).chance(120)
    assert faults == []
    assert f"P(past edge) = {written_chance(chance, 2)}" in words
    assert 120 not in (story.example, story.draws[0].point)


def test_the_example_is_no_copy_of_the_first_centroid():
    values = np.vstack([np.zeros((95, 2)), np.arange(1, 11).reshape(5, 2)])
    story = tell("seeding", values, k=2, seed=0)
    first, example = story.data.points[[story.draws[0].point, story.example]]
    assert (first != example).any()


@pytest.mark.parametrize(
    ("shape", "screen"),
    [
        ("customers", {"proportion": 1}),
        ("customers", {"proportion": 16 / 9}),
        ("customers", {"bare": True}),
        ("one column", {"proportion": 1}),
        ("one column", {"proportion": 16 / 9, "bare": True}),
        ("five columns", {"proportion": 4 / 3}),
        ("five columns", {"proportion": 1, "bare": True}),
        ("twenty clusters", {"proportion": 1}),
    ],
)
def test_other_screens_keep_the_beats_the_bar_and_the_tallies(shape, screen):
    story = story_of("seeding", shape)
    played, faults, words = walk("seeding", story, Direction(**screen))
    assert faults == []
    assert {beat.name: beat.caption for beat in played.beats} == captions(story)
    assert "Greedy k-means++" in words
    assert {"↓ one slice per point", "↓ chances, group by group"} & words
    assert not [each for each in words if each.endswith("…")]


@pytest.mark.parametrize("proportion", [1, 16 / 9])
def test_greedy_draws_fit_a_stacked_panel(proportion):
    story = tell("seeding", table(blobs(8, each=10)), k=8, truth="group", init="k-means++")
    _, faults, words = walk("seeding", story, Direction(proportion=proportion))
    assert faults == []
    assert {"#4", "Cuts inertia"} <= words


def test_the_run_found_reaches_the_best_and_its_options_give_it_again():
    story = story_of("seeding")
    seed = story.run.seeding.seed
    assert notes_of(story) == [f"To get this run again: --init d2 --seed {seed}"]
    assert story.run.inertia == kmeans(story.data.points, 5, "d2", seed).inertia
    assert reaches(story.run.inertia, story.odds.best)
    assert story.draws[1].chance > 1 / story.data.n
    assert captions(story)["chance"] == "Far points are likelier, not certain."
    assert 40 <= timeline("seeding", story).duration <= 60


def test_an_earlier_seed_is_kept_only_while_it_reaches_the_best():
    story = story_of("seeding")
    reached = story.odds.reached("d2")
    good, bad = int(np.flatnonzero(reached)[-1]), int(np.flatnonzero(~reached)[-1])
    for before, now in ((good, good), (bad, story.run.seeding.seed)):
        earlier = (Earlier(story.run.start, story.run.centroids, before),)
        assert seeding.tell(Request(story.data, 5, earlier=earlier)).run.seeding.seed == now


def test_better_starts_reach_the_best_more_often_on_the_customers():
    story = story_of("seeding")
    random, single, greedy = (story.odds.reached(init).mean() for init in story.odds.trials)
    assert random < single < greedy < 1
    assert "guarantees nothing" in captions(story)["verdict"]


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ((129, 129, 167), "only the greedy form shows a clear gain"),
        ((156, 171, 172), "both forms of k-means++ reach the best more often"),
        ((120, 125, 130), "no clear gain over random"),
        ((150, 100, 150), "no gain: random starts"),
        ((178, 141, 184), "no clear gain over random"),
        ((200, 200, 200), "every start reaches the best"),
    ],
)
def test_it_says_so_when_there_is_no_gain(counts, words):
    story = story_of("seeding", "six")
    trials = {
        init: tuple(Trial(init, i, None, None, 1 if i < count else 2, 1) for i in range(200))
        for init, count in zip(story.odds.trials, counts, strict=True)
    }
    verdict = timeline("seeding", replace(story, odds=Odds(trials, 1.0))).beats[-1]
    assert words in verdict.caption
    assert ("lottery" in verdict.narration) == words.startswith(("only", "both"))


def test_greedy_candidates_are_shown_throughout():
    story = tell("seeding", table(blobs(4, each=300)), k=4, truth="group", init="k-means++")
    played, faults, words = walk("seeding", story)
    assert faults == []
    assert [len(made.candidates) for made in story.draws] == [1, 3, 3, 3]
    assert "candidates" not in [beat.name for beat in played.beats]
    assert {"#3", "← chances, group by group"} <= words


def test_every_point_may_become_a_centroid():
    story = tell("seeding", {"x": [0, 1, 3], "who": ["A & B", "C", "D #1"]}, k=3, label="who")
    _, faults, words = walk("seeding", story)
    assert faults == []
    assert {"A & B", "C", "D #1", "Only one point is left to draw."} <= words


@pytest.mark.parametrize("options", [{"init": "random"}, {"start": "1;9"}, {"k": 1}])
def test_a_start_without_weighted_draws_is_refused(options):
    with pytest.raises(NothingToShow, match="no D² draws"):
        tell("seeding", data="six", **options)


def crowded_view(story):
    stage = Stage(story.data, Box(100, 140, 1300, 800))
    return CrowdedView(stage, story.crowded, story.groups, Box(1340, 140, 1840, 800))


def badges_touching(outline, view):
    line = outline.line.outline
    sides = ConvexHull(line).equations
    spots = np.array([badge.at for badge in view.board.centroids.badges])
    return np.flatnonzero((spots @ sides[:, :2].T + sides[:, 2]).max(1) < 29).tolist()


def test_groups_that_lie_apart_keep_their_outlines_through_the_loop():
    view = crowded_view(story_of("seeding"))
    assert view.lasting == [view.shared, view.empty]


def test_an_outline_touches_only_the_badges_that_its_label_counts():
    kinds = set()
    for seed, spread in enumerate([1.2, 1.5, 1.8, 1.8]):
        story = tell("seeding", blobs(6, 5, spread=spread, seed=seed)[:, :5], k=6, columns="all")
        view = crowded_view(story)
        for mark, counted in ((view.shared, story.crowded.crowd.tolist()), (view.empty, [])):
            kinds.add(type(mark))
            if isinstance(mark, GroupOutline):
                assert badges_touching(mark, view) == counted
            else:
                assert mark not in view.lasting
    assert kinds == {GroupOutline, GroupDots}


def test_the_outline_for_none_goes_if_a_centroid_ends_in_it():
    story = story_of("seeding")
    run = story.crowded.run
    ends = np.array(run.centroids)
    ends[0] = story.data.points[story.groups == story.crowded.empty].mean(0)
    with patch.object(type(run), "centroids", ends):
        view = crowded_view(story)
    assert view.lasting == [view.shared]
