import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

from harness import blobs, frames, narrated, narration_faults, story_of, tell, timeline, walk
from kmeans_core.numbers import with_power
from kmeans_core.stories.profile import Standing
from kmeans_core.stories.profile.columns import Rounding
from kmeans_scenes.direction import Direction
from kmeans_scenes.parts.layout import BODY
from kmeans_scenes.parts.text import Text
from kmeans_scenes.profile.captions import verdict
from kmeans_scenes.profile.script import description
from kmeans_scenes.profile.summary import Summary


def captions(story, **direction):
    played = timeline("profile", story, Direction(**direction))
    return {beat.name: beat.caption for beat in played.beats}


def shoppers():
    """Five groups, of which one lies in the middle, with a column that has gaps."""
    rng = np.random.default_rng(0)
    centres = np.repeat([(20, 80), (25, 20), (55, 50), (85, 85), (95, 15)], 30, axis=0)
    pay, spend = rng.normal(centres, 4).T
    age = np.where(np.arange(150) % 7, 20 + pay / 3 + rng.normal(0, 3, 150), np.nan)
    who = [f"shopper {i}" for i in range(150)]
    return pd.DataFrame({"who": who, "pay (k$)": pay, "spend": spend, "age": age})


def told(**settings):
    return tell("profile", shoppers(), k=5, columns="pay (k$),spend", **settings)


def test_it_shows_the_run_of_loop():
    shown, loop = story_of("profile").run, story_of("loop").run
    assert (shown.labels == loop.labels).all() and (shown.centroids == loop.centroids).all()


@pytest.mark.parametrize("log", [False, True])
def test_means_are_those_of_pandas_in_the_files_units(log):
    story, frame = told(log=log), shoppers().drop(columns="who")
    assert [(c.name, c.is_used) for c in story.columns] == [
        ("pay (k$)", True),
        ("spend", True),
        ("age", False),
    ]
    means = frame.groupby(story.run.labels).mean()
    for column in story.columns:
        assert column.means == pytest.approx(means[column.name].to_numpy())
        assert column.overall == pytest.approx(frame[column.name].mean())


def test_each_cluster_is_described_named_and_given_its_typical_row():
    story = told(label="who", names="Eager,Frugal,Typical,Best,Untapped")
    played, faults, words = walk("profile", story)
    assert faults == []
    assert [beat.caption for beat in played.beats if beat.name.startswith("cluster-")] == [
        "Cluster 1: lowest pay, high spend.",
        "Cluster 2: low spend and pay.",
        "Cluster 3 is near the average in every column used.",
        "Cluster 4: highest spend, high pay.",
        "Cluster 5: highest pay, lowest spend.",
    ]
    nearest = cdist(story.run.centroids, story.data.points).argmin(1)
    assert {"age (not used)", "Untapped", *(f"typical: shopper {i}" for i in nearest)} <= words


def test_a_course_can_reword_any_clusters_beat():
    rewordings = {"cluster-3": "{cluster_name}: {size} of them, or {share}."}
    said = captions(told(names="A,B,Typical,D,E"), rewordings=rewordings)
    assert said["cluster-3"] == "Typical: 30 of them, or 20%."


def test_nobody_is_highest_where_the_figures_look_equal():
    rows = [(0, 0), (0, 1), (80, 0), (80, 1), (80.1, 90), (80.1, 91)]
    story = tell("profile", np.array(rows, dtype=float), k=3)
    across = [t.standing for p in story.profiles for t in p.traits if t.column.index == 0]
    assert across == [Standing.LOWEST, Standing.HIGH, Standing.HIGH]


def test_the_new_point_is_measured_in_the_clustered_space():
    story = told(log=True)
    logs = np.log(story.data.values)
    point = (np.log(story.newcomer.values) - logs.mean(0)) / logs.std(0)
    assert story.newcomer.distances == pytest.approx(cdist([point], story.run.centroids)[0])


def test_of_many_columns_those_that_differ_most_are_shown_and_every_mean_is():
    values = np.random.default_rng(1).normal(size=(240, 60))
    groups = np.repeat(np.arange(12), 20)
    values[:, [7, 11, 30, 42, 59]] += 30 * np.random.default_rng(2).normal(size=(12, 5))[groups]
    story = tell("profile", values, k=12, columns="all", scale=False)
    assert [column.index for column in story.columns] == [7, 11, 30, 42, 59]
    played, faults, words = walk("profile", story)
    assert faults == []
    assert {c.rounding.figure(mean) for c in story.columns for mean in c.means} <= words
    assert "the 5 of 60 columns that best set the clusters apart" in words
    ending = [(beat.name, beat.facts.get("last")) for beat in played.beats[-3:]]
    assert ending == [("table", "6"), ("table-2", "12"), ("summary", None)]


