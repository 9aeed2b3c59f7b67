import re
from fractions import Fraction

import numpy as np
import pytest

from harness import PLAIN, narrated, scene_class, tell, timeline, walk
from kmeans_core.errors import InputError
from kmeans_core.stories.bisector import Mean
from kmeans_scenes.direction import Direction, Language
from kmeans_scenes.engine.renderer import dry_run

AWKWARD = [
    "2,-3;2,5",
    "0.25,-1.5;-3.75,0.125",
    "1,1;1.000000001,1.000000002",
    "4e30,-2e30;-1e30,7e30",
    "0.3333333333333333,2.718281828459045;-3.141592653589793,0.1",
    "-1.0000000000000002e-99,-3.0000000000000004e-99;-1.0000000000000004e-99,-3.000000000000001e-99",
]


def test_the_default_means_give_the_textbook_line():
    story = tell("bisector")
    assert story.substituted.text() == "4x + 2y = 10"
    assert story.equation.text() == "2x + y = 5"
    assert story.means == (Mean((0, 0), rounded=False), Mean((4, 2), rounded=False))


def test_swapped_means_keep_their_signs_until_the_line_is_reduced():
    story = tell("bisector", means="4,2;0,0")
    assert story.substituted.text() == "−4x − 2y = −10"
    assert story.equation.text() == "2x + y = 5"


def test_a_rounded_mean_says_so():
    story = tell("bisector", means=[(1 / 3, 0), (4, 2)])
    assert {"bold(mu)_1 ≈ (0.333, 0)", "bold(mu)_2 = (4, 2)"} <= walk("bisector", story)[2]


def test_a_decimal_comma_does_not_also_separate_coordinates():
    german = Direction(language=Language("de"))
    played, faults, words = walk("bisector", tell("bisector", means="0,0;2.5,0"), german)
    assert 'bold(mu)_2 = (2 class("normal", comma) 5; 0)' in words
    assert any("x = 1,25" in beat.caption for beat in played.beats)
    assert faults == []


@pytest.mark.parametrize("means", ["0,0;4,2", *AWKWARD[:4]])
def test_the_grid_puts_each_mean_at_its_own_coordinates(means):
    story = tell("bisector", means=means)
    for mean, side in zip(means.split(";"), (-0.5, 0.5), strict=True):
        for axis, typed in enumerate(mean.split(",")):
            (first, at), (_, after), *_ = story.grid[axis].items()
            squares = float((Fraction(typed) - first) / story.square)
            assert at + squares * (after - at) == pytest.approx(side * story.direction[axis])


@pytest.mark.parametrize("means", AWKWARD)
def test_awkward_means_fit_the_frame(means):
    assert walk("bisector", tell("bisector", means=means))[1] == []


def test_the_drawn_line_meets_the_axes_where_its_equation_says():
    story = tell("bisector")
    scene = scene_class("bisector", story)
    picture = dry_run(lambda renderer: scene(story, PLAIN, renderer=renderer)).picture
    unit = np.hypot(*(picture.middle - picture.origin)) / np.sqrt(5)
    x, y = ((picture.bisection.ends - picture.origin) / (unit, -unit)).T
    assert 2 * x + y == pytest.approx([5, 5])


@pytest.mark.parametrize(
    ("means", "cause"),
    [
        ("1,2;1,2", "same point"),
        ("0,0;-0,0", "same point"),
        ("1,2", "two means"),
        ("4;6", "two numbers each"),
        ("0,0;1,1;2,2", "two means"),
        ("0,0;1e200,1", "cannot hold"),
        ("0,0;nan,1", "means"),
    ],
)
def test_means_without_a_border_are_refused(means, cause):
    with pytest.raises(InputError, match=cause):
        tell("bisector", means=means)


def test_each_term_is_defined_where_it_is_first_said():
    script = " ".join(beat.narration for beat in timeline("bisector", tell("bisector")).beats)
    for term in ("border", "dot product", "linear", "normal", "bisector", "plane", "hyperplane"):
        assert re.search(r"called ([\w’]+ ){0,2}$", script[: script.index(term)]), term


@pytest.mark.parametrize(("means", "is_said"), [("0,0;123.5,77.25", True), (AWKWARD[5], False)])
def test_only_a_short_equation_is_read_out(means, is_said):
    story = tell("bisector", means=means)
    spoken, faults, _ = walk("bisector", story, narrated(timeline("bisector", story)))
    assert faults == []
    assert any(story.equation.text() in beat.narration for beat in spoken.beats) == is_said
