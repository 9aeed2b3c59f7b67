"""The lecturer's names and noun in the lab, in Chromium."""

from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import cdist

NAMES = ["<b>&amp;", "</script><i>", "", "Wealthy and free with it", "{k} points"]
BOXES = """(selector) => [...document.querySelectorAll(selector)].map((each) => {
  const { left, top, right, bottom } = each.getBoundingClientRect();
  return [left, top, right, bottom];
})"""


@pytest.fixture
def named(visit):
    options = ("-k", "5", "--names", ",".join(NAMES), "--noun", "person,people")
    return visit("customers", *options, size=(1280, 720))


def test_names_are_text_by_their_own_badges_only_once_the_run_has_settled(named):
    page = named.page
    assert page.locator("#names text, #key li").count() == 0
    named.finish()
    shown = [
        " ".join(text.locator("tspan").all_text_contents())
        for text in page.locator("#names text").all()
    ]
    assert page.locator("#key bdi").all_text_contents() == list(filter(None, NAMES))
    assert page.locator("#names b, #names i, #key bdi *").count() == 0
    badges = np.array(page.locator(".badge").all_text_contents(), int)
    nearest = cdist(named.middles("#names text")[:, :2], named.middles(".badge")[:, :2]).argmin(1)
    assert sorted(badges[nearest]) == [1, 2, 4, 5]
    assert shown == [NAMES[number - 1] for number in badges[nearest]]
    for a, b in combinations(np.array(page.evaluate(BOXES, "#names text")), 2):
        assert (a[2:] < b[:2]).any() or (b[2:] < a[:2]).any()
    named.press("back")
    assert page.locator("#names text, #key li").count() == 0


def test_with_another_k_only_the_clusters_that_were_named_keep_their_names(named):
    named.finish()
    named.page.locator('#handles [data-number="0"]').press("Delete")
    assert named.page.locator("#key li").count() == 0
    named.finish()
    assert named.page.locator("#key li").all_text_contents() == [f"4 {NAMES[3]}", f"5 {NAMES[4]}"]


def test_a_key_shows_where_names_have_no_room(visit):
    student = visit("six", "--names", f"{'W' * 40},Few", size=(340, 640))
    student.finish()
    assert student.page.locator("#names text").all_text_contents() == ["Few"]
    assert student.page.locator("#key").bounding_box()["width"] > 200
    assert student.page.evaluate("document.documentElement.scrollWidth") == 340


def test_the_noun_replaces_point_in_every_message(named):
    named.press("step")
    assert named.read("caption") == "Every person joins its nearest centroid."
    messages = named.page.evaluate(
        """() => Object.values(JSON.parse(document.getElementById("lab").textContent).words)"""
    )
    assert "People that switched" in messages
    assert "point" not in str(messages).lower()
