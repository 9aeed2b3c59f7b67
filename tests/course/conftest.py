import shutil
from contextlib import contextmanager, nullcontext
from pathlib import Path

import pytest
from click.testing import CliRunner

from kmeans_clips.cli import main
from kmeans_clips.course import parallel

TABLE = """\
id,x,y,z,note
1,1,1,5,a
2,2,1,6,b
3,1,2,5,c
4,8,9,40,d
5,9,8,42,e
6,9,9,41,f
"""
# Two short, small clips: `flat` uses x and y, and `line` uses z.
COURSE = """\
[defaults]
data = "Größe 1.csv"
k = 2
size = "160x90"
fps = 5
beats = "points"

[[clip]]
name = "flat é"
kind = "loop"
columns = ["x", "y"]
formats = ["mp4", "gif"]

[[clip]]
name = "line"
kind = "loop"
columns = ["z"]
formats = ["png"]
"""


class Folder:
    """A lecturer's folder."""

    def __init__(self, path: Path) -> None:
        self.path, self.out = path, path / "out"
        self.file, self.lock = path / "course.toml", path / "course.lock"
        self.data = path / "Größe 1.csv"

    def run(self, *arguments):
        return CliRunner().invoke(main, ["build", str(self.file), *arguments], None, None, False)

    def build(self, *arguments):
        """The names of the files that a successful build wrote."""
        result = self.run(*arguments)
        assert result.exit_code == 0, result.stderr
        return {Path(line).name for line in result.stdout.splitlines()} - {"index.html"}

    def stale(self):
        """What --check says of each clip."""
        result = self.run("--check")
        assert result.exit_code == bool(result.stdout), result.stderr
        return dict(line.rsplit(": ", 1) for line in result.stdout.splitlines())

    def edit(self, file, old, new):
        text = file.read_text("utf-8")
        assert old in text
        file.write_text(text.replace(old, new), "utf-8")

    def contents(self):
        files = (path for path in self.path.rglob("*") if path.is_file())
        return {path.relative_to(self.path): path.read_bytes() for path in files}


def _unbuilt(parent):
    folder = Folder(parent / "Mon cours d’été")
    folder.path.mkdir()
    folder.file.write_text(COURSE, "utf-8")
    folder.data.write_text(TABLE)
    return folder


@contextmanager
def _building_in(pool):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parallel, "WorkerPool", lambda workers: nullcontext(pool))
        yield


@pytest.fixture(scope="module")
def shared_pool(pool):
    with _building_in(pool):
        yield


@pytest.fixture
def unbuilt(tmp_path, shared_pool):
    return _unbuilt(tmp_path)


@pytest.fixture(scope="session")
def original(tmp_path_factory, pool):
    folder = _unbuilt(tmp_path_factory.mktemp("course"))
    with _building_in(pool):
        folder.build()
    return folder


@pytest.fixture
def course(original, tmp_path, shared_pool):
    """A built course, copied to another place."""
    return Folder(shutil.copytree(original.path, tmp_path / "copie é"))
