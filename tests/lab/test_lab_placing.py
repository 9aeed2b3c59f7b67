"""Placing, dragging, adding and removing centroids, and the challenges, in Chromium."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.spatial.distance import cdist

from harness import blobs
from kmeans_clips.lab.page import lab_page
from kmeans_core.algorithm.lloyd import lloyd
from kmeans_core.data.builtin import customers, six
from kmeans_core.search.request import Request
from kmeans_core.stories.lab import tell
from kmeans_scenes.direction import Direction


def figure(student):
    return float(student.read("inertia").replace(",", ""))


def test_borders_colours_and_inertia_follow_a_drag_in_mid_run(visit):
    student = visit()
    student.press("step", "step", "step")
    before = student.read("inertia"), student.page.inner_html("#cells"), student.ink().tolist()
    target = student.centroid(1) + np.array([150, -40])
    student.hold(1, target)
    held = student.read("inertia"), student.page.inner_html("#cells"), student.ink().tolist()
    assert all(a != b for a, b in zip(before, held, strict=True))
    student.page.mouse.up()
    assert student.centroid(1) == pytest.approx(target, abs=1)
    student.drag(2, target + 60)
    assert [row[:2] for row in student.rows()] == [["Random, seed 5", "5"], ["Your start 1", "5"]]
    student.page.keyboard.press("ArrowLeft")
    assert student.read("heading", "inertia") == ["Round 2", before[0]]
    assert student.ink().tolist() == before[2]


def test_a_start_placed_on_standardised_columns_runs_as_in_the_core(visit, table):
    values = (blobs(3)[:, :2] * (1, 1000)).round(4)
    points = (values - values.mean(0)) / values.std(0)
    student = visit(table(values), "--scale", "--start", "0,0;5,5000")
    ends = (np.array([[0, 0], [5, 5000]]) - values.mean(0)) / values.std(0)
    first, second = student.centroid(1), student.centroid(2)
    pixels = np.rint([first + (second - first) * share for share in ((0, 0.3), (1, 0), (0.4, 0.9))])
    student.press("clear")
    for pixel in pixels:
        student.page.mouse.click(*pixel)
    run = lloyd(points, ends[0] + (pixels - first) / (second - first) * (ends[1] - ends[0]))
    assert figure(student) == pytest.approx(run.half_steps[0], rel=0.01)
    student.finish()
    assert figure(student) == pytest.approx(run.inertia, rel=0.001)
    assert student.rows()[-1][:3] == ["Your start 1", "3", str(len(run.rounds))]


def test_a_finger_drags_adds_and_removes_on_a_phone(visit):
    student = visit(size=(375, 667))
    page, start = student.page, student.centroid(1)
    target = student.middles("#ground")[0, :2] + (0, 60)
    student.swipe(start, target)
    expect(page.locator("#caption")).to_contain_text("Centroid 1 is placed")
    assert student.centroid(1) == pytest.approx(target, abs=1)
    page.touchscreen.tap(340, 70)
    expect(page.locator("#k")).to_have_text("k = 6")
    page.touchscreen.tap(*student.centroid(1))
    page.get_by_role("button", name="Remove centroid 1").tap()
    assert sorted(page.locator("#centroids text").all_text_contents()) == list("23456")


def test_the_keyboard_alone_places_moves_and_removes_on_a_line(visit):
    student = visit("six")
    keys = student.page.keyboard
    student.page.locator("#clear").press("Enter")
    assert student.read("k", "inertia") == ["k = 0", "–"]
    student.page.locator("#add").press("Enter")
    middle, inertia = student.centroid(1), figure(student)
    for key in ("ArrowLeft", "ArrowUp", "Shift+ArrowLeft"):
        keys.press(key)
    assert (student.centroid(1) - middle).tolist() == [pytest.approx(-17, abs=5), 0]
    assert figure(student) > inertia
    for key in ("+", "+", "Delete", "Escape", "Enter"):
        keys.press(key)
    assert student.read("k", "heading") == ["k = 2", "Round 1"]
    student.finish()
    assert student.read("inertia", "match") == ["4", "100%"]


def test_each_k_has_its_own_best_starts_and_limit(visit):
    student = visit()
    student.press("remove", "spread")
    student.finish()
    assert student.read("best-label") == "Best found for k = 4"
    assert student.read("caption").endswith("for k = 4.")
    assert student.rows()[-1][:2] == ["Greedy k-means++, seed 0", "4"]
    student.press("unlucky")
    student.finish()
    assert student.read("caption").startswith("Trapped")
    student.press(*["add"] * 17)
    assert student.read("k", "caption") == ["k = 20", "This page takes 20 centroids at most."]


def test_a_student_who_beats_the_best_lowers_it_for_every_row(student):
    story = tell(Request.checked(six(), start=np.array([[2.0], [9], [100]])), 5000)
    student.page.set_content(lab_page(replace(story, bests=story.bests | {2: 5}), Direction()))
    student.press("remove")
    assert student.read("best") == "5"
    student.finish()
    assert student.read("best", "caption") == ["4", "Nothing moves. This is a new best for k = 2."]
    assert student.rows()[-1][3] == "4 best"


def test_a_run_just_short_of_a_trap_is_not_rounded_up_to_one(student):
    story = tell(Request.checked(six()), 5000)
    student.page.set_content(lab_page(replace(story, bests=story.bests | {2: 3.205}), Direction()))
    student.finish()
    assert student.read("caption").startswith("Nothing moves: inertia stays 24.8% above")


def test_in_a_pca_view_a_centroid_goes_on_a_point(visit, table):
    values = np.random.default_rng(0).integers(0, 9, (12, 4))
    student = visit(table(values), "-k", "2", "--no-scale", "--columns", "all")
    on_points = cdist(values, values, "sqeuclidean").sum(1).tolist()
    student.press("clear")
    student.page.mouse.click(*student.middles("#ground")[0, :2])
    found = [figure(student)]
    student.drag(1, (60, 80))
    found.append(figure(student))
    student.page.locator("#handles button").press("ArrowRight")
    found.append(figure(student))
    assert found[0] != found[1] != found[2]
    assert set(found) <= set(on_points)
    assert "PCA view of 4 columns" in student.read("notes")
    assert student.page.locator("#cells polygon").count() == 0


def test_a_centroid_dropped_on_a_pinned_mark_goes_to_its_far_point(visit, table):
    student = visit(table(np.vstack([blobs(3)[:, :2], (900, 0)])), "-k", "4", "--no-scale")
    assert student.read("notes") == "1 lies beyond the edge"
    assert np.ptp(student.ink()[:, 0]) > student.middles("#ground")[0, 2]
    student.finish()
    settled, pin = student.read("inertia"), student.centroid(4)
    student.drag(4, pin - (80, 0))
    assert figure(student) > 700_000
    student.drag(4, pin + np.array([20, 3]))
    assert student.read("inertia") == settled


def pixels_of(student, points):
    """From where the best answer's centroids are drawn, for the built-in customers."""
    best = tell(Request.checked(customers()), 5000).run.centroids
    student.finish()
    first, last = student.centroid(1), student.centroid(5)
    return first + (np.array(points) - best[0]) / (best[4] - best[0]) * (last - first)


