"""Finding a mistake's line, and keeping stories."""

from threading import Event

import pytest

from kmeans_clips.course.course_file import read_course
from kmeans_clips.course.fingerprints import Inputs
from kmeans_clips.preview.mistakes import in_course_file, in_item
from kmeans_clips.preview.stories import KeptStories
from kmeans_core.errors import InputError

COURSE = """\
[defaults]
data = "points.csv"
columns = ["x", "y"]
k = 2

[[clip]]
kind = "trap"
reword = { setle = "Elsewhere." }

[[clip]]
kind = "loop"
# setle
reword = { setle = "Done." }
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "points.csv").write_text("x,y\n1,1\n2,1\n1,2\n8,9\n9,8\n9,9\n")
    (tmp_path / "course.toml").write_text(COURSE)
    return tmp_path / "course.toml"


def edit(file, old, new):
    file.write_text(file.read_text().replace(old, new))


def story_of(file, kept):
    course = read_course(file)
    return kept.of(course, course.items[-1], Inputs({}), Event())[0][0]


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        ("k = 2", "k = ", [4]),
        ('"Done." }\n', '"Do', [13]),
        ("k = 2", "k = 0\ncolums = 1", [4, 5]),
        ("k = 2", 'theme = "gone.toml"', [4]),
    ],
)
def test_faults_of_the_file_come_with_their_lines(file, old, new, lines):
    edit(file, old, new)
    with pytest.raises(InputError) as raised:
        read_course(file)
    assert [each.line[0] for each in in_course_file(raised.value, file)] == lines


@pytest.mark.parametrize(
    ("old", "new", "line"), [('"y"', '"z"', 3), ("k = 2", "k = 9", 4), ("points", "gone", 2)]
)
def test_faults_of_the_run_are_traced_to_a_line(file, old, new, line):
    edit(file, old, new)
    with pytest.raises(InputError) as raised:
        story_of(file, KeptStories())
    assert in_item(raised.value, read_course(file).items[-1], file).line[0] == line


def test_a_line_is_sought_in_the_clip_itself_and_not_in_comments(file):
    item = read_course(file).items[-1]
    assert in_item(InputError("This clip has no beat 'setle'."), item, file).line[0] == 13
    assert in_item(InputError("Nothing to show."), item, file).line == (10, "[[clip]]")


def test_a_story_is_told_again_only_when_its_inputs_change(file):
    kept = KeptStories()
    first = story_of(file, kept).story
    edit(file, "Done.", "Finished.")
    reworded = story_of(file, kept)
    assert reworded.story is first
    assert reworded.source.settings.reword == {"setle": "Finished."}
    edit(file, "k = 2", "k = 3")
    assert story_of(file, kept).story.run.k == 3
    edit(file.with_name("points.csv"), "9,9\n", "")
    assert story_of(file, kept).story.data.n == 5
