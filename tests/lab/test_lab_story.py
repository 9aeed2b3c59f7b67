"""What the lab plays, and the command that writes it."""

import numpy as np
import pytest
from click.testing import CliRunner

from harness import blobs
from kmeans_clips.cli import main
from kmeans_core.algorithm.lloyd import kmeans
from kmeans_core.data.builtin import customers, iris, six
from kmeans_core.data.dataset import Dataset
from kmeans_core.search.request import Request
from kmeans_core.stories.lab import tell


def test_six_by_hand():
    story = tell(Request.checked(six()), 5000)
    steps = list(story.steps(story.run))
    assert [step.inertia for step in steps] == [None, 43, 4, 4, 4]
    borders = [step.cells[0][:, 0].max() for step in steps if step.cells]
    assert borders == pytest.approx(story.place(np.array([[5], [5.5]]))[:, 0])
    assert story.pools["unlucky"] == ()


def test_the_starts_are_those_of_their_seeds_and_the_unlucky_one_is_trapped():
    data = customers()
    story = tell(Request.checked(data), 5000)
    for init in ("random", "k-means++"):
        found = [story.runs[place].inertia for place in story.pools[init]]
        assert found == [kmeans(data.points, 5, init, seed).inertia for seed in range(len(found))]
    assert story.runs[story.pools["unlucky"][0]].inertia >= 1.25 * story.best


def test_a_pca_view_has_no_cells():
    story = tell(Request.checked(iris()), 5000)
    assert [step.cells for step in story.steps(story.run) if step.cells] == []


def test_a_sample_is_drawn_but_the_run_uses_every_row():
    data = Dataset(blobs(3)[:, :2], ("x", "y"))
    story = tell(Request.checked(data, 3, seed=1), 50)
    last = list(story.steps(story.run))[-1]
    assert len(last.labels) == 50
    assert last.inertia == kmeans(data.points, 3, seed=1).inertia


def test_a_large_table_makes_a_modest_page(lab_file, tmp_path):
    np.savetxt(table := tmp_path / "large.csv", blobs(4, each=1500)[:, :2], delimiter=",")
    path = lab_file(str(table), "-k", "4")
    assert "6,000 points (5,000 drawn)" in path.read_text("utf-8")
    assert path.stat().st_size < 500_000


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
