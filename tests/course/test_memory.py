"""The same story after the data changes. Stories are told here, and nothing is rendered."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from harness import blobs
from kmeans_clips.course.course_file import read_course
from kmeans_clips.course.lock import lock_text, read_lock
from kmeans_clips.course.plan import Plan
from kmeans_clips.course.telling import Teller
from kmeans_core.builtin import customers

# Two groups one above the other, which a small shift would renumber from left to right.
STACKED = np.array([[0, 0], [1, 0], [0, 1], [1, 1], [0.2, 20], [1.2, 20], [0.2, 21], [1.2, 21]])
SHIFTED = STACKED - np.repeat([[0, 0], [0.4, 0]], 4, axis=0)


def told(folder):
    plan = Plan(read_course(folder / "course.toml"))
    teller = Teller(plan, print)
    stories = {source.name: teller.tell(source) for source in plan.course.sources}
    plan.course.lock.write_text(lock_text({name: each.entry for name, each in stories.items()}))
    return stories


@pytest.fixture
def term(tmp_path):
    def tell(values, keys, kinds=("loop",), names="abcde"):
        header = ",".join(names[: values.shape[1]])
        np.savetxt(tmp_path / "d.csv", values, "%.17g", ",", header=header, comments="")
        clips = "".join(f'[[clip]]\nkind = "{kind}"\n' for kind in kinds)
        defaults = f'[defaults]\ndata = "d.csv"\ncolumns = "all"\n{keys}\n'
        (tmp_path / "course.toml").write_text(defaults + clips)
        return told(tmp_path)

    return tell


def starts(each):
    return np.array([each.story.data.to_units(run.start) for run in each.story.runs[:2]])


@pytest.mark.parametrize(
    ("keys", "unit", "offset"),
    [("", 1, 0), ("", 1e-4, 1.7e9), ("scale = false", 1e-9, 0), ("log = true", 1, 100)],
)
def test_a_start_outlives_a_tenth_of_the_rows(term, keys, unit, offset):
    values = customers().values * unit + offset
    before = term(values, f"k = 5\n{keys}")["loop"]
    after = term(np.delete(values, np.s_[9::10], axis=0), f"k = 5\n{keys}")["loop"]
    np.testing.assert_allclose(starts(after) - offset, starts(before) - offset, rtol=1e-3)
    assert (after.changes[0], after.changes[-1]) == ("rows 300 -> 270", "the same start")
    assert after.entry.run[0].seed == before.story.run.seeding.seed


def test_a_trap_keeps_both_of_its_starts(term):
    values = customers().values
    before, after = (term(each, "k = 5", ["trap"])["trap"] for each in (values, values[10:]))
    np.testing.assert_allclose(np.sort(starts(after), 1), np.sort(starts(before), 1), rtol=1e-6)


def test_a_start_that_no_longer_shows_the_point_gives_way(term):
    term(customers().values, "k = 5")
    after = term(customers().values + 1000, "k = 5")["loop"]
    assert after.changes[-1] == "a new start"
    assert sorted(after.story.run.sizes) == [50, 50, 60, 60, 80]


def test_clusters_keep_their_numbers_and_a_new_clip_shares_them(term):
    keys = "k = 2\nscale = false"
    assert term(STACKED, keys)["loop"].story.run.labels[0] == 0
    for _ in range(2):
        stories = term(SHIFTED, keys, ["loop", "voronoi"])
        assert [each.story.run.labels[0] for each in stories.values()] == [0, 0]


@pytest.mark.parametrize(("k", "names"), [(3, "ab"), (2, "pq")])
def test_other_columns_or_another_k_start_afresh(term, k, names):
    term(STACKED, "k = 2")
    assert term(SHIFTED, f"k = {k}", names=names)["loop"].entry.told_from is None


def test_centroids_without_a_logarithm_are_forgotten(term):
    term(STACKED - 5, "k = 2")
    assert term(STACKED + 1, "k = 2\nlog = true")["loop"].story.run.converged


def test_a_flat_view_is_remembered_in_all_the_columns(term):
    values = blobs(3, columns=4)[:, :4] * 10 + 500
    before = term(values, "k = 3", ["voronoi"])["voronoi"]
    data = before.story.data.original
    recorded = data.view.project(data.to_space(np.array(before.entry.run[0].centroids)))
    np.testing.assert_allclose(recorded, before.story.run.centroids, atol=1e-6)
    after = term(values[5:], "k = 3", ["voronoi"])["voronoi"]
    assert (after.story.run.labels == before.story.run.labels[5:]).all()
    assert after.changes[-1] == "the same start"


def test_colours_follow_the_good_run_where_a_trap_comes_first(term):
    values = customers().values
    before, after = (term(each, "k = 5", ["restarts"])["restarts"] for each in (values, values[9:]))
    assert after.entry.told_from.palette == before.entry.run[1].centroids


def test_unchanged_data_leaves_the_story_and_the_lock_as_they_were(term, tmp_path):
    for values in (customers().values, customers().values[20:]):
        first, text = term(values, "k = 5")["loop"], (tmp_path / "course.lock").read_text()
        again = told(tmp_path)["loop"]
        assert again.story.run.seeding == first.story.run.seeding
        assert (again.story.run.start == first.story.run.start).all()
        assert (again.changes, (tmp_path / "course.lock").read_text()) == ([], text)


def test_a_format_1_course_and_lock_still_open(tmp_path):
    """These files stand for those that lecturers have committed. Never regenerate them."""
    folder = shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "course")
    locked = read_lock(folder / "course.lock")["first-look"]
    story = told(folder)["first-look"].story
    np.testing.assert_allclose(story.data.to_units(story.run.start), locked.run[0].start, atol=1e-6)
    assert story.run.labels[0] == 0  # though it lies to the right of the other
