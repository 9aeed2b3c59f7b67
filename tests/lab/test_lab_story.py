"""What the lab is given, and the command that writes it."""

import numpy as np
import pytest
from click.testing import CliRunner

from harness import blobs
from kmeans_clips.cli import main
from kmeans_core.algorithm.lloyd import kmeans
from kmeans_core.data.builtin import customers, six
from kmeans_core.data.dataset import Dataset
from kmeans_core.search.every_k import lowest_inertias
from kmeans_core.search.request import Request
from kmeans_core.stories.lab import tell


def test_the_starts_are_those_of_their_seeds_and_the_unlucky_one_is_trapped():
    data = customers()
    story = tell(Request.checked(data), 5000)
    for k, init in ((5, "random"), (5, "k-means++"), (3, "random"), (12, "k-means++")):
        for seed, place in enumerate(story.pools[k][init]):
            assert (story.starts[place].centroids == kmeans(data.points, k, init, seed).start).all()
    assert story.runs[story.pools[5]["unlucky"][0]].inertia >= 1.25 * story.best


def test_the_best_for_each_k_is_about_as_low_as_that_of_many_restarts():
    points = blobs(9, each=20)[:, :2]
    bests = lowest_inertias(points, 12, points[:2])
    assert list(bests.values()) == sorted(bests.values(), reverse=True)
    for k in (1, 4, 7, 9, 12):
        assert bests[k] == pytest.approx(kmeans(points, k, restarts=30).inertia, rel=0.02)


def test_k_goes_no_higher_than_the_distinct_points():
    story = tell(Request.checked(six()), 5000)
    assert story.bests == pytest.approx({1: 77.5, 2: 4, 3: 2.5, 4: 1, 5: 0.5, 6: 0})
    assert story.pools[2]["unlucky"] == ()


def test_a_sample_has_enough_distinct_points_for_k():
    values = np.zeros((10_050, 1))
    values[[17, 4000]] = [[5], [9]]
    story = tell(Request.checked(Dataset(values, ("x",)), 3), 50)
    assert story.sampled
    assert np.unique(values[story.rows]).tolist() == [0, 5, 9]


def test_a_table_too_large_to_draw_is_still_run_whole_in_a_modest_page(lab_file, table):
    path = lab_file(table(blobs(4, each=1300)[:, :2]), "-k", "4")
    assert "5,200 points (5,000 drawn)" in path.read_text("utf-8")
    assert "use a sample" not in path.read_text("utf-8")
    assert path.stat().st_size < 400_000


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "lab.mp4"], "end its name in .html"),
        (["-k", "21", "-o", "lab.html"], "20 clusters at most"),
        (["--theme", "pink", "-o", "lab.html"], "no theme 'pink'"),
        (["--terms", "centroid", "-o", "lab.html"], "pairs of short words"),
    ],
)
def test_mistakes_are_explained_and_write_nothing(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["lab", *arguments])
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.stderr