def solved(student):
    return student.frame.locator(".solved").evaluate_all("(all) => all.map(({ id }) => id)")


def test_the_trap_challenge_needs_a_trapped_start_that_is_all_ones_own(embed):
    student = embed(width=900)
    good = [(22, 22), (24, 50), (53, 80), (80, 26), (104, 70)]
    bad = [(22, 35), (53, 80), (80, 26), (96, 70), (116, 70)]
    good, bad = pixels_of(student, [good, bad])
    student.press("trap")
    assert "Place 5 centroids" in student.read("caption")
    for pixel in good:
        student.page.mouse.click(*pixel)
    student.finish()
    assert student.read("caption").endswith("Try again.")
    student.press("unlucky")
    student.drag(1, student.centroid(1) + 4)
    student.finish()
    assert student.read("caption").endswith("place every centroid yourself.")
    student.press("clear", "add", "add", "add")
    student.finish()
    assert student.read("caption").startswith("Trapped")
    assert solved(student) == []
    student.press("clear")
    for pixel in bad:
        student.page.mouse.click(*pixel)
    student.finish()
    assert student.read("caption").endswith("you made a trap.")
    assert solved(student) == ["trap"]


def test_the_other_challenge_needs_one_move_that_frees_the_run(visit):
    student = visit()
    (gap,) = pixels_of(student, [(20, 20)])
    student.press("free")
    assert student.read("inertia") == "42,278"
    student.drag(2, student.centroid(2) + 5)
    student.finish()
    assert student.read("caption").endswith("That move did not free it. Try again.")
    student.drag(2, gap)
    student.drag(3, student.centroid(3) + 5)
    student.finish()
    assert student.read("caption").endswith("move just one centroid and keep k.")
    assert solved(student) == []
    student.press("free")
    student.drag(2, gap + 30)
    student.drag(2, gap)
    student.finish()
    assert student.read("caption").endswith("one move freed it.")
    assert (solved(student), student.read("inertia")) == (["free"], "23,879")


def test_challenges_own_up_where_no_trap_is_known(visit):
    student = visit("six")
    student.press("free")
    assert student.read("caption") == "No start that we tried with k = 2 ends in a trap."
    student.press("trap")
    assert student.read("caption").endswith("you may need another k.")
