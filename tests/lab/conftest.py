import json
from functools import cache

import numpy as np
import pytest
from click.testing import CliRunner

from kmeans_clips.cli import main

_MIDDLES = """(selector) => [...document.querySelectorAll(selector)].map((each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  return [x + width / 2, y + height / 2, width / 2];
})"""
# The place and colour of each pixel that a point covers wholly.
_INK = """() => {
  const canvas = document.getElementById("points");
  const { x, y } = canvas.getBoundingClientRect();
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const found = [];
  for (let i = 0; i < data.length / 4; i++) {
    const colour = (data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2];
    const place = [x + (i % canvas.width) + 0.5, y + Math.floor(i / canvas.width) + 0.5];
    if (data[4 * i + 3] === 255) found.push([...place, colour]);
  }
  return JSON.stringify(found);
}"""


class Student:
    """What a student does with the lab and sees in it. Centroids are numbered as on screen."""

    def __init__(self, page, frame=None):
        self.page, self.frame = page, frame or page.main_frame

    def read(self, *ids):
        texts = self.frame.evaluate(
            "(ids) => ids.map((id) => document.getElementById(id).innerText)", ids
        )
        return texts[0] if len(ids) == 1 else texts

    def press(self, *ids):
        self.frame.evaluate(
            "(ids) => ids.forEach((id) => document.getElementById(id).click())", ids
        )

    def finish(self):
        self.frame.evaluate(
            """() => {
              const step = document.getElementById("step");
              while (step.ariaDisabled !== "true") step.click();
            }"""
        )

    def rows(self):
        return self.frame.evaluate(
            """() => [...document.getElementById("tried").rows].map(
              (row) => [...row.cells].map((cell) => cell.textContent))"""
        )

    def middles(self, selector):
        """(n, 3) the middle and half the width of each element, in its frame's pixels."""
        return np.array(self.frame.evaluate(_MIDDLES, selector))

    def centroid(self, number):
        box = self.frame.locator(f'#handles [data-number="{number - 1}"]').bounding_box()
        return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

    def ink(self):
        return np.array(json.loads(self.frame.evaluate(_INK)))

    def hold(self, number, pixel):
        self.page.mouse.move(*self.centroid(number))
        self.page.mouse.down()
        self.page.mouse.move(*pixel, steps=2)

    def drag(self, number, pixel):
        self.hold(number, pixel)
        self.page.mouse.up()

    def swipe(self, start, end):
        """With a finger, which Playwright can only tap with."""
        session = self.page.context.new_cdp_session(self.page)
        for share in (0, 0.5, 1):
            x, y = start + share * (end - start)
            kind = "touchMove" if share else "touchStart"
            touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            session.send("Input.dispatchTouchEvent", touch)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.fixture(scope="session")
def lab_file(tmp_path_factory):
    """A function from the command's arguments to the page that it writes."""

    @cache
    def write(*arguments):
        path = tmp_path_factory.mktemp("lab") / "lab.html"
        result = CliRunner().invoke(main, ["lab", *arguments, "-o", str(path)])
        assert result.exit_code == 0, result.output
        return path

    return write


@pytest.fixture
def table(tmp_path):
    """A function that writes rows of numbers to a file with the columns a, b, c and so on."""

    def write(values):
        header = ",".join("abcdefgh"[: np.shape(values)[1]])
        np.savetxt(tmp_path / "table.csv", values, "%.4f", ",", header=header, comments="")
        return str(tmp_path / "table.csv")

    return write


@pytest.fixture
def student(page):
    page.emulate_media(reduced_motion="reduce")
    return Student(page)


@pytest.fixture
def visit(student, lab_file):
    """A function from the command's arguments to a student who has opened its page."""

    def go(*arguments, size=(1000, 640)):
        student.page.set_viewport_size({"width": size[0], "height": size[1]})
        student.page.goto(lab_file(*arguments).as_uri())
        return student

    return go


@pytest.fixture
def embed(student, lab_file):
    """The same for the documented iframe, in a sandbox."""

    def go(*arguments, width, height=600):
        page = student.page
        page.set_content(f'<iframe sandbox="allow-scripts" width="{width}" height="{height}">')
        source = lab_file(*arguments).read_text("utf-8")
        page.locator("iframe").evaluate("(frame, source) => { frame.srcdoc = source }", source)
        page.frame_locator("iframe").locator("#tried tr").wait_for()
        return Student(page, page.frames[1])

    return go
