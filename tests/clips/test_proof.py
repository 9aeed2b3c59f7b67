"""`proof`: the three sums are real, and nothing stronger than the truth is claimed."""

from itertools import pairwise

import numpy as np
import pytest

from harness import frames, story_of, tell, timeline, walk
from kmeans_clips.notes import notes_of
from kmeans_core.algorithm.distances import inertia, nearest
from kmeans_core.algorithm.lloyd import same_partition
from kmeans_core.errors import NothingToShow
from kmeans_scenes.direction import Direction


def test_the_sums_on_six_worked_by_hand():
    story = tell("proof", data="six", start="1;2")
    # Means 1 and 6.4; then 2 and 3 switch; then means 2 and 9.
    assert story.sums == pytest.approx((53.2, 27.28, 4))
    assert story.round.switched == 2
    assert story.example_distances == pytest.approx((4.4, 1))


@pytest.mark.parametrize("shape", ["customers", "six", "five columns"])
def test_each_sum_is_what_its_label_says(shape):
    story = story_of("proof", shape)
    points, old, new = story.data.points, story.previous, story.round
    pairs = ((old, old), (old, new), (new, new))
    sums = [inertia(points, means.centroids, groups.labels) for means, groups in pairs]
    assert story.sums == pytest.approx(sums)
    assert sums[0] > sums[1] >= sums[2]
    assert old.labels[story.example] != new.labels[story.example]
    assert story.example_distances[0] > story.example_distances[1]


def test_it_takes_apart_the_run_that_loop_shows():
    assert np.array_equal(story_of("proof").run.start, story_of("loop").run.start)


def test_six_gets_another_start_and_all_31_partitions():
    story = story_of("proof", "six")
    assert story.round.switched > 0
    assert "--seed" in notes_of(story)[0]
    wall = [each.labels for each in story.run.rounds[:-1]] + story.unvisited(np.arange(6), 40)
    assert len({tuple(labels == labels[0]) for labels in wall}) == len(wall) == 31
    assert {"31 partitions into 2 groups", "N = 31"} <= set(walk("proof", story)[2])


def test_inertia_falls_strictly_except_in_the_last_round():
    story = story_of("proof")
    *falling, last = (story.run.rounds[index] for index in story.listed)
    assert all(first.inertia > second.inertia for first, second in pairwise(falling))
    assert (last.switched, last.inertia) == (0, falling[-1].inertia)


def test_the_other_partitions_were_never_visited():
    story = story_of("proof")
    others = story.unvisited(np.arange(300), 25)
    assert len(others) == 25
    for labels in others:
        assert len(np.unique(labels)) == 5
        assert not any(same_partition(each.labels, labels) for each in story.run.rounds)


@pytest.mark.parametrize(("shape", "own"), [("customers", True), ("six", False)])
def test_stopping_is_not_being_best(shape, own):
    story = story_of("proof", shape)
    endings = story.endings
    assert (endings.data is story.data) == own
    assert endings.worse.inertia > 1.01 * endings.better.inertia
    for run in (endings.worse, endings.better):
        assert np.array_equal(nearest(endings.data.points, run.centroids), run.labels)
    assert "not always" in timeline("proof", story).beats[-1].caption


def test_a_large_offset_changes_nothing():
    values = np.array([[1.0], [2], [3], [8], [9], [10]]) + 1.7e9
    story = tell("proof", values, start="1700000001;1700000002")
    assert story.sums == pytest.approx((53.2, 27.28, 4), abs=1e-4)


@pytest.mark.parametrize(
    ("settings", "way_out"),
    [({"k": 1}, "-k 2"), ({"k": 6}, "smaller -k"), ({"start": "2;9"}, "Leave out --start")],
)
def test_it_refuses_where_no_point_switches(settings, way_out):
    with pytest.raises(NothingToShow, match=way_out):
        tell("proof", data="six", **settings)


def test_a_partition_is_defined_before_it_is_used():
    beats = timeline("proof", story_of("proof")).beats
    first = next(beat for beat in beats if "partition" in beat.caption + beat.narration)
    assert "called a partition" in first.sentences[0].text


def long_run():
    """Centroids that start at one end of evenly spread points creep along them."""
    return tell("proof", np.arange(400.0)[:, None], start="0;1;2;3;4")


def test_the_marked_cards_account_for_every_round_of_a_long_run():
    story = long_run()
    rounds, stretches = len(story.run.rounds), story.stretches(25)
    assert [index for each in stretches for index in each] == list(range(rounds - 1))
    piles = {f"{each[0] + 1}–{each[-1] + 1}" for each in stretches if len(each) > 1}
    _, faults, words = walk("proof", story)
    assert piles and faults == []
    assert words >= piles | {
        f"{rounds - 1}–{rounds}",
        f"This run: {rounds - 1} partitions in {rounds} rounds",
        f"Inertia after 6 of the {rounds} rounds",
    }


def test_a_short_run_has_a_card_for_each_partition():
    story = story_of("proof")
    assert story.stretches(25) == [range(i, i + 1) for i in range(len(story.run.rounds) - 1)]


def test_partition_and_bound_have_stills_of_their_own_and_a_gif_can_skip_partition():
    story, silent = story_of("proof"), Direction(captions=False)
    beats = {beat.name: beat for beat in timeline("proof", story, silent).beats}
    times = [beats[name].still for name in ("update", "partition", "finite", "bound")]
    times.insert(2, beats["partition"].end - 1e-4)
    shown = np.array(frames("proof", story, times, direction=silent), dtype=int)
    update, partition, after_partition, finite, bound = shown
    for before, still in ((update, partition), (finite, bound)):
        assert (np.abs(still - before).max(2) > 30).mean() > 0.04
    assert np.abs(after_partition - update).max() < 30


def test_the_sum_is_written_out_only_once():
    assert sum("‖" in each for each in walk("proof", story_of("proof"))[2]) == 1


@pytest.mark.parametrize(("shape", "made_up"), [("customers", False), ("six", True)])
def test_the_voice_says_when_the_trap_is_made_up(shape, made_up):
    last = timeline("proof", story_of("proof", shape)).beats[-1]
    assert ("made-up points" in last.narration) == made_up
