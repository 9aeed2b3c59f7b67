"""The lecturer's names and noun in the lab, in Chromium."""

from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import cdist

NAMES = ["<b>&amp;", "</script><i>", "", "Wealthy and free with it", "{k} points"]
TO_THE_END = """() => {
  const step = document.getElementById("step");
  while (step.ariaDisabled !== "true") step.click();
}"""
BOXES = """(selector) => [...document.querySelectorAll(selector)].map((each) => {
  const { left, top, right, bottom } = each.getBoundingClientRect();
  return [left, top, right, bottom];
})"""


@pytest.fixture
def lab(page, lab_file):
    page.emulate_media(reduced_motion="reduce")
    options = ("-k", "5", "--names", ",".join(NAMES), "--noun", "person,people")
    page.goto(lab_file("customers", *options).as_uri())
    return page


def test_names_are_text_by_their_own_badges_only_once_the_run_has_settled(lab):
    assert lab.locator("#names text, #key li").count() == 0
    lab.evaluate(TO_THE_END)
    shown = [
        " ".join(text.locator("tspan").all_text_contents())
        for text in lab.locator("#names text").all()
    ]
    assert shown == lab.locator("#key bdi").all_text_contents() == list(filter(None, NAMES))
    assert lab.locator("#names b, #names i, #key bdi *").count() == 0
    names, badges = (np.array(lab.evaluate(BOXES, each)) for each in ("#names text", ".badge"))
    middles = [(boxes[:, :2] + boxes[:, 2:]) / 2 for boxes in (names, badges)]
    assert cdist(*middles).argmin(1).tolist() == [0, 1, 3, 4]
    for a, b in combinations(names, 2):
        assert (a[2:] < b[:2]).any() or (b[2:] < a[:2]).any()
    lab.keyboard.press("ArrowLeft")
    assert lab.locator("#names text, #key li").count() == 0


def test_a_trapped_run_lacks_some_names(lab):
    lab.get_by_role("button", name="Unlucky start").click()
    lab.evaluate(TO_THE_END)
    assert lab.locator("#key li").count() < 4


def test_a_key_shows_where_names_have_no_room(page, lab_file):
    page.set_viewport_size({"width": 340, "height": 640})
    page.goto(lab_file("six", "--names", f"{'W' * 40},Few").as_uri())
    page.evaluate(TO_THE_END)
    assert page.locator("#names text").all_text_contents() == ["Few"]
    assert page.locator("#key").bounding_box()["width"] > 200
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_the_noun_replaces_point_in_every_sentence(lab):
    lab.keyboard.press("ArrowRight")
    assert lab.inner_text("#caption") == "Every person joins its nearest centroid."
    assert "People that switched" in lab.inner_text("main")
    sentences = lab.evaluate(
        """() => JSON.parse(document.getElementById("runs").textContent).runs
          .flatMap((run) => run.steps.map((step) => step.caption))"""
    )
    assert "point" not in " ".join([*sentences, lab.inner_text("main")]).lower()
