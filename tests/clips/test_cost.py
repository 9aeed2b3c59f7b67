"""`cost`: the counts, and captions that stay true on little data."""

from itertools import combinations

import numpy as np
import pytest

from harness import digest, frames, narrated, story_of, tell, timeline, walk
from kmeans_core.errors import NothingToShow
from kmeans_core.stories.cost import Work
from kmeans_scenes.cost.ledger import Ledger
from kmeans_scenes.direction import Direction
from kmeans_scenes.parts.layout import BODY


def captions(story):
    return {beat.name: beat.caption for beat in timeline("cost", story).beats}


def narration(story):
    return {beat.name: beat.narration for beat in timeline("cost", story).beats}


@pytest.mark.parametrize("n", [1, 2, 6, 37])
def test_all_pairs_are_counted_once(n):
    assert Work(n, 2).all_pairs == len(list(combinations(range(n), 2)))


def test_the_counters_reach_the_counts():
    played, _, words = walk("cost", story_of("cost"))
    assert {"5", "1,500", "299", "44,850", "5,000,000", "499,999,500,000"} <= words
    assert "about 100,000 rounds" in played.beats[-1].caption


def test_on_six_points_the_loop_is_not_called_cheaper():
    story = story_of("cost", "six")
    assert (story.here.one_round, story.here.all_pairs, story.whole_run) == (12, 15, 24)
    said = captions(story)
    assert "times as many" not in said["all-pairs"]
    assert "only" not in said["whole-run"]


def test_it_says_when_only_some_lines_are_drawn():
    def owns_up(shape):
        return any("sample" in each for each in walk("cost", story_of("cost", shape))[2])

    assert owns_up("customers")
    assert not owns_up("six")


def test_two_points_in_one_cluster():
    story = tell("cost", np.array([[0.0], [1]]), k=1)
    assert walk("cost", story)[1] == []
    assert captions(story)["averages"].startswith("Then 1 average,")


def test_one_point_is_refused():
    with pytest.raises(NothingToShow, match="more rows"):
        tell("cost", np.array([[3.0]]), k=1)


def test_the_tiles_and_their_block_are_labelled_without_a_voice():
    words = walk("cost", story_of("cost"))[2]
    assert {"each tile is one distance", "customer", "5 centroids", "300"} <= words
    assert {"one round", "5 rounds", "area = number of distances"} <= words


@pytest.mark.parametrize(
    ("shape", "block", "pairs", "run"),
    [
        ("customers", "zoom out", "about 30 times the work", "7,500 distances, which is still"),
        ("six", "aside", "no big advantage", "saves nothing"),
    ],
)
def test_the_voice_claims_only_the_saving_that_there_is(shape, block, pairs, run):
    said = narration(story_of("cost", shape))
    assert block in said["block"]
    assert pairs in said["all-pairs"]
    assert run in said["whole-run"]


def test_doubling_many_points_doubles_a_round_and_about_quadruples_the_pairs():
    large = story_of("cost").large
    half = Work(large.n // 2, large.k)
    assert large.one_round == 2 * half.one_round
    assert large.all_pairs == pytest.approx(4 * half.all_pairs, rel=1e-5)


def test_one_centroid_is_narrated_without_a_choice():
    story = tell("cost", np.array([[0.0], [1]]), k=1)
    played, faults, _ = walk("cost", story, narrated(timeline("cost", story)))
    assert faults == []
    assert "just one distance" in played.beats[1].narration


@pytest.mark.parametrize(("n", "owns_up"), [(300, False), (9000, True)])
def test_a_block_that_is_drawn_too_wide_says_so(n, owns_up):
    ledger = Ledger(Work(n, 3), 5, "point", BODY.right_part(676))
    ledger.zoom_out().finish()
    assert not ledger.thin_note.words
    ledger.count_first_pairs(1).finish()
    assert ("thinner" in ledger.thin_note.words) == owns_up


@pytest.mark.parametrize(("n", "k"), [(300, 5), (4000, 5), (4000, 20), (100_000, 2)])
def test_the_block_is_wide_alone_and_then_shares_its_scale_with_the_pairs(n, k):
    ledger = Ledger(Work(n, k), 5, "point", BODY.right_part(676))
    ledger.zoom_out().finish()
    assert ledger.grid.boxes[0].width > 200
    narrowing = ledger.count_first_pairs(1)
    for progress in (0, 0.3, 0.6):
        narrowing.interpolate(progress)
        block, row = ledger.grid.boxes[0], ledger.triangle.box
        assert row.width / block.width == pytest.approx(int(ledger.pairs.value.words) / k)
        assert block.right < row.left


def test_each_of_the_last_beats_has_its_own_picture_without_a_voice():
    story = story_of("cost")
    times = [beat.still for beat in timeline("cost", story).beats[-3:]]
    stills = frames("cost", story, times, direction=Direction(captions=False))
    assert len(set(map(digest, stills))) == 3
