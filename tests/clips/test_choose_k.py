"""`choose-k`: the best run for each k, the elbow, the silhouette and the verdict."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from harness import blobs, narrated, story_of, tell, timeline, walk
from kmeans_core.errors import NothingToShow
from kmeans_core.stories.choose_k import elbow_of
from kmeans_scenes.choose_k.lecture import recap


def column(*values):
    return np.array(values, dtype=float)[:, None]


def last_caption(story):
    return timeline("choose-k", story).beats[-1].caption


def test_both_ways_find_the_five_segments():
    story = story_of("choose-k")
    assert list(story.inertias) == list(range(1, 9))
    assert (story.elbow, story.peak) == (5, 5)
    assert "agree: k = 5" in last_caption(story)


def test_six_by_hand():
    story = story_of("choose-k", "six")
    assert list(story.inertias.values()) == pytest.approx([77.5, 4, 2.5, 1, 0.5, 0])
    scores = [1 - 1.5 / 8, 1 - 1 / 7, 1 - 1.5 / 6]
    assert story.silhouettes[2] == pytest.approx(np.mean(scores))
    assert (story.example.own, story.example.other, story.elbow) == (1.5, 8, 2)


@pytest.mark.parametrize("shape", ["five columns", "ten rows", "twenty clusters"])
def test_inertia_falls_with_every_k_and_silhouettes_are_scikit_learns(shape):
    from sklearn.metrics import silhouette_score

    story = story_of("choose-k", shape)
    assert all(more.inertia < fewer.inertia for fewer, more in pairwise(story.runs))
    for run in story.runs[1:]:
        expected = silhouette_score(story.data.points, run.labels)
        assert story.silhouettes[run.k] == pytest.approx(expected)


def test_clusters_keep_their_colours_as_one_splits():
    story = story_of("choose-k")
    four, five = (run.labels for run in story.runs[3:5])
    changed = four != five
    assert set(five[changed]) == {4}
    assert set(four[changed]) == {story.parents[4]}


def test_the_range_follows_the_hint_and_the_limit():
    values = blobs(9, each=6)[:, :2]
    largest = [len(tell("choose-k", values, **given).runs) for given in ({"k": 9}, {"max_k": 3})]
    assert largest == [12, 3]


def test_it_stops_at_the_number_of_distinct_points():
    story = tell("choose-k", column(1, 1, 1, 5, 5, 5), k=3)
    assert story.inertias == {1: 24, 2: 0}
    assert (story.elbow, story.peak) == (None, 2)
    played, faults, _ = walk("choose-k", story)
    assert faults == walk("choose-k", story, narrated(played))[1] == []


def test_one_distinct_point_is_refused():
    with pytest.raises(NothingToShow, match="two that differ"):
        tell("choose-k", column(3, 3, 3))


def test_a_cloud_without_groups_has_no_elbow():
    story = tell("choose-k", np.random.default_rng(0).normal(size=(400, 1)))
    assert story.elbow is None
    assert elbow_of({2: 0.6, 3: 0.5, 4: 0.1, 5: 0.09}) == 3


def test_disagreement_is_reported():
    centres = np.repeat([0.0, 6, 40, 46], 20)
    story = tell("choose-k", np.random.default_rng(0).normal(centres, 0.8)[:, None])
    assert (story.elbow, story.peak) == (4, 2)
    assert "elbow says 4, the silhouette 2" in last_caption(story)


def test_a_sampled_silhouette_says_so_and_keeps_a_rare_cluster():
    values = np.append(np.tile([0.0, 1.0], 4000), 1e4)[:, None]
    story = tell("choose-k", values)
    assert story.inertias[3] == 0
    assert any(f"sample of {story.silhouette_rows:,}" in w for w in walk("choose-k", story)[2])


@pytest.mark.parametrize(
    ("kind", "rows"), [("uniform", 60), ("uniform", 50_000), ("normal", 500), ("lognormal", 3000)]
)
def test_no_k_is_suggested_for_one_cloud(kind, rows):
    story = tell("choose-k", getattr(np.random.default_rng(0), kind)(size=(rows, 2)))
    assert "single out no k" in last_caption(story)
    assert recap(story).figure == "No clear k"


def test_the_steps_of_a_scale_are_not_groups():
    story = tell("choose-k", np.random.default_rng(0).integers(1, 8, 300))
    assert "single out no k" in last_caption(story)


def test_level_bars_have_no_peak():
    level = {2: 0.32, 3: 0.31, 4: 0.31, 5: 0.32, 6: 0.33, 7: 0.28, 8: 0.28}
    story = replace(story_of("choose-k"), silhouettes=level, elbow=None)
    assert last_caption(story).startswith("No clear elbow and no clear peak")


def test_groups_that_touch_are_not_said_to_be_absent():
    groups = np.repeat([0, 1, 2], 150)
    values = np.random.default_rng(0).normal(2.6 * groups, 1)
    story = tell("choose-k", {"x": values, "kind": np.array(list("abc"))[groups]}, truth="kind")
    assert story.finds_known_groups
    assert not story.has_groups
    played, faults, words = walk("choose-k", story)
    assert faults == []
    assert "No clear k" in words
    assert "may still be groups" in played.beats[-2].narration
    assert not any("clear groups" in each for each in words)
