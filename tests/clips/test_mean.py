"""`mean`: the bowl is the real total, and the mean is its lowest point."""

import numpy as np
import pytest

from harness import story_of, tell, walk
from kmeans_core.errors import NothingToShow
from kmeans_scenes.mean.bowl import Bowl
from kmeans_scenes.mean.excerpt import Excerpt
from kmeans_scenes.parts.layout import BODY
from kmeans_scenes.parts.stage import Stage


def test_six_worked_by_hand():
    story = story_of("mean", "six")
    assert (story.members.tolist(), story.mean.tolist(), story.lowest) == ([0, 1, 2], [2], 2)
    at_three = np.array([1 / story.reach, 0])
    assert story.probe(at_three) == pytest.approx([3])
    assert story.total(at_three) == pytest.approx(4 + 1 + 0)


@pytest.mark.parametrize("shape", ["customers", "five columns", "awkward numbers and names"])
def test_the_bowl_and_its_slope_are_the_sums_on_screen(shape):
    story = story_of("mean", shape)
    points = story.data.points[story.members]
    assert story.mean == pytest.approx(points.mean(0))
    for offset in np.random.default_rng(0).uniform(-1, 1, (5, 2)):
        pulls = points - story.probe(offset)
        assert story.total(offset) == pytest.approx((pulls**2).sum())
        assert story.total(offset) > story.lowest
        gradient = -2 * pulls.sum(0)
        assert story.slope(offset) == pytest.approx(story.reach * gradient @ story.data.view.axes)


def test_the_close_up_keeps_the_whole_tables_scaling():
    story = story_of("mean", "five columns")
    excerpt = Excerpt.of(story.data, story.members)
    assert np.array_equal(excerpt.points, story.data.points[story.members])
    assert excerpt.view is story.data.view


def test_the_floor_shows_tied_rows_by_area():
    corners = np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]])
    story = tell("mean", np.repeat(corners, [400, 100, 100, 100], axis=0), k=1, scale=False)
    left, right = BODY.split(752)
    tipping = Bowl(story, right).lay_the_floor(Stage(story.data, left))
    tipping.finish()
    _, dots = tipping._subjects
    widths = np.sort([np.ptp(mark[:, 0]) for mark in np.split(dots.outline, 4)])
    assert widths / widths[0] == pytest.approx([1, 1, 1, 2])
    assert widths[0] > 16


def test_it_passes_over_a_cluster_of_copies():
    story = tell("mean", np.array([[1.0], [1], [1], [1], [8], [10]]), k=2)
    assert (story.mean.tolist(), story.lowest) == ([9], 2)


def test_one_cluster_with_a_constant_column():
    story = tell("mean", np.array([[3.0, 0.5], [3, 6.5], [3, 0.5]]), k=1, scale=False)
    _, faults, words = walk("mean", story)
    assert faults == []
    assert "24" in {each.removesuffix(".0").removesuffix(".00") for each in words}


def test_it_refuses_when_no_cluster_has_any_spread():
    with pytest.raises(NothingToShow, match="smaller -k"):
        tell("mean", np.array([[1.0], [1], [1], [5], [5], [5]]), k=2)


@pytest.mark.parametrize("shape", ["customers", "five columns"])
def test_what_is_said_about_rings_and_arrows_is_true(shape):
    story = story_of("mean", shape)
    points = story.data.points[story.members]
    ring = [story.probe(np.array([np.cos(angle), np.sin(angle)])) for angle in range(6)]
    totals = [((points - probe) ** 2).sum() for probe in ring]
    assert totals == pytest.approx([totals[0]] * 6)
    for probe in ring:
        assert probe + (points - probe).mean(0) == pytest.approx(story.mean)


@pytest.mark.parametrize("shape", ["customers", "six"])
def test_its_terms_are_defined_and_its_marks_named(shape):
    played, _, words = walk("mean", story_of("mean", shape))
    for term in ("probe", "gradient", "convex"):
        beat = next(beat for beat in played.beats if term in beat.caption + beat.narration)
        assert "call" in next(each.text for each in beat.sentences if term in each.text)
    assert {"floor: the same plot", "height: the total", "straight line", "impossible"} <= words
    assert any("this ring" in beat.narration for beat in played.beats) == (shape != "six")
