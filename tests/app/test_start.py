"""A start given by hand: by the names of rows, and with the lecturer's numbering."""

from dataclasses import replace

import numpy as np
import pytest

from harness import tell
from kmeans_clips.catalogue import CLIPS
from kmeans_clips.course.course_file import read_course
from kmeans_clips.course.lock import lock_text
from kmeans_clips.course.plan import Plan
from kmeans_clips.course.stories import CourseStories
from kmeans_clips.lecture.chapter import tell_chapters
from kmeans_clips.lecture.programmes import programme
from kmeans_clips.settings import ClipSettings, RunSettings
from kmeans_core.errors import InputError
from kmeans_core.stories import lab, loop

XS, YS = [2, 2, 8, 5, 7, 6, 1, 4], [10, 5, 4, 8, 5, 4, 2, 9]
NAMES = [f"A{i}" for i in range(1, 9)]
A1_A4_A7 = [[2, 10], [5, 8], [1, 2]]


def start_of(start, names=NAMES, **columns):
    values = {"name": names, **(columns or {"x": XS, "y": YS})}
    story = tell("loop", values, label="name", start=start)
    return story.data.to_units(story.run.start).round(9).tolist()


@pytest.mark.parametrize(
    "start", ["A1;A4;A7", " a1 ; A4;A7;", "A1, A4,A7", ["A1", "A4", "A7"], "2,10;5,8;1,2"]
)
def test_rows_are_named_by_their_labels_and_keep_their_order(start):
    assert start_of(start) == A1_A4_A7


def test_labels_may_be_numbers_or_hold_commas():
    codes = [f"{i:03}" for i in range(1, 9)]
    assert start_of("001;004;007", codes) == start_of([1, 4, 7], codes) == A1_A4_A7
    assert start_of("1;4", codes, x=XS) == [[1], [4]]
    assert start_of("#1;#4", codes, x=XS) == [[2], [5]]
    assert start_of("Korea, Rep.;Nan", ["Korea, Rep.", "Nan", *NAMES[2:]]) == [[2, 10], [2, 5]]


def test_without_a_label_a_few_rows_go_by_the_letters_on_screen():
    assert tell("loop", data="six", start="F;A").run.start.tolist() == [[10], [1]]
    with pytest.raises(InputError, match="give --label COLUMN"):
        tell("loop", np.arange(40.0), start="A1;A4")


@pytest.mark.parametrize(
    ("start", "changes", "message"),
    [
        ("A1;A44", {}, "no row has that --label. Did you mean 'A4'"),
        ("A1;a1", {}, "twice"),
        ("A1;A4", {"names": ["A1", "A1", *NAMES[2:]]}, "rows 1, 2 have that label"),
        ("A1;A4", {"x": XS, "y": [np.nan, *YS[1:]]}, r"'A1'.*left out \(1 here\)"),
        ("4;6", {}, "needs 2 numbers"),
        ("2,0;2", {}, "equal length"),
        ("2,0;2,inf", {}, "finite"),
    ],
)
def test_a_start_that_names_no_one_row_is_refused(start, changes, message):
    with pytest.raises(InputError, match=message):
        start_of(start, **changes)


def test_numbers_are_dumped_as_locks_know_them():
    for start in ("2,0;−2,1", [[2, 0], [-2, 1]], np.array([[2, 0], [-2, 1]])):
        settings = RunSettings.checked({"start": start})
        assert repr(settings.model_dump()["start"]) == "((2.0, 0.0), (-2.0, 1.0))"
        assert '"start":[[2.0,0.0],[-2.0,1.0]]' in settings.model_dump_json()


@pytest.mark.parametrize("clip", ["loop", "voronoi", "mean", "proof", "cost", "quiz"])
def test_every_clip_keeps_the_numbering(clip):
    story = tell(clip, {"x": XS, "y": YS}, scale=False, start="2,10;5,8;1,2")
    assert story.run.start.tolist() == A1_A4_A7


def test_the_unlucky_start_keeps_its_numbering():
    story = tell("trap", np.array([[0.0, 0], [0, 1], [4, 0], [4, 1]]), scale=False, start="2,1;2,0")
    assert [[2, 1], [2, 0]] in [run.start.tolist() for run in story.runs]


def test_a_palette_gives_way_to_a_start_by_hand_but_not_to_that_of_built_in_data():
    for start, numbered in ((None, [[6], [4]]), ("4;6", [[4], [6]])):
        settings = ClipSettings.checked({"data": "six", "start": start})
        request = CLIPS["loop"].request(settings, CLIPS["loop"].load(settings))
        request = replace(request, palette=np.array([[9.0], [2]]))
        assert loop.tell(request).run.start.tolist() == numbered
        assert lab.tell(request, 100).run.start.tolist() == numbered


@pytest.fixture
def eight(tmp_path):
    rows = "".join(f"{name},{x},{y}\n" for name, x, y in zip(NAMES, XS, YS, strict=True))
    (tmp_path / "eight.csv").write_text(f"name,x,y\n{rows}")
    return tmp_path / "eight.csv"


def clusters_of_a1_a3_a7(story):
    return min(story.runs, key=lambda run: run.inertia).labels[[0, 2, 6]].tolist()


def test_a_lectures_other_chapters_follow_even_without_its_loop(eight):
    settings = RunSettings.checked({"data": eight, "label": "name", "start": "A1,A3,A7"})
    for chapter in tell_chapters(programme("intro", settings, "cost..trap"), print):
        assert (chapter.borrowed, clusters_of_a1_a3_a7(chapter.story)) == (False, [0, 1, 2])


def test_a_course_follows_a_new_start_whatever_its_lock_remembers(eight):
    def told(start):
        (file := eight.with_name("course.toml")).write_text(
            f'[defaults]\ndata = "eight.csv"\nlabel = "name"\nk = 3\n[[clip]]\nkind = "cost"\n'
            f'[[clip]]\nkind = "loop"\n{start}\n'
            '[[lecture]]\nname = "week"\nclips = ["loop", "cost", "voronoi"]\n'
        )
        plan = Plan(read_course(file))
        told = CourseStories(plan.course, plan.inputs, plan.lock, print)
        stories = {each.name: told.tell(each) for each in plan.course.sources}
        plan.course.lock.write_text(lock_text({name: each.entry for name, each in stories.items()}))
        return [clusters_of_a1_a3_a7(each.story) for each in stories.values()]

    assert told("") == 3 * [[1, 2, 0]]
    assert told('start = "A1;A3;A7"') == 3 * [[0, 1, 2]]
    lock = eight.with_name("course.lock").read_text()
    assert told('start = "A1;A3;A7"') == 3 * [[0, 1, 2]]
    assert eight.with_name("course.lock").read_text() == lock
    assert told('start = ["A7", "A3", "A1"]') == 3 * [[2, 1, 0]]
