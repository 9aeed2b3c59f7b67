"""The installed command, when things go wrong around it."""

import errno
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from click.testing import CliRunner
from PIL import Image

from kmeans_clips.cli import main
from kmeans_clips.files import publish
from kmeans_clips.rendering import pool
from kmeans_clips.rendering.scene_spec import SceneSpec
from kmeans_core.data.dataset import Dataset
from kmeans_core.stories.story import Story
from kmeans_scenes.direction import Direction

COMMAND = Path(sys.executable).with_name("kmeans-clips")
EARLIER = b"last term's clip"


@pytest.fixture
def folder(tmp_path):
    """A lecturer's folder with an earlier clip in it, beside a temporary folder of its own."""
    (tmp_path / "tmp").mkdir()
    (tmp_path / "Mes données").mkdir()
    (tmp_path / "Mes données" / "clip.mp4").write_bytes(EARLIER)
    return tmp_path / "Mes données"


def start(folder, *arguments, **options):
    return psutil.Popen(
        [COMMAND, *arguments],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder.parent / "tmp")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        **options,
    )


def busy_render(folder):
    """A long render that has begun to draw, and all of its child processes."""
    process = start(folder, "loop", "--pace", "0.1", "--jobs", "2", "-o", "clip.mp4")
    while not list((folder.parent / "tmp").glob("*/*/*.claimed")):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.05)
    return process, process.children(recursive=True)


def assert_nothing_lost_or_left(folder, children=()):
    def running(child):
        try:
            return child.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    for _ in range(200):
        if any(map(running, children)):
            time.sleep(0.05)
    assert not any(map(running, children))
    assert [(file.name, file.read_bytes()) for file in folder.iterdir()] == [("clip.mp4", EARLIER)]
    assert list((folder.parent / "tmp").iterdir()) == []


def last_words(process):
    errors = process.communicate(timeout=60)[1]
    assert "Traceback" not in errors
    return errors.splitlines()[-1]


def test_ctrl_c(folder):
    process, children = busy_render(folder)
    os.killpg(process.pid, signal.SIGINT)
    assert (last_words(process), process.returncode) == ("Aborted!", 1)
    assert_nothing_lost_or_left(folder, children)


def test_workers_leave_ctrl_c_to_the_main_process_from_their_start(folder):
    process = start(folder, "loop", "--jobs", "2", "-o", "clip.vtt")
    while not any("popen_loky" in " ".join(each.cmdline()) for each in process.children()):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)
    time.sleep(0.03)  # for Python to be running in it
    for child in process.children():
        child.send_signal(signal.SIGINT)
    assert last_words(process).startswith("To get this run again")
    assert process.returncode == 0


def test_being_told_to_stop(folder):
    process, children = busy_render(folder)
    process.terminate()
    assert last_words(process) == "Aborted!"
    assert_nothing_lost_or_left(folder, children)


def test_a_worker_is_killed(folder):
    process, children = busy_render(folder)
    max(children, key=lambda child: child.memory_info().rss).kill()
    assert last_words(process).startswith("Error: A worker process was killed")
    assert_nothing_lost_or_left(folder, children)


def test_the_main_process_is_killed(folder):
    process, children = busy_render(folder)
    process.kill()
    process.communicate(timeout=60)
    assert_nothing_lost_or_left(folder, children)


def test_a_worker_cannot_finish_its_file(folder):
    def small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))

    process = start(folder, "loop", "six", "--draft", "-o", "clip.mp4", preexec_fn=small_files_only)
    assert last_words(process).startswith("Error: File too large")
    assert_nothing_lost_or_left(folder)


def test_a_disk_that_fills_on_the_second_file_leaves_the_first_as_it_was(folder, monkeypatch):
    def copy(source, target):
        Path(target).write_bytes(b"half")
        if source.name == "second":
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", copy)
    with pytest.raises(OSError, match="No space"):
        publish({folder / "clip.mp4": Path("first"), folder / "clip.gif": Path("second")})
    assert_nothing_lost_or_left(folder)


def test_a_read_only_folder_is_refused_before_rendering(folder, monkeypatch):
    monkeypatch.setattr(
        os, "access", lambda path, mode: mode != os.W_OK
    )  # Root may write anywhere.
    result = CliRunner().invoke(main, ["loop", "-o", str(folder / "clip.mp4")])
    assert (result.exit_code, "read-only" in result.stderr) == (2, True)
    assert_nothing_lost_or_left(folder)


def test_the_output_is_the_input_under_another_name(tmp_path):
    (tmp_path / "data.txt").write_text("1\n2\n8\n")
    (tmp_path / "link.txt").symlink_to("data.txt")
    arguments = ["loop", str(tmp_path / "data.txt"), "-k", "2", "-o", str(tmp_path / "link.txt")]
    result = CliRunner().invoke(main, arguments)
    assert (result.exit_code, "is the data file" in result.stderr) == (2, True)
    assert (tmp_path / "data.txt").read_text() == "1\n2\n8\n"


def test_two_renders_at_once_among_a_manim_users_own_files(folder):
    own = {"manim.cfg": "[CLI]\nframe_height = banana\n", "Größe 1.csv": "x\n1\n2\n8\n9\n"}
    own |= dict.fromkeys(("scenes.py", "random.py", "numpy.py"), "raise SystemExit('imported')")
    for name, text in own.items():
        (folder / name).write_text(text)
    renders = [
        start(folder, "loop", "Größe 1.csv", "-k", "2", "--jobs", "1", "--size", size, "-o", name)
        for name, size in (("é 1.png", "320x180"), ("new/é 2.png", "640x360"))
    ]
    for process in renders:
        assert last_words(process).startswith("To get this run again")
    assert [Image.open(folder / n).width for n in ("é 1.png", "new/é 2.png")] == [320, 640]
    assert {file.name for file in folder.iterdir()} == {*own, "clip.mp4", "é 1.png", "new"}


def test_workers_are_no_more_than_memory_allows(monkeypatch):
    monkeypatch.setattr(pool, "cpu_count", lambda: 8)
    memory = psutil.virtual_memory()
    for free, workers in ((0, 1), (1.3e9, 3), (64e9, 8)):
        monkeypatch.setattr(
            psutil, "virtual_memory", lambda free=free: memory._replace(available=free)
        )
        assert pool.default_workers() == workers
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory._replace(available=2.5e9))
    assert pool.default_workers([None, (320, 180)]) == 6
    assert pool.default_workers([None, (4096, 4096)]) == 2


def test_workers_map_a_large_table_instead_of_copying_it(tmp_path):
    values = np.random.default_rng(0).normal(size=(600_000, 2))
    story = Story(data=Dataset(values, ("a", "b"), scaled=True), runs=())
    points = story.data.points
    spec = SceneSpec.saved("scene", story, Direction(), tmp_path)
    loaded = spec.load_story().data
    assert spec.story_file.stat().st_size < 10_000
    assert np.array_equal(loaded.values, values)
    assert np.array_equal(loaded.points, points)
