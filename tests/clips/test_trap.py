"""`trap`: the search, the remarks and the carry."""

import numpy as np
import pytest

from harness import blobs, frames, narrated, narration_faults, story_of, tell, timeline, walk
from kmeans_clips.notes import notes_of
from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.algorithm.lloyd import kmeans
from kmeans_core.data.builtin import customers
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import NothingToShow
from kmeans_core.search.request import Earlier, Request
from kmeans_core.search.traps import find_trap
from kmeans_scenes.direction import Direction
from kmeans_scenes.parts.layout import stacked
from kmeans_scenes.trap.boxes import arrange

CORNERS = np.array([[0.0, 0], [0, 1], [4, 0], [4, 1]])


def captions(story):
    return {beat.name: beat.caption for beat in timeline("trap", story).beats}


def test_both_runs_settle_and_one_is_far_worse():
    story = story_of("trap")
    for run in (story.good, story.unlucky):
        assert run.converged
        assert (np.diff(run.half_steps) <= 1e-9).all()
    assert story.good.inertia == pytest.approx(kmeans(story.data.points, 5, restarts=20).inertia)
    assert story.ratio >= 1.25
    assert 35 <= timeline("trap", story).duration <= 55


def test_the_note_gives_the_unlucky_run_again():
    story = story_of("trap")
    _, init, _, seed = notes_of(story)[-1].split(": ")[1].split()
    again = tell("trap", init=init, seed=int(seed))
    np.testing.assert_array_equal(again.unlucky.start, story.unlucky.start)


@pytest.mark.parametrize("shape", ["customers", "twenty clusters"])
def test_shared_clusters_share_their_number(shape):
    story = story_of("trap", shape)
    same = np.isclose(squared_distances(story.good.centroids, story.unlucky.centroids), 0)
    assert same.any()
    assert same.sum() == same.diagonal().sum()


def test_the_marks_are_true():
    story = story_of("trap")
    labels, truth = story.unlucky.labels, story.data.truth
    assert len(story.shared.clusters) == len(story.merged.groups) == 2
    for cluster in story.shared.clusters:
        assert set(truth[labels == cluster]) == set(story.shared.groups)
    for group in story.merged.groups:
        assert set(labels[truth == group]) == set(story.merged.clusters)


@pytest.mark.parametrize("shape", ["customers", "one column", "five columns", "twenty clusters"])
def test_the_carry_climbs_and_then_the_loop_reaches_the_best(shape):
    story = story_of("trap", shape)
    carry = story.carry
    top = squared_distances(story.data.points, carry.route.centroids(carry.summit))
    assert top.min(1).sum() == pytest.approx(story.unlucky.inertia * (1 + carry.climb))
    np.testing.assert_array_equal(carry.route.labels(carry.summit), top.argmin(1))
    assert carry.climb > 0
    assert (carry.run.start != story.unlucky.centroids).any(1).sum() == 1
    assert carry.run.inertia <= 1.01 * story.good.inertia


def test_the_rows_that_need_the_stray_centroid_are_nearer_to_another():
    story = story_of("trap")
    rows = story.data.points[story.out_of_reach]
    before, after = (squared_distances(rows, run.centroids) for run in story.runs[1:])
    assert story.stray in story.shared.clusters
    assert len(rows) > 30
    assert (before.argmin(1) != story.stray).all()
    assert after[:, story.stray].sum() < before.min(1).sum()


def test_only_a_climb_too_slight_to_see_is_magnified():
    values = np.add.outer([0, 3, 100, 130], [-0.1, 0.1]).reshape(-1, 1)
    slight = tell("trap", values, start="0;3;115")
    assert slight.carry.climb < 0.03
    for story, is_magnified in ((slight, True), (story_of("trap"), False)):
        _, faults, words = walk("trap", story)
        assert faults == []
        assert any("magnified" in each for each in words) == is_magnified


