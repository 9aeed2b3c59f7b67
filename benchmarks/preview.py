"""The wait between saving a file and seeing it in `kmeans-clips preview`.

Run this file to print the two figures alone.
"""

import json
import os
import subprocess
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import psutil
from bench import OURS

EDITS = 5
BEAT = "settle"  # late in the clip, so that nearly all of the scene is played to reach it


@dataclass(frozen=True)
class Wait:
    seconds: float
    cpu_seconds: float  # of the preview and its workers, which other programs hardly change


class _Page:
    """Makes the requests that the page would."""

    def __init__(self, process):
        self._process = process
        self._server = HTTPConnection(urlsplit(process.stdout.readline().strip()).netloc)
        self._state = {"version": ""}

    def close(self):
        self._server.close()

    def look_at(self, shows):
        self._request("PUT", "/place", json.dumps({"item": "loop", "beat": BEAT, "shows": shows}))

    def wait_for(self, file_of, file, text):
        """From saving the text to having the new file that `file_of` finds in the state."""
        self._follow(lambda state: not state["work"])
        before, started, used = file_of(self._state), time.perf_counter(), self._cpu_seconds()
        file.write_text(text, "utf-8")
        self._follow(lambda state: file_of(state) != before)
        self._request("GET", f"/files/{file_of(self._state)}")
        return Wait(time.perf_counter() - started, self._cpu_seconds() - used)

    def _follow(self, is_there):
        while not (self._state["version"] and is_there(self._state)):
            self._state = json.loads(self._request("GET", f"/state?after={self._state['version']}"))
            if self._state["mistakes"]:
                raise RuntimeError(self._state["mistakes"])

    def _request(self, *request):
        self._server.request(*request)
        return self._server.getresponse().read()

    def _cpu_seconds(self):
        family = [self._process, *self._process.children(recursive=True)]
        return sum(sum(each.cpu_times()[:2]) for each in family)


def preview_waits():
    """From a saved caption to its still, and from changed data to a draft of `loop`.

    Each is the median of a few edits to the example course's data and clip, with an empty cache.
    """
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        subprocess.run([OURS, "init", folder], check=True, capture_output=True)
        course, data = folder / "course.toml", folder / "customers.csv"
        text = (
            '[[clip]]\nkind = "loop"\ndata = "customers.csv"\ncolumns = "income,spending"\nk = 5\n'
        )
        course.write_text(text, "utf-8")
        process = psutil.Popen(
            [OURS, "preview", course, "--no-open", "--port", "0"],
            env=os.environ | {"KMEANS_CLIPS_CACHE": str(folder / "cache")},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        try:
            with closing(_Page(process)) as page:
                page.look_at("still")
                texts = (f'{text}reword.{BEAT} = "Caption {i}."\n' for i in range(EDITS))
                captions = [page.wait_for(_still, course, each) for each in texts]
                page.look_at("draft")
                rows = data.read_text("utf-8").splitlines(keepends=True)
                tables = ("".join(rows[: -1 - i]) for i in range(EDITS))
                drafts = [page.wait_for(_draft, data, each) for each in tables]
        finally:
            process.terminate()
            process.communicate()
    return _median(captions), _median(drafts)


def _still(state):
    return next(beat["still"] for beat in state["beats"] if beat["name"] == BEAT)


def _draft(state):
    return state["draft"]["file"]


def _median(waits):
    return Wait(median(w.seconds for w in waits), median(w.cpu_seconds for w in waits))


if __name__ == "__main__":
    for work, wait in zip(("Caption to still", "Data to draft"), preview_waits(), strict=True):
        print(f"{work}: {wait.seconds:.2f} s, with {wait.cpu_seconds:.2f} s of CPU")
