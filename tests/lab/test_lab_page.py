"""The lab as a student uses it, in Chromium without a network."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.spatial.distance import cdist, pdist

from harness import blobs

TO_THE_END = """() => {
  const step = document.getElementById("step");
  while (step.ariaDisabled !== "true") step.click();
}"""
POINTS_OUTSIDE_CELL = """() => [...document.querySelectorAll("#points use")].filter((mark) => {
  const cell = document.querySelector(`#cells polygon.${mark.getAttribute("class")}`);
  const pixel = new DOMPoint(mark.x.baseVal.value, mark.y.baseVal.value);
  return !cell.isPointInFill(pixel) && !cell.isPointInStroke(pixel);
}).length"""
OVERFLOW = """() => {
  const root = document.documentElement;
  return [root.scrollWidth - root.clientWidth, root.scrollHeight - root.clientHeight];
}"""


@pytest.fixture
def visit(page, lab_file):
    def go(*arguments):
        page.emulate_media(reduced_motion="reduce")
        page.goto(lab_file(*arguments).as_uri())
        return page

    return go


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def texts(page, *ids):
    return [page.inner_text(f"#{each}") for each in ids]


def test_six_is_stepped_half_a_round_at_a_time_by_keyboard(visit):
    page, seen = visit("six"), []
    for _ in range(5):
        page.keyboard.press("ArrowRight")
        seen.append(texts(page, "heading", "inertia", "switched"))
    end = ["Settled in round 2", "4", "0"]
    assert seen == [["Round 1", "43", "–"], ["Round 1", "4", "–"], ["Round 2", "4", "0"], end, end]
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert texts(page, "heading", "match") == ["Round 2", "100%"]


def test_every_point_lies_in_its_cell_and_back_undoes_each_step(visit):
    page, pictures = visit(), []
    while page.get_attribute("#step", "aria-disabled") == "false":
        pictures.append(page.inner_html("#stage").replace(' class=""', ""))
        page.keyboard.press("ArrowRight")
        assert page.evaluate(POINTS_OUTSIDE_CELL) == 0
    assert len(pictures) >= 10
    assert page.locator("#curve circle").count() == len(pictures)
    for picture in reversed(pictures):
        page.keyboard.press("ArrowLeft")
        assert page.inner_html("#stage").replace(' class=""', "") == picture


def test_play_pauses_runs_to_the_end_and_resets(page, lab_file):
    page.clock.install(time=0)
    page.goto(lab_file("six").as_uri())
    page.clock.pause_at(3600)
    press(page, "Play")
    press(page, "Pause")
    page.clock.run_for(5000)
    assert texts(page, "inertia") == ["43"]
    press(page, "Play")
    page.clock.run_for(5000)
    assert texts(page, "heading", "play") == ["Settled in round 2", "Play"]
    press(page, "Reset")
    assert texts(page, "heading", "inertia") == ["Start", "–"]


def test_the_list_tells_where_each_start_ended_and_replays_it(visit):
    page = visit()
    page.evaluate(TO_THE_END)
    press(page, "Unlucky start")
    page.evaluate(TO_THE_END)
    expect(page.locator("#caption")).to_contain_text("Trapped")
    for name in ("Greedy k-means++ start", "Random start", "Random start"):
        press(page, name)
    endings = page.locator("#tried td:nth-of-type(2)").all_inner_texts()
    assert endings[0] == "23,879 (best)"
    assert "(+" in endings[1]
    assert endings[2:] == ["–"] * 3
    page.locator("#tried button").first.click()
    page.evaluate(TO_THE_END)
    assert texts(page, "inertia", "match") == ["23,879", "100%"]


def test_used_up_starts_and_a_missing_trap_are_owned_up_to(visit):
    page = visit("six")
    page.get_by_role("button", name="Unlucky start").click(force=True)
    expect(page.locator("#caption")).to_contain_text("No start that we tried")
    for _ in range(11):
        page.locator('[data-pool="k-means++"]').dispatch_event("click")
    expect(page.locator("#caption")).to_contain_text("All 10 have been tried")


def test_an_empty_cluster_takes_a_point(visit):
    page = visit("six", "--start", "2;9;100")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    expect(page.locator("#caption")).to_contain_text("empty cluster")
    page.evaluate(TO_THE_END)
    assert texts(page, "inertia") == ["2.5"]


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_a_phone_works_by_touch_and_passes_axe(visit, page, accessibility_faults, theme):
    page.set_viewport_size({"width": 320, "height": 640})
    visit("--theme", theme)
    page.tap('[data-pool="unlucky"]')
    page.tap("#step")
    assert texts(page, "heading") == ["Round 1"]
    page.evaluate(TO_THE_END)
    assert page.evaluate(OVERFLOW)[0] == 0
    assert accessibility_faults(page) == []


def test_it_fits_a_sandboxed_iframe_however_long_the_list(page, lab_file, accessibility_faults):
    page.set_content('<iframe sandbox="allow-scripts" width="800" height="450"></iframe>')
    source = lab_file().read_text("utf-8")
    page.locator("iframe").evaluate("(frame, source) => { frame.srcdoc = source }", source)
    inner = page.frame_locator("iframe")
    expect(inner.locator("#tried tr")).to_have_count(1)
    for _ in range(12):
        inner.locator('[data-pool="random"]').dispatch_event("click")
    assert inner.locator("body").evaluate(OVERFLOW) == [0, 0]
    expect(inner.locator("#tried tr").last).to_be_in_viewport()
    page.goto(lab_file().as_uri())
    assert accessibility_faults(page) == []


def test_a_users_words_stay_text_and_terms_are_swapped(visit, tmp_path):
    name, title = "R&D </script> <5%", "<b>Größe</b> {{ k }} inertia"
    table = tmp_path / "odd.csv"
    np.savetxt(table, blobs(3)[:, :2], delimiter=",", header=f"{name},centroid", comments="")
    terms = "centroid=mean,inertia=<i>cost"
    page = visit(str(table), "-k", "3", "--title", title, "--terms", terms)
    assert (page.title(), page.inner_text("h1")) == (title, title)
    assert {name, "centroid"} <= set(page.locator("#axes text").all_text_contents())
    assert "3 means" in page.inner_text("#caption")
    assert page.inner_text(".inertia dt") == "<i>cost"


def test_a_pca_view_says_so_and_draws_no_borders(visit):
    page = visit("iris")
    page.evaluate(TO_THE_END)
    expect(page.locator("figcaption")).to_contain_text("PCA view of 4 columns: 98%")
    assert page.locator("#cells polygon").count() == 0


@pytest.mark.parametrize(
    ("rows", "k"), [("7\n7\n7", 1), ("1\n1\n1\n5\n5\n5", 2), ("a,b\n3,1\n3,2\n3,8\n3,9", 2)]
)
def test_data_without_width_is_drawn_on_the_stage(visit, tmp_path, rows, k):
    (table := tmp_path / "thin.csv").write_text(rows)
    page = visit(str(table), "-k", str(k), "--columns", "all")
    page.evaluate(TO_THE_END)
    assert "NaN" not in page.inner_html("main")
    assert page.evaluate(POINTS_OUTSIDE_CELL) == 0


BADGES_AND_POINTS = """() => ["#centroids .badge .rim", "#points use"].map((selector) =>
  [...document.querySelectorAll(selector)].map((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return [x + width / 2, y + height / 2, width / 2];
  }))"""


def lab_of(lab_file, tmp_path, values, k):
    np.savetxt(tmp_path / "d.csv", values, "%.4f", ",", header="a,b", comments="")
    return lab_file(str(tmp_path / "d.csv"), "-k", str(k)).as_uri()


def test_far_points_are_pinned_and_counted(page, lab_file, tmp_path):
    values = np.vstack([blobs(3)[:, :2], (900, 0), (0, -700)])
    page.goto(lab_of(lab_file, tmp_path, values, 3))
    assert page.locator("#points use[data-pinned]").count() == 2
    assert page.inner_text("figcaption") == "2 lie beyond the edge"
    ground, points = page.locator("#ground").bounding_box(), page.evaluate(BADGES_AND_POINTS)[1]
    assert np.ptp(np.array(points)[:-2, 0]) > ground["width"] / 2


def test_repeated_points_are_one_mark_whose_area_is_their_count(page, lab_file, tmp_path):
    values = np.repeat([[1, 1], [1, 2], [2, 1], [2, 2]], [10, 40, 90, 10], axis=0)
    page.goto(lab_of(lab_file, tmp_path, values, 2))
    radii = np.sort(np.array(page.evaluate(BADGES_AND_POINTS)[1])[:, 2])
    assert radii / radii[0] == pytest.approx([1, 1, 2, 3], rel=0.02)


def test_on_a_phone_badges_hide_neither_their_clusters_nor_each_other(page, lab_file, tmp_path):
    page.set_viewport_size({"width": 375, "height": 667})
    page.emulate_media(reduced_motion="reduce")
    page.goto(lab_of(lab_file, tmp_path, blobs(9)[:, :2], 9))
    for _ in range(20):
        page.locator("#step").dispatch_event("click")
    badges, points = map(np.array, page.evaluate(BADGES_AND_POINTS))
    assert len(badges) >= 6
    assert pdist(badges[:, :2]).min() >= 2 * badges[0, 2] - 1
    assert (cdist(points[:, :2], badges[:, :2]) < badges[0, 2]).any(1).mean() < 0.2
