"""A course's lab: what it opens on, and when it is stale."""

import shutil

import numpy as np
import pytest
from click.testing import CliRunner

from kmeans_clips.cli import main
from kmeans_clips.course import fingerprints, item_renderer
from kmeans_clips.course.course_file import read_course
from kmeans_clips.course.lock import read_lock
from kmeans_clips.settings import ClipSettings, LabSettings

COURSE = """\
[defaults]
data = "Größe 1.csv"
columns = ["x", "y"]
k = 3

[[clip]]
name = "first"
kind = "loop"
formats = ["csv"]
"""
LAB = "\n[[lab]]\n"


def write_table(course, without=0):
    middles = np.tile([[0, 0], [6, 1], [3, 7]], (12, 1))
    points = middles + np.random.default_rng(0).normal(0, 1.2, middles.shape)
    course.data.write_text("x,y\n" + "".join(f"{x:.2f},{y:.2f}\n" for x, y in points[without:]))


@pytest.fixture
def course(unbuilt):
    unbuilt.file.write_text(COURSE + LAB, "utf-8")
    write_table(unbuilt)
    return unbuilt


@pytest.fixture
def shown(monkeypatch):
    """The stories that labs and the keys of clips were last written from."""
    stories = {}

    def noting(name):
        write = getattr(item_renderer, name)
        return lambda story, *rest: write(stories.update({name: story}) or story, *rest)

    for name in ("lab_page", "write_key"):
        monkeypatch.setattr(item_renderer, name, noting(name))
    return stories


def assert_alike(shown):
    lab, loop = shown["lab_page"], shown["write_key"]
    assert np.array_equal(lab.run.start, loop.run.start)
    assert np.array_equal(lab.run.labels, loop.run.labels)
    assert lab.cluster_names() == loop.cluster_names()


def test_it_is_the_file_that_the_command_writes(course, tmp_path):
    own = 'name = "try it"\ntheme = "light"\ntitle = "<Mine>"\nterms = { centroid = "mean" }'
    course.edit(course.file, LAB, f"{LAB}{own}\nseed = 2\nnoun = 'shop'")
    assert course.build("try it") == {"try it.html"}
    options = ["-k3", "--theme=light", "--title=<Mine>", "--terms=centroid=mean", "--seed=2"]
    command = ["lab", str(course.data), *options, "--noun=shop", "-o", str(tmp_path / "lab.html")]
    assert CliRunner().invoke(main, command).exit_code == 0
    assert (course.out / "try it.html").read_bytes() == (tmp_path / "lab.html").read_bytes()
    assert "<h2>&lt;Mine&gt;</h2>" in (course.out / "index.html").read_text("utf-8")


def test_the_settings_of_its_loop_can_hold_every_option():
    assert LabSettings.model_fields.keys() <= ClipSettings.model_fields.keys()


@pytest.mark.parametrize("keys", ["seed = 5\nnames = ['a', 'b', 'c']", "start = '6,1;0,0'"])
def test_it_opens_on_the_run_that_the_loop_asks_for(course, shown, keys):
    course.edit(course.file, LAB, keys + LAB)
    course.build()
    assert_alike(shown)


def test_added_later_it_has_the_start_that_the_lock_kept_for_the_loop(course, shown):
    course.file.write_text(COURSE, "utf-8")
    course.build()
    write_table(course, without=1)
    assert "the same start" in course.run().stderr
    course.file.write_text(COURSE + LAB + "noun = 'shop'", "utf-8")
    assert course.build() == {"lab.html"}
    assert_alike(shown)

    kept = shown["lab_page"].run.start
    course.lock.unlink()
    course.build("first")
    assert list(course.stale()) == ["lab"]
    course.build()
    assert_alike(shown)
    assert not np.array_equal(shown["lab_page"].run.start, kept)


def test_built_alone_it_settles_the_run_for_its_loop_too(course, shown):
    course.build()
    write_table(course, without=2)
    assert course.build("lab") == {"lab.html"}
    assert course.build() == {"first.csv"}
    assert_alike(shown)


def test_a_change_is_reported_once_and_under_the_loop(course):
    course.build()
    write_table(course, without=2)
    before, after = course.run().stderr.split("] lab: ")
    assert ("rows 36 -> 34" in before, "rows" in after) == (True, False)


def test_without_a_loop_the_lock_keeps_its_own_start(course):
    course.file.write_text(COURSE.partition("[[clip]]")[0] + LAB, "utf-8")
    course.build()
    write_table(course, without=1)
    assert "the same start" in course.run().stderr
    assert (list(read_lock(course.lock)), course.stale()) == (["lab"], {})


@pytest.mark.parametrize(
    ("keys", "followed"),
    [
        ("", ["plain"]),
        ("noun = 'shop'\nnames = 'a,b,c'\ncolumns = 'x,y'", ["plain"]),
        ("seed = 5", ["first"]),
        ("k = 2", []),
        ("scale = false", []),
        ("data = 'six'", []),
    ],
)
def test_which_loop_it_follows(course, keys, followed):
    plain = "seed = 5\n[[clip]]\nname = 'plain'\nkind = 'loop'"
    course.file.write_text(COURSE + plain + LAB + keys, "utf-8")
    assert [source.name for source in read_course(course.file).items[-1].sources[1:]] == followed


def test_it_is_stale_by_what_it_is_made_from(course):
    course.build()
    for old, new, reason in [
        ("k = 3", "k = 3\npace = 2\nsize = '160x90'\nnarrate = true", None),
        (LAB, f"{LAB}url = 'https://u.edu/9'\n", None),
        (LAB, f"{LAB}title = 'Mine'\n", "its settings changed."),
        ("k = 3", "k = 3\ntheme = 'light'", "its theme changed."),
        ('["csv"]', '["csv"]\nseed = 1', "its settings changed."),
    ]:
        course.edit(course.file, old, new)
        assert course.stale().get("lab") == reason
        course.build()
    assert "src=&#34;https://u.edu/9&#34;" in (course.out / "index.html").read_text("utf-8")
    write_table(course, without=1)
    assert course.stale()["lab"] == "its data changed."


def test_its_assets_count_as_its_code_but_not_their_line_ends(course, tmp_path, monkeypatch):
    course.build()
    assets = shutil.copytree(fingerprints._LAB_ASSETS, tmp_path / "assets")
    monkeypatch.setattr(fingerprints, "_LAB_ASSETS", assets)
    for suffix in ("html", "css", "js"):
        file = next(assets.rglob(f"*.{suffix}"))
        content = file.read_bytes()
        file.write_bytes(content + b" ")
        assert course.stale() == {"lab": "kmeans-clips has changed."}
        file.write_bytes(content.replace(b"\n", b"\r\n"))
        assert course.stale() == {}
