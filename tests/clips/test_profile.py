import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

from harness import blobs, frames, story_of, tell, timeline, walk
from kmeans_core.numbers import with_power
from kmeans_core.stories.profile import Standing
from kmeans_core.stories.profile.columns import Rounding
from kmeans_scenes.direction import Direction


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


def test_of_many_columns_those_that_differ_most_are_shown_and_every_cluster_has_a_page():
    values = np.random.default_rng(1).normal(size=(240, 60))
    groups = np.repeat(np.arange(12), 20)
    values[:, [7, 11, 30, 42, 59]] += 30 * np.random.default_rng(2).normal(size=(12, 5))[groups]
    story = tell("profile", values, k=12, columns="all", scale=False)
    assert [column.index for column in story.columns] == [7, 11, 30, 42, 59]
    played, faults, words = walk("profile", story)
    assert faults == []
    assert {c.rounding.figure(mean) for c in story.columns for mean in c.means} <= words
    assert [beat.caption for beat in played.beats[-2:]] == [
        "Clusters 1 to 6, by size and means.",
        "Clusters 7 to 12, by size and means.",
    ]


def test_the_first_page_comes_back_from_the_plot_as_it_was():
    story, bare = tell("profile", blobs(10, each=8, seed=0)[:, :2], k=10), Direction(bare=True)
    assert story.newcomer.cluster < 5
    stills = {beat.name: beat.still for beat in timeline("profile", story, bare).beats}
    before, after = frames("profile", story, [stills["average"], stills["table"]], direction=bare)
    assert np.abs(before.astype(int) - after).max() < 30


def test_a_cluster_that_differs_only_in_a_hidden_column_is_not_called_average():
    rng = np.random.default_rng(0)
    groups = np.repeat(np.arange(3), [60, 60, 10])
    values = rng.normal(size=(130, 6)) * (0.01, 0.01, 0.01, 0.01, 0.01, 1)
    values[:, :5] += np.array([-9, 9, 0])[groups, None]
    values[:, 5] += 12 * (groups == 2)
    said = captions(tell("profile", dict(zip("abcdef", values.T, strict=True)), k=3, columns="all"))
    assert said["cluster-2"] == "Cluster 2 stands out in f, not shown here."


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