@pytest.mark.parametrize("k", [9, 11, 20])
def test_the_last_frame_has_every_cluster_and_says_what_it_leaves_out(k):
    values = blobs(k, each=6, columns=7)[:, :7]
    names = [f"A rather long name {j}" for j in range(k)]
    story = tell("profile", values, k=k, columns="all", names=names)
    summary = Summary(story, BODY)
    texts = [each for each in summary.get_family() if isinstance(each, Text)]
    words = [text.words for text in texts]
    means = pd.DataFrame(values).groupby(story.run.labels).mean()
    for column in summary.columns:
        assert {column.rounding.figure(mean) for mean in means[column.index]} <= set(words)
    assert {str(j + 1) for j in range(k)} <= set(words)
    assert words[-1].endswith(f"left out: {7 - len(summary.columns)} more columns")
    shown = [t for each in story.profiles for t in each.traits if t.column in summary.columns]
    assert len(summary.shades) == len(shown) > 0
    assert min(text.size for text in texts) >= 34
    assert not any(first.box.overlaps(second.box) for first, second in combinations(texts, 2))


def test_the_first_page_comes_back_from_the_plot_as_it_was():
    story, bare = tell("profile", blobs(10, each=8, seed=0)[:, :2], k=10), Direction(bare=True)
    assert story.newcomer.cluster < 5
    ends = {beat.name: beat.end - 1e-4 for beat in timeline("profile", story, bare).beats}
    before, after = frames("profile", story, [ends["average"], ends["expect"]], direction=bare)
    assert np.abs(before.astype(int) - after).max() < 30


def test_the_column_that_sets_a_small_cluster_apart_is_shown():
    rng = np.random.default_rng(0)
    groups = np.repeat(np.arange(3), [60, 60, 10])
    values = rng.normal(size=(130, 6)) * (0.01, 0.01, 0.01, 0.01, 0.01, 1)
    values[:, :5] += np.array([-9, 9, 0])[groups, None]
    values[:, 5] += 12 * (groups == 2)
    said = captions(tell("profile", dict(zip("abcdef", values.T, strict=True)), k=3, columns="all"))
    assert said["cluster-2"] == "Cluster 2 has the highest f."


def test_a_cluster_whose_column_has_no_room_is_not_described_by_a_lesser_one():
    groups = np.repeat(np.arange(6), [30, 28, 26, 24, 22, 10])
    values = np.random.default_rng(0).normal(size=(140, 6)) + 40 * np.eye(6)[groups]
    story = tell("profile", dict(zip("abcdef", values.T, strict=True)), k=6, columns="all")
    j = story.run.labels[-1] + 1
    assert captions(story)[f"cluster-{j}"] == f"Cluster {j} stands out in f, not shown here."


def test_the_voice_gives_the_typical_row_and_the_range_that_pandas_finds():
    story, frame = told(), shoppers()
    beats = {beat.name: beat for beat in timeline("profile", story).beats}
    row = frame.iloc[cdist(story.run.centroids, story.data.points)[story.largest].argmin()]
    assert f"pay {row['pay (k$)']:.0f}, and spend {row.spend:.0f}." in beats["typical"].narration
    j, column = story.most_varied
    own = frame[column.name][story.run.labels == j]
    assert f"ranges from {own.min():.0f} to {own.max():.0f}." in beats["vary"].narration


def test_a_tiny_cluster_gets_its_warning_even_with_a_name_and_two_traits():
    values = np.vstack([blobs(4, each=20)[:, :2], (40, 40), (41, 41)])
    story = tell("profile", values, k=3, names="A,B,C")
    j = story.run.labels[-1]
    assert len(story.profiles[j].traits) == 2
    beats = [beat for beat in timeline("profile", story).beats if "has only" in beat.narration]
    assert [beat.name for beat in beats] == [f"cluster-{j + 1}"]
    assert "only 2 points" in beats[0].narration and not list(narration_faults(beats[0]))


def test_only_the_highest_or_lowest_cluster_is_said_to_stand_out():
    story = tell("profile", blobs(5, columns=1, each=8)[:, :1], k=5)
    lines = {j: description(story, j)[0] for j in range(5)}
    singled_out = [j for j in lines if re.search("stands out|What sets", lines[j].words)]
    assert singled_out
    for j in singled_out:
        means = lines[j].column.means
        assert means[j] == (means.max() if "high" in lines[j].words else means.min())


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(("last", "claim"), [(84, "is marked by"), (130, "stands out for")])
def test_a_cluster_stands_out_only_with_a_clear_lead(sign, last, claim):
    x = np.repeat([0.0, last, 80], 10) + np.tile([-1, 1], 15)
    y = np.repeat([0.0, 50, 100], 10)
    start = f"0,0;{sign * last},50;{sign * 80},100"
    story = tell("profile", {"x": sign * x, "y": y}, k=3, start=start, scale=False)
    (trait,) = story.profiles[1].traits
    assert trait.lead == pytest.approx((last - 80) / x.std())
    assert claim in description(story, 1)[0].words
    assert f"has the {'highest' if sign > 0 else 'lowest'}" in verdict(story, 1).caption


