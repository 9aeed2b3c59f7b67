"""Builds, when things go wrong around them."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock

from kmeans_clips.course import manifest

COMMAND = Path(sys.executable).with_name("kmeans-clips")


def start(course, *arguments):
    (course.path.parent / "tmp").mkdir(exist_ok=True)
    return subprocess.Popen(
        [COMMAND, "build", "--jobs", "1", *arguments],
        cwd=course.path,
        env=os.environ | {"TMPDIR": str(course.path.parent / "tmp")},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def test_two_builds_at_once_do_the_work_once(course):
    (course.out / "line.png").unlink()
    with FileLock(course.out / ".kmeans-clips/cache/busy"):
        builds = [start(course), start(course)]
        assert all("Another build" in each.stderr.readline() for each in builds)
    assert sorted(each.communicate(timeout=120)[0] for each in builds) == ["", "out/line.png\n"]
    assert ([each.returncode for each in builds], course.stale()) == ([0, 0], {})


def test_ctrl_c_among_several_clips(course):
    course.edit(course.file, 'beats = "points"', "pace = 0.1")
    course.edit(course.file, '["png"]', '["mp4"]')
    course.edit(course.file, "fps = 5", "fps = 120")
    video, scratch = (course.out / "flat é.mp4").read_bytes(), course.path.parent / "tmp"
    build = start(course)
    while not list(scratch.glob("*/*/*.claimed")):
        assert build.poll() is None, build.stderr.read()
        time.sleep(0.05)
    os.killpg(build.pid, signal.SIGINT)
    errors = build.communicate(timeout=60)[1]
    assert (errors.splitlines()[-1], "Traceback" in errors) == ("Aborted!", False)
    assert ((course.out / "flat é.mp4").read_bytes(), list(scratch.iterdir())) == (video, [])


def test_a_kill_at_any_rename_is_finished_by_the_next_build(course, tmp_path, monkeypatch):
    """A kill leaves the folder as it is at that moment, so copy it before every rename."""
    course.edit(course.file, '["png"]', '["png", "vtt"]')
    course.edit(course.data, "6,9,9,41", "6,9,9,44")
    moments, replace = [], Path.replace

    def copying_first(path, target):
        if path.is_relative_to(course.path):
            moments.append(shutil.copytree(course.path, tmp_path / f"killed {len(moments)}"))
        return replace(path, target)

    def served(folder):
        return {p: content for p, content in folder.contents().items() if p.suffix != ".json"}

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", copying_first)
        course.build()
    assert len(moments) >= 6
    for killed in map(type(course), moments):
        killed.build()
        assert served(killed) == served(course)


def test_a_full_disk_stops_the_build_and_loses_nothing(course, monkeypatch):
    def copy(source, target, copy=shutil.copyfile):
        if source.suffix == ".png":
            Path(target).write_bytes(b"half")
            raise OSError(errno.ENOSPC, "No space left on device")
        copy(source, target)

    course.edit(course.data, "6,9,9,41", "6,9,9,44")
    before = course.contents()
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", copy)
        result = course.run()
    assert (result.exit_code, "disk is full" in result.stderr) == (1, True)
    assert course.contents().keys() == before.keys()
    assert (course.out / "line.png").read_bytes() == before[Path("out/line.png")]
    assert course.build() == {"line.png"}


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda lock: b"", "is damaged"),
        (lambda lock: lock[: lock.rindex(b"centroids")], "is damaged"),
        (lambda lock: b"\xff\xfe\0" + lock, "is damaged"),
        (lambda lock: b"<<<<<<< HEAD\n" + lock, "is damaged"),
        (lambda lock: lock.replace(b"place = [", b"place = [1, 2, 3,"), "is damaged"),
        (lambda lock: lock.replace(b"[0.959]", b"[nan]"), "is damaged"),
        (lambda lock: lock.replace(b"format = 2", b"format = 3\nnew = 1"), "newer kmeans-clips"),
    ],
)
def test_a_lock_that_cannot_be_used_is_never_overwritten(course, damage, message):
    course.lock.write_bytes(damage(course.lock.read_bytes()))
    before = course.contents()
    result = course.run("--force")
    assert (result.exit_code, result.stderr.count("\n"), message in result.stderr) == (2, 1, True)
    assert course.contents() == before


def test_a_read_only_folder_matters_only_when_there_is_work(course, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # Root writes anywhere.
    monkeypatch.delattr(manifest, "publish")
    monkeypatch.delattr(manifest, "publish_texts")
    course.edit(course.data, ",a\n", ",another\n")
    assert course.build() == set()
    result = course.run("--force")
    assert (result.exit_code, "is read-only" in result.stderr) == (2, True)


def test_a_users_own_files_stay_as_they_are(unbuilt):
    unbuilt.out.mkdir()
    own = [unbuilt.out / name for name in ("index.html", "flat é.gif", "notes.txt")]
    for file in own:
        file.write_text("mine")
    result = unbuilt.run("--force")
    assert result.exit_code == 2
    assert "flat é.gif was not written by this build" in result.stderr
    assert [file.read_text() for file in own] == ["mine"] * 3
    assert "line.png" in (unbuilt.out / "course.html").read_text("utf-8")


def test_a_page_of_the_users_own_may_take_the_place_of_ours(course):
    (course.out / "index.html").write_text("<h1>Mine</h1>")
    assert course.build() == {"course.html"}
    assert ((course.out / "index.html").read_text(), course.stale()) == ("<h1>Mine</h1>", {})


def test_a_damaged_or_edited_file_is_made_again_and_the_copy_kept(course):
    files = [course.out / "line.png", course.out / "index.html"]
    whole = [file.read_bytes() for file in files]
    for file, content in zip(files, whole, strict=True):
        file.write_bytes(content[:500])
    assert course.stale() == {"line": "line.png is edited or damaged."}
    assert course.build() == {"line.png"}
    assert [file.read_bytes() for file in files] == whole
    assert (course.out / "line.altered-1.png").read_bytes() == whole[0][:500]


def test_two_course_files_in_one_folder_leave_each_others_files_alone(course):
    before = course.contents()
    course.file = course.path / "theory.toml"
    course.file.write_text('[[clip]]\nname = "line"\nkind = "loop"\nformats = ["png"]')
    assert "was not written by this build" in course.run().stderr
    after = course.contents()
    assert all(after[path] == before[path] for path in before if path.name != "written.json")


def test_out_is_a_file(unbuilt):
    unbuilt.out.write_text("mine")
    result = unbuilt.run()
    assert (result.exit_code, "is not a folder" in result.stderr) == (2, True)


@pytest.mark.parametrize("content", [b"", b"mine", None], ids=["empty", "other", "the same"])
def test_a_build_never_writes_through_a_link(course, tmp_path, content):
    output, elsewhere = course.out / "line.png", tmp_path / "elsewhere"
    elsewhere.write_bytes(content := output.read_bytes() if content is None else content)
    output.unlink()
    output.symlink_to(elsewhere)
    course.edit(course.data, "6,9,9,41", "6,9,9,44")
    assert course.build() == {"line.png"}
    assert (elsewhere.read_bytes(), output.is_symlink(), course.stale()) == (content, False, {})


def test_a_clone_with_windows_line_ends_is_up_to_date(course):
    for path, content in course.contents().items():
        if b"\0" not in content and "cache" not in path.parts:
            (course.path / path).write_bytes(content.replace(b"\n", b"\r\n"))
    before = course.contents()
    assert (course.stale(), course.build()) == ({}, set())
    assert {p.name for p, content in course.contents().items() if content != before[p]} <= {
        "written.json"
    }
