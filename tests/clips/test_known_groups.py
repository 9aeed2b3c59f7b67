"""What `loop`, `trap` and `choose-k` say about groups whose names are known."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest

from harness import blobs, story_of, tell, timeline, walk
from kmeans_core.stories.loop import Mix
from kmeans_scenes.direction import Direction
from kmeans_scenes.group_names import group_names, shortened
from kmeans_scenes.loop.comparison import table_caption
from kmeans_scenes.loop.table_plan import plan_table
from kmeans_scenes.parts.layout import WIDE, stacked
from kmeans_scenes.trap.wording import labels, merged_caption, shared_caption

BIRDS = ["Auk", "Booby", "Crane"]
told = cache(tell)


def named(values, names):
    return {"x": values[:, 0], "y": values[:, 1], "kind": [names[int(g)] for g in values[:, 2]]}


def captions(clip, story):
    return {beat.name: beat.caption for beat in timeline(clip, story).beats}


@cache
def many_groups():
    values = blobs(30, each=12, spread=2.0)
    names = [f"A group with a very long name, number {g}" for g in range(30)]
    return tell("loop", named(values, names), truth="kind", k=20, seed=0)


def test_loop_ends_on_the_crosstab_and_names_its_worst_mix():
    story = told("loop", data="iris")
    species = np.array(story.data.group_names)[story.data.truth]
    expected = pd.crosstab(species, story.run.labels + 1)
    played, faults, words = walk("loop", story)
    assert faults == [] and played.beats[-1].name == "groups"
    assert story.crosstab.tolist() == expected.to_numpy().tolist()
    assert {*expected.index, *map(str, expected.to_numpy().ravel())} <= words
    cluster = expected.loc["versicolor"].idxmax()
    _setosa, most, fewer = expected[cluster]
    mixed = f"Cluster {cluster} mixes versicolor ({most}) with virginica ({fewer})."
    assert played.beats[-1].caption == mixed


@pytest.mark.parametrize("box", [WIDE.body, WIDE.panel, stacked(1).body, stacked(16 / 9).body])
def test_a_table_that_is_too_large_adds_up_the_smallest(box):
    story = many_groups()
    plan, rows = plan_table(story, box), (story.data.truth, story.run.labels)
    down, across = rows if plan.groups_are_rows else rows[::-1]
    expected = [
        [(np.isin(down, r.members) & np.isin(across, c.members)).sum() for c in plan.columns]
        for r in plan.rows
    ]
    assert plan.counts.tolist() == expected and plan.counts.sum() == story.data.n
    assert plan.width <= box.width and plan.height <= box.height
    groups = plan.rows if plan.groups_are_rows else plan.columns
    assert len({head.words for head in groups}) == len(groups)


def test_a_large_table_can_be_read_in_a_square_frame():
    assert walk("loop", many_groups(), Direction(proportion=1))[1] == []


def test_a_tie_for_second_place_names_neither_group():
    story = replace(told("loop", data="iris"), mix=Mix(1, (1, 0, 2), (64, 3, 3)))
    caption, facts = table_caption(story)
    assert caption.format_map(facts) == "Cluster 2 is mostly versicolor: 64 of 70."


def test_built_in_shapes_have_no_named_groups():
    assert "groups" not in captions("loop", story_of("loop"))
    assert story_of("trap").shared_group is None and story_of("choose-k").known is None


def test_codes_are_not_taken_for_clusters_and_cut_names_stay_apart():
    data = replace(story_of("loop").data, truth_column="ill")
    assert group_names(replace(data, group_names=("1", "B", "Ox"))) == ("Group 1", "Group B", "Ox")
    assert group_names(replace(data, group_names=("no", "Yes"))) == ("ill = no", "ill = Yes")
    assert shortened(["Northern region A", "Northern region B"], 10) == ("North…on A", "North…on B")


def test_trap_names_the_groups_that_are_split_and_merged():
    story = told("trap", data="iris", names="Small,Medium,Large")
    counts = pd.crosstab(story.data.truth, story.unlucky.labels).to_numpy()
    assert counts[0].max() < 45 and counts[1:].min(0).max() >= 45
    played, faults, words = walk("trap", story)
    assert faults == [] and {"Small", "Medium", "Large"} <= words
    said = {beat.name: beat.caption for beat in played.beats}
    assert said["merged"] == "setosa is split; versicolor and virginica are merged."
    assert all(
        any(name in each for each in words - {*said.values()}) for name in story.data.group_names
    )


def test_a_group_that_loses_a_few_strays_is_not_called_split():
    story = told("trap", data="wine")
    shares = pd.crosstab(story.data.truth, story.unlucky.labels, normalize="index").max(axis=1)
    assert shares[story.shared_group] > 0.9 > shares[list(story.merged_groups)].min()
    assert "split" not in shared_caption(story, story.shared)[0] + labels(story, story.shared)[0]
    assert "mostly" in merged_caption(story, story.merged)[0]


def test_trap_names_no_group_that_the_good_run_does_not_find():
    values = blobs(4)
    values[:, 2] = np.arange(len(values)) % 3
    story = tell("trap", named(values, BIRDS), truth="kind", k=4)
    assert story.faults and story.shared_group is None and story.merged_groups == ()


@pytest.mark.parametrize(
    ("kinds", "caption"),
    [
        (np.arange(90) // 30, "Both tests point to the true number of groups: 3."),
        (np.arange(90) // 60, "Both tests say 3, but the true number of groups is 2."),
        (np.arange(90) % 3, "The number agrees, but these are not the true groups."),
        (np.arange(90) // 10, "The true number of groups, 9, is beyond every k tried."),
    ],
)
def test_choose_k_compares_with_the_known_number(kinds, caption):
    values = blobs(3, each=30)
    values[:, 2] = kinds
    story = tell("choose-k", named(values, "abcdefghi"), truth="kind", max_k=5)
    played, faults, words = walk("choose-k", story)
    assert faults == [] and played.beats[-1].caption == caption
    assert f"{len(set(kinds))} true groups" in words
