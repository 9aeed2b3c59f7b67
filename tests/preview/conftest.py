import json
import os
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

TABLE = "x,y\n1,1\n2,1\n1,2\n8,9\n9,8\n9,9\n2,3\n7,7\n3,1\n8,6\n2,2\n6,9\n1,4\n9,5\n"
COURSE = """\
title = "Week <i>one</i>"

[defaults]
data = "points.csv"
k = 2
size = "160x90"
fps = 5

[[clip]]
name = "first"
kind = "loop"
beats = "points..start"
formats = ["mp4"]
# more

[[lecture]]
name = "week"
clips = ["first"]
skip = ["opening", "recap"]

[[lab]]
"""


class Preview:
    """The command, running on a lecturer's folder."""

    def __init__(self, home, port):
        self.home, self.folder, self.scratch = home, home / "Mon cours", home / "scratch"
        self.file, self.data = self.folder / "course.toml", self.folder / "points.csv"
        self.folder.mkdir()
        self.scratch.mkdir()
        self.data.write_text(TABLE)
        self.save()
        command = ["preview", self.folder, "--no-open", "--port", str(port), "--jobs", "1"]
        self.process = psutil.Popen(
            [sys.executable, "-c", "from kmeans_clips.cli import main; main()", *command],
            env=os.environ | {"TMPDIR": str(self.scratch)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.address = self.process.stdout.readline().strip()

    def save(self, more=""):
        """With `more` on line 14, and by a rename, as many editors save."""
        beside = self.file.with_suffix(".new")
        beside.write_text(COURSE.replace("# more", more), "utf-8")
        beside.replace(self.file)

    def request(self, path, method="GET", body=None, **headers):
        with closing(HTTPConnection(urlsplit(self.address).netloc, timeout=60)) as server:
            server.request(method, path, body, headers)
            response = server.getresponse()
            return response.status, response.read()

    def go_to(self, **place):
        assert self.request("/place", "PUT", json.dumps(place))[0] == 204

    def states(self):
        """The present one, and then each new one."""
        version, deadline = "", time.monotonic() + 60
        while True:
            state = json.loads(self.request(f"/state?after={version}")[1])
            assert time.monotonic() < deadline, state
            version = state["version"]
            yield state

    def settled(self, condition=lambda state: not state["mistakes"]):
        return next(state for state in self.states() if not state["work"] and condition(state))

    def reset(self):
        """The course as it began, under a title that shows when it has been read."""
        title = f"Week <i>{time.monotonic_ns()}</i>"
        self.data.write_text(TABLE)
        self.go_to(item="first")
        self.file.write_text(COURSE.replace("Week <i>one</i>", title), "utf-8")
        return self.settled(lambda s: (s["title"], s["item"]) == (title, "first"))

    def close(self):
        with suppress(psutil.NoSuchProcess):
            self.process.terminate()
        self.process.communicate()


@pytest.fixture(scope="session")
def running_preview(tmp_path_factory):
    with closing(Preview(tmp_path_factory.mktemp("preview"), port=0)) as preview:
        yield preview


@pytest.fixture
def preview(running_preview):
    running_preview.reset()
    return running_preview


@pytest.fixture
def start_preview(tmp_path):
    """A function that starts one of the test's own."""
    started = []

    def start(port):
        started.append(Preview(tmp_path, port))
        return started[-1]

    yield start
    for each in started:
        each.close()
