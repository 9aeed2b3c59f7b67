"""Whatever happened before, a build leaves the same files as a fresh build with the same lock."""

import os
import random
import shutil

import pytest

from kmeans_clips.course import item_renderer
from kmeans_clips.course.course_file import read_course
from listening import write_tone

# More seeds search harder: BUILD_SEEDS=30 pytest tests/course/test_stale.py
SEEDS = range(int(os.environ.get("BUILD_SEEDS", "1")))
ROWS = [f"{x},{y}" for x, y in [(0, 0), (1, 0), (0, 1), (1, 1), (0.2, 9), (1.2, 9), (0.2, 8)]]
COURSE = """\
[defaults]
data = "{data}"
theme = "theme.toml"
k = 2
size = "160x90"
fps = 5
pace = 10
beats = "start..result"

[[clip]]
name = "a"
kind = "loop"
formats = {formats}
gif = {{ beats = "start" }}
reword = {{ start = "{words}" }}

[[clip]]
name = "b"
kind = "loop"
data = "{data}"
k = 3
formats = ["json", "csv"]

[[lecture]]
name = "both"
clips = ["a", "b"]

[[lab]]
"""


class Lecturer:
    def __init__(self, folder):
        self.folder, self.rows, self.locks = folder, list(ROWS), []
        self.keys = {"data": "d.csv", "formats": '["mp4", "gif"]', "words": "Go."}
        self.remark = "none"
        self.theme = folder.path / "theme.toml"
        self.theme.write_text('page = "#000000"')
        self.save()

    def save(self):
        self.folder.file.write_text(COURSE.format(**self.keys))
        rows = (f"{row},{self.remark}" for row in self.rows)
        (self.folder.path / self.keys["data"]).write_text("\n".join(["x,y,remark", *rows]))

    def build(self, *names):
        self.folder.build(*names)
        self.locks.append(self.folder.lock.read_bytes())

    def edit(self, step, chance):
        match step:
            case "data":
                self.rows.append(f"{chance.uniform(-4, 4):.1f},{chance.choice([0, 9])}")
            case "rename":
                self.keys["data"] = f"term {chance.randrange(9)}.csv"
            case "formats":
                self.keys["formats"] = chance.choice(
                    ['["gif"]', '["mp4"]', '["png", "txt"]', '["csv"]', '["csv", "gif"]']
                )
            case "remark":
                self.remark = f"take {chance.choice('abc')}"
            case "remove a folder":
                shutil.rmtree(self.folder.path / chance.choice(["out", "answers"]), True)
            case "words":
                self.keys["words"] = f"Take {chance.randrange(9)}."
            case "theme":
                self.theme.write_text(f'page = "#00000{chance.randrange(9)}"')
            case "remove the lock":
                self.folder.lock.unlink(missing_ok=True)
            case "pull an earlier lock":
                self.folder.lock.write_bytes(chance.choice(self.locks))
        self.save()

    def assert_like_a_fresh_build(self, place):
        own = self.folder
        fresh = type(own)(
            shutil.copytree(own.path, place, ignore=shutil.ignore_patterns("out", "answers"))
        )
        fresh.build()
        own.build()
        files = [output.file for item in read_course(own.file).items for output in item.outputs]
        paths = ["course.lock", "out/index.html"]
        paths += [f"{'answers' if file.endswith('.csv') else 'out'}/{file}" for file in files]
        differing = [p for p in paths if (own.path / p).read_bytes() != (place / p).read_bytes()]
        assert (differing, own.stale()) == ([], {})


@pytest.fixture
def lecturer(unbuilt):
    return Lecturer(unbuilt)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_sequence_of_edits_and_builds(lecturer, tmp_path, seed):
    chance = random.Random(seed)
    steps = ["data", "data", "rename", "formats", "words", "theme"]
    steps += ["remove the lock", "pull an earlier lock", "remark", "remove a folder"]
    lecturer.build()
    for _ in range(3):
        for step in chance.sample(steps, chance.randint(1, 2)):
            lecturer.edit(step, chance)
        lecturer.build(*chance.sample(["a", "b", "both", "lab"], chance.randint(1, 2)))
    lecturer.edit(chance.choice(steps), chance)
    lecturer.assert_like_a_fresh_build(tmp_path / "fresh")


def test_a_lock_that_is_removed_or_pulled_and_a_file_that_is_renamed(lecturer, tmp_path):
    course = lecturer.folder
    lecturer.build("a", "b")
    lecturer.rows += ["-3,9", "-4,9"]
    lecturer.save()
    lecturer.build()
    course.lock.unlink()
    course.build("a", "b")
    assert list(course.stale()) == ["both", "lab"]
    course.lock.write_bytes(lecturer.locks[-1])
    assert course.stale() == dict.fromkeys("ab", "the lock has another story for it.")
    course.build()
    lecturer.keys |= {"data": "renamed.csv", "formats": '["gif"]'}
    lecturer.save()
    assert list(course.stale()) == ["a", "both"]
    lecturer.assert_like_a_fresh_build(tmp_path / "fresh")


def during_the_build(monkeypatch, edit):
    render = item_renderer.ItemRenderer.render
    monkeypatch.setattr(
        item_renderer.ItemRenderer, "render", lambda *given: (edit(), render(*given))[1]
    )


def test_a_theme_edited_during_a_build_waits_for_the_next(lecturer, monkeypatch):
    course, poster = lecturer.folder, lecturer.folder.out / "b.poster.png"
    course.build("b")
    black = poster.read_bytes()
    during_the_build(monkeypatch, lambda: lecturer.theme.write_text('page = "white"'))
    course.build("b", "--force")
    assert (poster.read_bytes(), course.stale()["b"]) == (black, "its theme changed.")


def test_a_recording_edited_during_a_build_leaves_its_clip_stale(course, monkeypatch):
    (course.path / "voice").mkdir()
    take = write_tone(course.path / "voice" / "flat é.points.wav", 1)
    first = take.read_bytes()
    course.edit(course.file, "k = 2", 'k = 2\nrecordings = "voice"')
    during_the_build(monkeypatch, lambda: write_tone(take, 2))
    assert "voice changed during the build" in course.run().stderr
    take.write_bytes(first)
    assert list(course.stale()) == ["flat é"]