def test_four_corners_show_sixteen_against_one():
    story = tell("trap", CORNERS, start="2,0;2,1", scale=False)
    assert (story.good.inertia, story.unlucky.inertia) == (1, 16)
    assert story.faults == []
    played, faults, words = walk("trap", story)
    assert faults == []
    assert {"1", "16", "Both stop. One has 16 times the inertia."} <= words
    assert "neither inertia ever rises" in played.beats[2].caption


@pytest.mark.parametrize(
    ("width", "excess"), [(1.2, "44% more"), (4, "16 times the"), (200, "far more")]
)
def test_the_comparison_suits_the_ratio_and_a_course_can_reword_it(width, excess):
    start = f"{width / 2},0;{width / 2},1"
    story = tell("trap", CORNERS * (width / 4, 1), start=start, scale=False)
    assert captions(story)["compare"] == f"Both stop. One has {excess} inertia."
    reworded = Direction(rewordings={"compare": "It has {excess} cost."})
    assert f"It has {excess} cost." in walk("trap", story, reworded)[2]


def test_a_trap_that_needs_two_carries_gets_none():
    values = np.add.outer([0, 10, 100, 110, 200, 300], [-1.0, 1]).reshape(-1, 1)
    story = tell("trap", values, start="5;105;199;201;299;301")
    assert (story.good.inertia, story.unlucky.inertia) == (12, 208)
    assert story.carry is None
    assert "climb" not in captions(story)
    assert story.nudge.half_steps[0] > story.nudge.inertia == 208
    played, faults, words = walk("trap", story)
    assert faults == []
    assert "nudged by hand" in words
    assert [fault for beat in played.beats for fault in narration_faults(beat)] == []
    assert walk("trap", story, narrated(played))[1] == []
    assert 35 <= played.duration <= 55


def test_true_groups_that_the_good_run_misses_do_not_explain_the_trap():
    values = blobs(4)
    values[:, 2] = np.arange(len(values)) % 4
    story = tell("trap", dict(zip("xyg", values.T, strict=True)), k=4, truth="g")
    np.testing.assert_array_equal(story.groups, story.good.labels)
    assert "truth" not in captions(story)


def test_with_too_few_clusters_a_remark_holds_for_the_true_groups():
    story = tell("trap", data="customers", k=4)
    assert story.shared is None
    for group in story.merged.groups:
        taken = story.unlucky.labels[story.data.truth == group] == story.merged.clusters[0]
        assert taken.mean() > 0.9


def test_no_trap_is_staged():
    with pytest.raises(NothingToShow, match=r"none of the 200 starts.*customers") as refusal:
        tell("trap", data="six")
    assert "-k" not in str(refusal.value)  # No other k was tried.
    with pytest.raises(NothingToShow, match="-k 2"):
        tell("trap", k=1)


def test_a_given_start_that_is_not_trapped_is_refused():
    with pytest.raises(NothingToShow, match="not trapped: it settles at inertia 1, and the best"):
        tell("trap", CORNERS, start="0,0;4,0", scale=False)


def test_earlier_starts_are_kept_while_they_still_make_the_point():
    data = customers()
    found = find_trap(Request(data, 5))
    good, unlucky = (
        Earlier(run.centroids + 0.5, run.centroids) for run in (found.good, found.unlucky)
    )
    edited = Dataset(data.values[1:], data.columns)
    kept = find_trap(Request(edited, 5, earlier=(good, unlucky)))
    np.testing.assert_array_equal(kept.good.start, good.start)
    np.testing.assert_array_equal(np.sort(kept.unlucky.start, 0), np.sort(unlucky.start, 0))
    swapped = find_trap(Request(edited, 5, earlier=(unlucky, good)))
    assert swapped.unlucky.inertia >= 1.25 * swapped.good.inertia


def test_a_kept_pair_keeps_its_numbers():
    story = story_of("trap")
    order = np.arange(5)
    order[list(story.shared.clusters)] = story.shared.clusters[::-1]
    shown = (story.good, story.unlucky.reordered(order))
    earlier = tuple(Earlier(run.start, run.centroids) for run in shown)
    kept = find_trap(Request(story.data, 5, earlier=earlier))
    np.testing.assert_array_equal(kept.unlucky.start, shown[1].start)