@pytest.mark.parametrize(("sign", "side"), [(1, "high"), (-1, "low")])
def test_two_clusters_do_not_both_stand_out_in_a_column_that_has_no_room(sign, side):
    groups = np.repeat(np.arange(7), [30, 28, 26, 24, 22, 10, 10])
    centres = 40 * np.eye(6)[[0, 1, 2, 3, 4, 5, 5]]
    centres[6] += (14, 14, 14, 14, 14, 1)
    values = sign * np.random.default_rng(0).normal(centres[groups], 4)
    start = ";".join(",".join(map(str, centre)) for centre in sign * centres)
    story = tell("profile", dict(zip("abcdef", values.T, strict=True)), columns="all", start=start)
    for j in story.run.labels[[-11, -1]]:
        assert f"is {side} in {{first}}, not shown" in verdict(story, j).caption
        assert f"is {side} in {{column}}" in description(story, j)[0].words


@pytest.mark.parametrize("shape", ["twenty clusters", "awkward numbers and names", "named", "one"])
def test_it_is_narrated_in_every_branch(shape):
    if shape == "named":
        story = told(label="who", names="Eager,Frugal,,Best,Untapped")
    elif shape == "one":
        story = tell("profile", np.array([[3.0]]), k=1)
    else:
        story = story_of("profile", shape)
    played, faults, _ = walk("profile", story, narrated(timeline("profile", story)))
    assert faults + [fault for beat in played.beats for fault in narration_faults(beat)] == []


def test_a_strip_frames_the_bulk_and_an_outlier_keeps_its_true_mean():
    story = tell("profile", np.vstack([blobs(4)[:, :2], (4e11, 3)]), k=3)
    column = story.columns[0]
    assert column.high < 20 and column.overflows and column.means.max() == 4e11
    assert walk("profile", story)[1] == []


@pytest.mark.parametrize(
    ("means", "bulk", "figures"),
    [
        ([25.7, 87.8, 60.6], 120, ["26", "88", "61"]),
        ([0.021, 0.874, 0.37], 1, ["0.02", "0.87", "0.37"]),
        ([2.1e12, 8.46e12, 5e12], 9e12, ["2.1×10¹²", "8.5×10¹²", "5.0×10¹²"]),
        ([2.1e-9, 8.46e-9, 5e-9], 9e-9, ["2.1×10⁻⁹", "8.5×10⁻⁹", "5.0×10⁻⁹"]),
        ([0, 1, 0.35], 1, ["0.00", "1.00", "0.35"]),
        ([0.6, 16.2, 1.4], 20, ["0.6", "16.2", "1.4"]),
        ([1.7e9, 1.7e9 + 300], 400, ["1.7000000×10⁹", "1.7000003×10⁹"]),
        ([7, 7, 7], 0, ["7", "7", "7"]),
    ],
)
def test_figures_have_the_digits_that_tell_means_apart(means, bulk, figures):
    rounding = Rounding.of(np.array(means, dtype=float), bulk, is_year=False)
    assert [with_power(rounding.figure(mean), rounding.power) for mean in means] == figures


def test_years_are_written_as_years():
    story = tell("profile", {"born": np.array([1950.0, 1952, 1990, 1992])}, k=2)
    assert {"1951", "1991", "all: 1971"} <= walk("profile", story)[2]


@pytest.mark.parametrize("values", [[[1.0, 5], [2, 5], [4, 5]], [[3.0]]])
def test_one_cluster_is_the_average(values):
    story = tell("profile", np.array(values), k=1)
    played, faults, _ = walk("profile", story)
    assert faults == []
    assert any("it is the average" in beat.caption for beat in played.beats)


def test_long_names_fit_a_bare_frame():
    names = ",".join(f"Customers who are hard to describe {j}" for j in range(4))
    headings = [f"AnExtremelyLongHeading_without_any_spaces_{i}" for i in range(5)]
    values = dict(zip(headings, blobs(4, columns=5).T, strict=False))
    story = tell("profile", values, k=4, columns="all", names=names)
    assert walk("profile", story, Direction(bare=True))[1] == []
