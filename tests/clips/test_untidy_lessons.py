"""The shorter clips on skewed, tied and outlying data, and their numbers' units."""

import numpy as np
import pytest
from manim import Scene

from harness import blobs, scene_class, story_of, table, tell, walk, walk_scene
from kmeans_core.stories.framed import best_of, framed
from kmeans_core.stories.landscape import Descent, Floor
from kmeans_scenes.engine.renderer import dry_run
from kmeans_scenes.landscape.floors import Floors
from kmeans_scenes.parts.layout import STAGE
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.proof.partition_card import dots_of

_RNG = np.random.default_rng(0)
SKEWED = _RNG.lognormal(0, 1.2, (400, 2))
TIED = _RNG.binomial(4, 0.4, (600, 2)).astype(float)
OUTLYING = np.vstack([blobs(3)[:, :2], [(90, 3), (2, -70)]])


def played(clip, story):
    """The scene after its last beat, and all words that it showed."""
    scenes = []

    class Kept(scene_class(clip, story)):
        def setup(self):
            super().setup()
            scenes.append(self)

    _, faults, words = walk_scene(Kept, story)
    assert faults == []
    return scenes[0], words


def test_a_wish_that_nothing_meets_is_passed_over():
    scores, first_two, none = np.array([1.0, 2, 3]), np.arange(3) < 2, np.zeros(3, bool)
    assert [best_of(scores, none), best_of(scores, none, first_two, ~first_two)] == [2, 1]


@pytest.mark.parametrize("values", [SKEWED, OUTLYING])
@pytest.mark.parametrize("clip", ["cost", "proof", "choose-k"])
def test_the_example_is_not_a_pinned_point(clip, values):
    story = tell(clip, values, k=3)
    stage = Stage(story.data)
    assert stage.pinned.any()
    assert not stage.is_pinned(getattr(story.example, "row", story.example))


@pytest.mark.parametrize("values", [SKEWED, OUTLYING])
def test_the_quiz_marks_only_what_is_on_the_stage(values):
    story = tell("quiz", values, k=3)
    data, pick = story.data, story.pick
    assert pick.data is data
    assert framed(data, np.vstack([story.next_round.marks, data.points[pick.rows]])).all()


@pytest.mark.parametrize(("values", "k"), [(SKEWED, 2), (OUTLYING, 1), (SKEWED[:, :1], 1)])
def test_the_probe_stays_on_its_stage(values, k):
    story = tell("mean", values, k=k)
    stage = played("mean", story)[0].stage
    pixels = stage.place(story.probe(np.array([[-1.0, 0], [1, 0], [0, 1]])))
    assert np.array_equal(stage.box.inset(20).clamp(pixels), pixels)


def test_the_close_up_counts_every_copy_of_a_table_that_is_sampled():
    story = tell("mean", np.tile(TIED, (12, 1)), k=2)
    assert played("mean", story)[0].stage.data.repeats.counts.sum() == story.size


@pytest.mark.parametrize("clip", ["proof", "cost", "choose-k"])
def test_tied_data_is_laid_out(clip):
    assert "area shows the number of rows" in played(clip, tell(clip, TIED, k=3))[1]


@pytest.mark.parametrize("rows_each", [25, 2500])
def test_a_far_point_that_is_blamed_is_shown_with_its_value(rows_each):
    values = blobs(3, each=rows_each)
    values[7, 1] = 9999
    story = tell("limits", table(values, "age", "weight"), truth="group", scale=False)
    scene, words = played("limits", story)
    assert 7 in scene.stage.rows
    assert "9,999 in weight" in words


@pytest.mark.parametrize("clip", ["mean", "proof", "choose-k"])
def test_only_a_standardised_distance_names_its_unit(clip):
    def names_it(scale):
        words = walk(clip, tell(clip, blobs(4, spread=1)[:, :2], k=4, scale=scale))[2]
        return any("in standard deviations" in each for each in words)

    assert (names_it(True), names_it(False)) == (True, False)


def test_a_complete_wall_of_partitions_keeps_a_far_point():
    story = tell("proof", np.array([[1.0], [2], [3], [11], [12], [900]]), start="1;2")
    scene = played("proof", story)[0]
    assert scene.stage.pinned.any()
    assert len(dots_of(scene.stage, 300)) == 6


def test_the_key_to_areas_changes_when_the_quiz_swells_its_points():
    assert "area shows the chance" in played("quiz", tell("quiz", TIED, k=3))[1]


def test_no_number_stands_on_a_line_in_a_pca_view():
    words = walk("proof", story_of("proof", "five columns"))[2]
    assert {"old", "new", "over all 5 columns"} <= words
    assert not any(each.startswith(("old: ", "new: ")) for each in words)


def test_an_elbow_curve_that_barely_falls_is_zoomed():
    noise = np.random.default_rng(0).normal(size=(150, 60))
    assert "Inertia (zoomed)" in walk("choose-k", tell("choose-k", noise, columns="all"))[2]
    assert "Inertia (zoomed)" not in walk("choose-k", story_of("choose-k", "six"))[2]


def test_floors_that_lie_close_are_zoomed_apart():
    path = np.zeros((2, 1, 2))
    floors = [Floor((Descent(np.array([300, end, end, end]), path),)) for end in (100.0, 102.0)]
    chart = Floors(STAGE, floors, floors)
    assert chart.needs_zoom

    class Zooming(Scene):
        def construct(self):
            self.play(chart.zoom_in())

    dry_run(lambda renderer: Zooming(renderer=renderer))
    assert not chart.needs_zoom
    assert "Inertia (zoomed)" in {getattr(each, "words", "") for each in chart.get_family()}