def test_on_much_data_the_runs_use_every_row():
    story = tell("trap", blobs(4, each=1500)[:, :2], k=4)
    assert [len(run.labels) for run in story.runs] == [6000] * 3
    assert story.ratio >= 1.25


def test_the_gif_does_not_jump_where_it_leaves_out_the_carry():
    story = story_of("trap")
    beats = {beat.name: beat for beat in timeline("trap", story).beats}
    before, after = frames("trap", story, [beats["merged"].end - 0.01, beats["verdict"].start])
    assert np.abs(before[:240].astype(int) - after[:240]).mean() < 0.02


LAYOUTS = {
    "square": Direction(proportion=1),
    "four by five": Direction(proportion=1.25),
    "upright": Direction(proportion=16 / 9),
    "bare": Direction(bare=True),
    "bare square": Direction(proportion=1, bare=True),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("shape", ["customers", "one column", "five columns"])
def test_every_layout_has_the_same_beats_and_both_inertias(shape, layout):
    story = story_of("trap", shape)
    played, faults, words = walk("trap", story, LAYOUTS[layout])
    assert faults == []
    assert {beat.name: beat.caption for beat in played.beats} == captions(story)
    assert {"Inertia", "Good start", "Unlucky start"} <= words


@pytest.mark.parametrize(
    ("proportion", "extent", "above"),
    [(16 / 9, (1, 3), True), (1.25, (1, 1), True), (1, (1, 1), False), (1, (1, 0), True)],
)
def test_runs_go_above_each_other_when_upright_or_when_that_is_larger(proportion, extent, above):
    good, unlucky = arrange(stacked(proportion), np.array(extent))
    assert (good.whole.bottom < unlucky.whole.top) == above
    assert not good.whole.overlaps(unlucky.whole)
    assert good.picture.width == pytest.approx(unlucky.picture.width)
    assert good.picture.height == pytest.approx(unlucky.picture.height)


def untidy(kind):
    """Five groups, on a grid of whole numbers or with heavy tails and far rows."""
    rng = np.random.default_rng(1)
    centres = np.array([[2, 2], [2, 9], [9, 2], [9, 9], [16, 5]])
    if kind == "repeated":
        return np.round(rng.normal(np.repeat(centres, 100, 0), 0.7))
    values = np.repeat(centres, 80, 0) + 0.5 * rng.standard_t(3, (400, 2))
    return np.vstack([values, [[30, 6], [9, 24], [-12, 3], [10, -12]]])


@pytest.mark.parametrize("layout", ["square", "upright", "bare"])
@pytest.mark.parametrize("kind", ["repeated", "far"])
def test_labels_keep_clear_of_badges_and_notes_on_untidy_data(kind, layout):
    story = tell("trap", untidy(kind), k=5)
    assert story.faults
    assert walk("trap", story, LAYOUTS[layout])[1] == []


def test_a_lone_outlier_is_not_called_a_group():
    values = np.array([0, 1, 2, 10, 11, 12, 30.0])[:, None]
    story = tell("trap", values, start="0;1.5;16")
    assert story.unlucky.labels[-1] == story.unlucky.labels[-2]
    assert story.merged is None


def test_a_slice_of_a_rating_scale_is_not_called_a_group():
    values = np.random.default_rng(0).integers(1, (9, 7), (600, 2)).astype(float)
    story = tell("trap", values, start="4.5,2;4.5,5", scale=False)
    assert story.faults == []


def test_no_fault_is_pointed_at_beyond_the_edge():
    rng = np.random.default_rng(0)
    values = rng.normal(np.repeat([[0, 0], [8, 0], [200, 0]], [150, 150, 6], 0), 1)
    story = tell("trap", values, start="4,0;199,0;201,0", scale=False)
    assert story.merged is not None
    assert story.shared is None
