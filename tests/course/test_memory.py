"""The same story after the data changes. Stories are told here, and nothing is rendered."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from harness import blobs
from kmeans_clips.course.course_file import read_course
from kmeans_clips.course.lock import lock_text, read_lock
from kmeans_clips.course.memory import with_memory
from kmeans_clips.course.plan import Plan
from kmeans_clips.course.positions import Locator
from kmeans_clips.course.stories import CourseStories
from kmeans_core.data.builtin import customers
from kmeans_core.errors import InputError
from kmeans_core.search.request import Request

# Two groups one above the other, which a small shift would renumber from left to right.
STACKED = np.array([[0, 0], [1, 0], [0, 1], [1, 1], [0.2, 20], [1.2, 20], [0.2, 21], [1.2, 21]])
SHIFTED = STACKED - np.repeat([[0, 0], [0.4, 0]], 4, axis=0)


def told(folder):
    plan = Plan(read_course(folder / "course.toml"))
    course = CourseStories(plan.course, plan.inputs, plan.lock, print)
    stories = {source.name: course.tell(source) for source in plan.course.sources}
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
    # A row that is gone gives way to a neighbour.
    np.testing.assert_allclose(starts(after), starts(before), rtol=0, atol=3 * unit)
    assert after.changes[0] == "rows 300 -> 270"
    assert after.changes[-1] == "the same start, fitted to the new rows"
    assert after.entry.run[0].seed == before.story.run.seeding.seed


@pytest.mark.parametrize(
    "edit",
    [
        lambda values: np.vstack([values, values[::7] + 0.5]),
        lambda values: np.vstack([values[:-1], (500, 500)]),
        lambda values: values[::-1],
        lambda values: np.vstack([values, values[:40] + 200]),
    ],
    ids=["rows added", "a far typo", "sorted", "a far group added"],
)
def test_a_start_stays_on_its_very_rows(term, edit):
    before, after = (term(each, "k = 5") for each in (customers().values, edit(customers().values)))
    data = after["loop"].story.data
    found = data.to_units(
        with_memory(Request(data, 5), after["loop"].entry.told_from).earlier[0].start
    )
    np.testing.assert_allclose(found, starts(before["loop"])[0])


def test_a_trap_keeps_both_of_its_starts(term):
    values = customers().values
    before, after = (term(each, "k = 5", ["trap"])["trap"] for each in (values, values[10:]))
    np.testing.assert_allclose(np.sort(starts(after), 1), np.sort(starts(before), 1), atol=3)


def test_a_start_that_no_longer_shows_the_point_gives_way(term):
    term(customers().values, "k = 5")
    rows = np.repeat([[0, 0], [0, 9], [0, 18], [0, 27], [90, 0]], 20, axis=0)
    after = term(np.random.default_rng(0).normal(rows, 0.3), "k = 5")["loop"]
    assert after.changes[-1] == "a new start"
    assert after.story.run.sizes.tolist() == [20] * 5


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
    recorded = data.view.project(Locator(data).located(before.entry.run[0].centroids))
    np.testing.assert_allclose(recorded, before.story.run.centroids, atol=0.3)
    after = term(values[5:], "k = 3", ["voronoi"])["voronoi"]
    assert (after.story.run.labels == before.story.run.labels[5:]).all()
    assert after.changes[-1].startswith("the same start")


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


def numbers_in(text):
    return np.array([float(each) for each in re.findall(r"(?<![\w.])-?\d+\.\d+(?:e\S\d+)?", text)])


@pytest.mark.parametrize("keys", ["", "scale = false", "log = true"])
@pytest.mark.parametrize("others", [0, 60])
def test_no_value_of_a_start_or_a_small_cluster_is_in_the_lock(term, tmp_path, keys, others):
    people = np.array([[31250, 23], [33900, 27], [58400, 41], [61150, 44], [248000, 63]])
    crowd = np.random.default_rng(0).normal([45000, 35], [1500, 2], (others, 2))
    kinds = ["loop", "voronoi", "seeding", "choose-k", "landscape", "mean"]
    for values in (np.vstack([people, crowd]), np.vstack([people, crowd, (36100, 29)])):
        term(values, f"k = 3\n{keys}", kinds)
        text = re.sub("inertia = .*", "", (tmp_path / "course.lock").read_text())
        assert "place = [" in text
        assert not np.isclose(numbers_in(text)[:, None], people.ravel(), rtol=0.01).any()
        assert not np.isclose(numbers_in(text)[:, None], values.ravel(), rtol=1e-5).any()


def test_ratings_are_not_given_away_by_their_place_on_a_known_scale(term):
    ratings = np.random.default_rng(0).integers(1, 6, (60, 4))
    start = term(ratings, "k = 3")["loop"].entry.run[0].start
    assert {position.place for position in start} == {(0, 0, 0, 0)}
    after = term(np.vstack([ratings, ratings[:1]]), "k = 3")["loop"]
    data = after.story.data
    found = with_memory(Request(data, 3), after.entry.told_from).earlier[0].start
    np.testing.assert_allclose(
        data.to_units(found), ratings[[position.row - 1 for position in start]]
    )


@pytest.mark.parametrize("each", [5, 20])
def test_colours_hold_when_a_far_group_takes_the_place_of_another(term, each):
    centres = np.repeat([[0, 0], [10, 0], [20, 0]], each, axis=0)
    values = np.random.default_rng(0).normal(centres)
    before = term(values, "k = 3\nscale = false")["loop"].story.run.labels
    values[:each] += (0, 80)
    assert (term(values, "k = 3\nscale = false")["loop"].story.run.labels == before).all()


@pytest.fixture
def format_1(tmp_path):
    """These files stand for those that lecturers have committed. Never regenerate them."""
    return shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "course")


def test_a_format_1_course_tells_the_same_story_and_its_lock_is_converted(format_1):
    old = read_lock(format_1 / "course.lock")
    for _ in range(2):
        stories = told(format_1)
        story = stories["first-look"].story
        assert story.run.start.tolist() == [[0, 0], [1, 1]]
        assert story.run.labels[0] == 0  # though it lies to the right of the other
        assert {name: each.entry.inputs for name, each in stories.items()} == {
            name: entry.inputs for name, entry in old.items()
        }
        text = (format_1 / "course.lock").read_text()
        assert ("format = 2" in text, "mean = [0.0, 0.0]" in text, "unconverted" in text) == (
            True,
            False,
            False,
        )


def test_a_format_1_entry_waits_for_data_that_is_missing(format_1):
    data = (format_1 / "points.csv").rename(format_1 / "away.csv")
    plan = Plan(read_course(format_1 / "course.toml"))
    plan.course.lock.write_text(lock_text(plan.lock))
    assert [name for name, entry in plan.lock.items() if entry.unconverted] == ["first-look"]
    data.rename(format_1 / "points.csv")
    assert told(format_1)["first-look"].story.run.start.tolist() == [[0, 0], [1, 1]]


def test_a_format_2_lock_still_opens(format_1):
    """This file too stands for those that are committed. Never regenerate it."""
    shutil.copy(Path(__file__).with_name("format-2") / "course.lock", format_1)
    stored = read_lock(format_1 / "course.lock")
    stories = told(format_1)
    assert stories["first-look"].story.run.start.tolist() == [[0, 0], [1, 1]]
    assert {name: each.entry for name, each in stories.items()} == stored


NAMED = 'k = 3\nnames = ["Low", "High", "Right"]'


def three_groups(*centres, seed=0):
    return np.random.default_rng(seed).normal(np.repeat(centres, 30, axis=0), 0.5)


def named_centres(each):
    naming, data = each.story.naming, each.story.data
    centres = data.to_units(naming.run.centroids).round().tolist()
    return dict(zip(naming.names, centres, strict=True))


@pytest.mark.parametrize("named_at_first", [True, False])
def test_a_name_follows_its_cluster_in_every_clip(term, named_at_first):
    kinds = ("choose-k", "loop", "voronoi")
    term(three_groups((0, 0), (1, 10), (10, 5)), NAMED if named_at_first else "k = 3", kinds)
    # From left to right, High would now come first.
    later = three_groups((1, 0), (-1, 10), (10, 5), seed=1)
    if not named_at_first:
        term(later, "k = 3", kinds)
    for each in term(later, NAMED, kinds).values():
        assert named_centres(each) == {"Low": [1, 0], "High": [-1, 10], "Right": [10, 5]}


@pytest.mark.parametrize("third", [(30, -20), (0, 0)], ids=["replaced", "removed"])
def test_a_name_whose_cluster_is_gone_stops_the_clip_until_it_is_given_again(term, third):
    term(three_groups((0, 0), (1, 10), (10, 5)), NAMED)
    later = three_groups((0, 0), (1, 10), third)
    for kinds in (("loop",), ("mean", "loop")):
        with pytest.raises(InputError, match="cluster named 'Right' is gone"):
            term(later, NAMED, kinds)
    assert term(later, NAMED.replace("Right", "New"))["loop"].story.cluster_names()[2] == "New"


def test_names_are_not_carried_to_other_columns(term):
    values = three_groups((0, 0), (1, 10), (10, 5))
    term(values, NAMED)
    with pytest.raises(InputError, match=r"other columns \(a, b\)"):
        term(values[:, ::-1], NAMED, names="ba")
    term(values[:, ::-1], "k = 3", names="ba")
    assert term(values[:, ::-1], NAMED, names="ba")["loop"].entry.names == ("Low", "High", "Right")
