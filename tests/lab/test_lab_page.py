"""Stepping through prepared starts, and how the page is laid out, in Chromium without a network."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.spatial.distance import cdist, pdist

from harness import blobs
from kmeans_scenes.theme import DARK

OVERFLOW = """() => {
  const root = document.documentElement;
  return [root.scrollWidth - root.clientWidth, root.scrollHeight - root.clientHeight];
}"""
ON_SCREEN = """(ids) => ids.filter((id) => {
  const { left, top, right, bottom } = document.getElementById(id).getBoundingClientRect();
  return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
})"""
IN_CELL = """([number, pixels]) => {
  const { x, y } = document.getElementById("stage").getBoundingClientRect();
  const cell = document.querySelector(`#cells .cluster-${number}`);
  return pixels.filter((at) => cell.isPointInFill(new DOMPoint(at[0] - x, at[1] - y))).length;
}"""


@pytest.fixture(scope="module")
def fifteen(tmp_path_factory):
    """The arguments for 15 tight groups whose inertia has 13 digits."""
    path = tmp_path_factory.mktemp("fifteen") / "fifteen.csv"
    np.savetxt(path, blobs(15)[:, :2] * 1.9e5, "%d", ",", header="x,y", comments="")
    return str(path), "-k", "15", "--no-scale"


def test_six_is_stepped_half_a_round_at_a_time_by_keyboard(visit):
    student, seen = visit("six"), []
    for _ in range(5):
        student.page.keyboard.press("ArrowRight")
        seen.append(student.read("heading", "inertia", "switched"))
    end = ["Settled in round 2", "4", "0"]
    assert seen == [["Round 1", "43", "–"], ["Round 1", "4", "–"], ["Round 2", "4", "0"], end, end]


def test_points_lie_in_the_cell_of_their_colour_and_back_undoes_each_step(visit):
    student, pictures = visit(), []
    page = student.page

    def picture():
        return page.inner_html("figure"), page.evaluate("points.toDataURL()")

    while page.get_attribute("#step", "aria-disabled") == "false":
        pictures.append(picture())
        student.press("step")
    assert page.locator("#curve circle").count() == len(pictures) >= 10
    for earlier in reversed(pictures[1:]):
        student.press("back")
        assert picture() == earlier
    ink = student.ink()
    for number in range(5):
        pixels = ink[ink[:, 2] == int(DARK.cluster(number)[1:], 16), :2][::5].tolist()
        assert page.evaluate(IN_CELL, [number, pixels]) > 0.9 * len(pixels) > 0


def test_play_pauses_and_resets_and_a_tried_start_plays(student, lab_file):
    page = student.page
    page.emulate_media(reduced_motion="no-preference")
    page.clock.install(time=0)
    page.goto(lab_file("six").as_uri())
    page.clock.pause_at(3600)
    student.press("play", "play")
    page.clock.run_for(2000)
    assert student.read("inertia") == "43"
    student.press("play")
    page.clock.run_for(3000)
    assert student.read("heading", "play") == ["Settled in round 2", "Play"]
    student.press("reset", "random")
    assert student.read("heading", "inertia") == ["Start", "–"]
    page.get_by_role("button", name="Given start").dispatch_event("click")
    page.clock.run_for(700)
    assert student.read("inertia", "play") == ["43", "Pause"]


def test_the_list_tells_where_each_start_ended(visit):
    student = visit()
    student.finish()
    student.press("unlucky")
    student.finish()
    assert student.read("caption") == "Trapped: inertia stays 77% above the best found for k = 5."
    student.press("spread")
    assert student.rows() == [
        ["Random, seed 5", "5", "5", "23,879 best", "100%"],
        ["Unlucky start (Random, seed 24)", "5", "4", "42,278 +77%", "75%"],
        ["Greedy k-means++, seed 0", "5", "–", "–", "–"],
    ]
    student.press(*["spread"] * 10)
    assert student.read("caption").endswith("All 10 have been tried.")


def test_an_empty_cluster_takes_a_point(visit):
    student = visit("six", "--start", "2;9;100")
    student.press("step", "step")
    assert "empty cluster" in student.read("caption")
    student.finish()
    assert student.read("inertia") == "2.5"


@pytest.mark.parametrize(("theme", "size"), [("dark", (320, 640)), ("light", (1000, 640))])
def test_axe_finds_nothing(visit, accessibility_faults, theme, size):
    student = visit(*(("--theme", theme) if theme == "light" else ()), size=size)
    student.press("free", "add")
    student.page.locator("#handles button").first.focus()
    assert student.page.evaluate(OVERFLOW)[0] == 0
    assert accessibility_faults(student.page) == []


def test_in_a_narrow_iframe_the_picture_step_and_inertia_show_together(embed, fifteen):
    student, together = embed(*fifteen, width=320), ["stage", "step", "inertia", "caption"]
    student.press("unlucky")
    student.finish()
    for width in (320, 500, 699):
        student.page.locator("iframe").evaluate("(frame, width) => { frame.width = width }", width)
        student.frame.wait_for_function("(width) => innerWidth === width", arg=width)
        assert student.frame.evaluate(ON_SCREEN, together) == together
        assert student.frame.evaluate(OVERFLOW)[0] == 0
    student.frame.locator("#tried button").first.click()
    assert student.frame.evaluate(ON_SCREEN, together) == together


def test_a_wide_iframe_never_scrolls_and_long_inertias_fit_and_read_one_way(embed, fifteen):
    student = embed(*fifteen, width=700, height=450)
    student.finish()
    student.press(*["random"] * 8, "unlucky")
    student.finish()
    assert student.read("inertia").endswith("×10¹²")
    assert student.frame.inner_text('[aria-current="true"] span') == student.read("inertia")
    assert student.frame.evaluate(OVERFLOW) == [0, 0]
    assert student.frame.locator(".tried").evaluate("(it) => it.scrollWidth === it.clientWidth")
    expect(student.frame.locator('[aria-current="true"]')).to_be_in_viewport(ratio=0.9)


def test_on_a_phone_fifteen_badges_hide_neither_the_points_nor_each_other(visit, fifteen):
    student = visit(*fifteen, size=(375, 667))
    for _ in ("at the start", "at the end"):
        badges, ink = student.middles(".badge .rim"), student.ink()
        assert len(badges) == 15
        assert pdist(badges[:, :2]).min() >= 2 * badges[0, 2] - 1
        assert (cdist(ink[:, :2], badges[:, :2]) < badges[0, 2]).any(1).mean() < 0.15
        student.finish()


def test_a_users_words_stay_text_and_terms_are_swapped(visit, tmp_path):
    name, title = "R&D </script> <5%", "<b>Größe</b> {{ k }} inertia"
    table = tmp_path / "odd.csv"
    np.savetxt(table, blobs(3)[:, :2], delimiter=",", header=f"{name},centroid", comments="")
    terms = "centroid=mean,inertia=<i>cost"
    page = visit(str(table), "-k", "3", "--title", title, "--terms", terms).page
    assert (page.title(), page.inner_text("h1")) == (title, title)
    assert {name, "centroid"} <= set(page.locator("#axes text").all_text_contents())
    assert "3 means" in page.inner_text("#caption")
    assert page.inner_text(".inertia dt") == "<i>cost"


@pytest.mark.parametrize(
    ("rows", "k"), [("7\n7\n7", 1), ("1\n1\n1\n5\n5\n5", 2), ("a,b\n3,1\n3,2\n3,8\n3,9", 2)]
)
def test_data_without_width_is_drawn_and_can_be_dragged_on(visit, tmp_path, rows, k):
    (table := tmp_path / "thin.csv").write_text(rows)
    student = visit(str(table), "-k", str(k), "--columns", "all")
    student.drag(1, (100, 200))
    student.press("add")
    student.finish()
    assert "NaN" not in student.page.inner_html("main")
    assert student.read("heading").startswith("Settled")
    assert len(student.ink())


def test_repeated_points_are_one_mark_whose_area_is_their_count(visit, table):
    values = np.repeat([[1, 1], [1, 2], [2, 1], [2, 2]], [10, 40, 90, 10], axis=0)
    student = visit(table(values), "-k", "2")
    right, low = (student.ink()[:, :2] > student.middles("#ground")[0, :2]).T
    areas = np.sort(np.bincount(2 * right + low))
    assert areas / areas[-1] == pytest.approx([1 / 9, 1 / 9, 4 / 9, 1], rel=0.2)
