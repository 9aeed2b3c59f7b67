import re

import numpy as np
import pytest

from harness import (
    PLAIN,
    blobs,
    narrated,
    narration_faults,
    scene_class,
    story_of,
    tell,
    timeline,
    walk,
)
from kmeans_core.algorithm import voronoi
from kmeans_core.algorithm.distances import nearest
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import NothingToShow
from kmeans_core.stories.voronoi.neighbours import facing_pairs, meeting_point, neighbours
from kmeans_scenes.direction import Direction
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.renderer import dry_run
from kmeans_scenes.engine.shape import Shape
from kmeans_scenes.parts.bisection import is_inside
from kmeans_scenes.parts.paint import Paint
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.voronoi.fold import Fold
from kmeans_scenes.voronoi.sites import Sites

SIX = np.array([1.0, 2, 3, 8, 9, 10])
GRID = np.array([(x, y) for x in range(3) for y in range(3)], dtype=float)
FRAMES = {
    "wide": PLAIN,
    "square": Direction(proportion=1),
    "upright": Direction(proportion=16 / 9),
    "bare": Direction(bare=True),
    "bare and upright": Direction(proportion=16 / 9, bare=True),
}
FAR_ROW = np.vstack([blobs(3)[:, :2], [[400, 150]]])
FAR_VALUE = np.array([[1.0], [2], [3], [11], [12], [13], [900]])
# Name to (values, k). In each, the last row has a centroid to itself.
OUTLIERS = {
    "three in sight": (FAR_ROW, 4),
    "two in sight": (FAR_ROW, 3),
    "one in sight": (FAR_ROW, 2),
    "two on a line": (FAR_VALUE, 3),
    "one on a line": (FAR_VALUE, 2),
}


def outlier_story(name):
    values, k = OUTLIERS[name]
    story = tell("voronoi", values, k=k, init="k-means++", seed=0)
    assert story.run.sizes[story.run.labels[-1]] == 1
    return story


def played_scene(story, direction=PLAIN):
    scene = scene_class("voronoi", story)
    return dry_run(lambda renderer: scene(story, direction, renderer=renderer))


def test_it_shows_the_run_that_loop_shows():
    assert np.array_equal(story_of("voronoi").run.centroids, story_of("loop").run.centroids)


def test_many_columns_are_clustered_in_the_view():
    story = story_of("voronoi", "five columns")
    assert story.data.dimensions == 2
    assert np.array_equal(nearest(story.data.points, story.run.centroids), story.run.labels)


def test_one_cluster_has_no_borders():
    with pytest.raises(NothingToShow, match="-k 3"):
        tell("voronoi", k=1)


def test_three_bisectors_meet_unless_the_sites_are_in_a_row():
    assert meeting_point(np.array([[0.0, 0], [4, 0], [0, 2]])) == pytest.approx([2, 1])
    assert meeting_point(np.array([[0.0, 0], [1, 1], [3, 3]])) is None
    story = story_of("voronoi")
    assert np.ptp(story.trio_distances(story.meeting)) < 1e-9


def test_cells_that_touch_at_a_corner_are_not_neighbours():
    assert sorted(neighbours(GRID, 4)) == [1, 3, 5, 7]
    assert sorted(neighbours(GRID + 1.7e9, 0)) == [1, 3]
    assert list(facing_pairs(GRID[:3])) == [(0, 1), (1, 2)]


def test_the_neighbours_cut_out_the_cell_and_the_others_cut_nothing():
    story = story_of("voronoi", "twenty clusters")
    sites, bounds = story.run.centroids, (-99, -99, 99, 99)
    assert sorted([story.cell, *story.neighbours, *story.others]) == list(range(20))
    corners = voronoi.box_corners(bounds)
    for j in story.neighbours:
        corners = voronoi.nearer_part(corners, sites[story.cell], sites[j])
    whole = voronoi.cells(sites, bounds)[story.cell]
    assert voronoi.area(corners) == pytest.approx(voronoi.area(whole))


def test_points_follow_the_dragged_centroid():
    story = story_of("voronoi")
    moved = story.run.centroids.copy()
    assert np.array_equal(story.labels_with_centroid_at(moved[story.cell]), story.run.labels)
    moved[story.cell] += (-40, 10)
    labels = story.labels_with_centroid_at(moved[story.cell])
    assert np.array_equal(labels, nearest(story.data.points, moved))
    assert not np.array_equal(labels, story.run.labels)


def test_the_clip_ends_on_the_run_itself():
    story = story_of("voronoi")
    played = played_scene(story)
    assert np.array_equal(played.cells.positions, story.run.centroids)
    assert np.array_equal(played.points.labels, story.run.labels)
    assert 40 <= played.timeline.duration <= 62


@pytest.mark.parametrize(("offset", "written"), [(0, "5.5"), (1.7e9, "1,700,000,005.5")])
def test_on_one_column_the_border_is_the_midpoint(offset, written):
    story = tell("voronoi", {"x": SIX + offset}, k=2)
    assert story.midpoint(0, 1) == pytest.approx(5.5 + offset, abs=1e-3)
    assert written in walk("voronoi", story)[2]


def test_a_third_centroid_that_the_run_lacks_is_called_imagined():
    captions = {
        beat.name: beat.caption for beat in timeline("voronoi", story_of("voronoi", "six")).beats
    }
    assert captions["third"].startswith("Imagine")
    assert "meet" not in captions


def test_a_constant_column_gives_parallel_bisectors():
    story = tell("voronoi", {"x": np.append(SIX, 20), "y": np.ones(7)}, k=3)
    played, faults, _ = walk("voronoi", story)
    assert faults == []
    assert any("parallel" in beat.caption and "parallel" in beat.narration for beat in played.beats)


@pytest.mark.parametrize("frame", list(FRAMES)[1:])
@pytest.mark.parametrize("shape", ["customers", "six", "five columns", "twenty clusters"])
def test_other_frames_have_the_same_beats_and_no_faults(shape, frame):
    story = story_of("voronoi", shape)
    played, faults, _ = walk("voronoi", story, FRAMES[frame])
    assert faults == []
    usual = timeline("voronoi", story).beats
    assert [(b.name, b.facts) for b in played.beats] == [(b.name, b.facts) for b in usual]


@pytest.mark.parametrize("frame", ["wide", "square", "bare and upright"])
@pytest.mark.parametrize("name", OUTLIERS)
def test_what_the_clip_points_at_is_in_sight(name, frame):
    story = outlier_story(name)
    scene = played_scene(story, FRAMES[frame])
    dragged = scene.centroid_pixels[story.cell]
    for pixel in (*scene.trio.pixels, scene.trio.last_stop, *scene.route, dragged):
        assert is_inside(pixel, scene.stage.box.inset(20))
    assert voronoi.area(scene.cell.corners) < 0.99 * scene.stage.box.width * scene.stage.box.height
    cuts = [each.link for each in scene.cell.bisections.values()]
    for shape in (*scene.get_mobject_family_members(), *cuts):
        is_mark = isinstance(shape, Shape) and len(shape.outline)
        if is_mark and shape not in scene.sizes.get_family() and not isinstance(shape, Text):
            assert is_inside(shape.outline, scene.layout.frame)


@pytest.mark.parametrize("name", ["three in sight", "two in sight", "two on a line"])
def test_a_far_centroid_is_no_example_and_does_not_squash_the_rest(name):
    story = outlier_story(name)
    assert story.run.labels[-1] not in (*story.trio, story.cell)
    assert story.third_is_imagined == name.startswith("two")
    scene = played_scene(story)
    assert any("not all are in view" in beat.caption for beat in scene.timeline.beats)
    stage = scene.stage
    spans = np.ptp(stage.place(story.data.points[:-1]), axis=0)
    assert max(spans / (stage.box.width, stage.box.height)) > 0.5


def test_standardised_distances_name_their_unit():
    story = tell("voronoi", blobs(3)[:, :2] * (1, 1000), k=3)
    assert story.data.scaled
    assert "in standard deviations" in walk("voronoi", story)[2]


def test_badges_stand_aside_only_while_the_points_show():
    story = tell("voronoi", blobs(3, spread=0.05)[:, :2], k=3)
    scene, asides = scene_class("voronoi", story), []

    class Watched(scene):
        def trace_the_ties(self):
            asides.append(self.centroids.arrangement.offsets.any())
            super().trace_the_ties()

    played = dry_run(lambda renderer: Watched(story, PLAIN, renderer=renderer))
    assert asides == [False]
    assert played.centroids.arrangement.offsets.any()


def test_the_centroid_that_a_caption_names_has_its_number_in_a_crowd():
    sites = np.array([(x, y) for x in range(5) for y in range(5)], dtype=float)
    stage = Stage(Dataset(sites, ("x", "y")), Box(0, 0, 900, 420))
    centroids = Sites(stage, sites, 25)
    assert not any(badge.radius for badge in centroids.badges)
    settling = centroids.come_home(range(25), named=12)
    settling.begin()
    settling.interpolate(1)
    assert [j for j, badge in enumerate(centroids.badges) if badge.radius] == [12]


def narration_of(story):
    return {beat.name: beat.narration for beat in timeline("voronoi", story).beats}


@pytest.mark.parametrize(
    ("shape", "frame"),
    [("twenty clusters", "wide"), ("two clusters", "bare"), ("one column", "square")],
)
def test_a_voice_has_words_and_motion_for_other_data_and_frames(shape, frame):
    story = story_of("voronoi", shape)
    silent = timeline("voronoi", story, FRAMES[frame])
    spoken, faults, _ = walk("voronoi", story, narrated(silent, FRAMES[frame]))
    assert faults + [fault for beat in spoken.beats for fault in narration_faults(beat)] == []
    assert spoken.duration <= 200


@pytest.mark.parametrize(
    ("shape", "terms"),
    [("customers", ["bisector", "half-plane"]), ("six", ["midpoint", "half-line"])],
)
def test_each_term_is_defined_where_it_is_first_said(shape, terms):
    script = " ".join(narration_of(story_of("voronoi", shape)).values())
    for term in ("centroid", "border", "cell", "convex", *terms):
        assert re.search(r"called (\w+ )?$", script[: script.index(term)]), term


def test_only_a_cell_with_one_neighbour_is_called_a_whole_side():
    for shape, is_one_side in (("two clusters", True), ("customers", False)):
        story = story_of("voronoi", shape)
        assert (len(story.neighbours) == 1) == is_one_side
        assert ("the whole cell" in narration_of(story)["cut"]) == is_one_side


@pytest.mark.parametrize("bend", [0, 0.3, 1])
def test_the_tie_that_is_said_to_lose_does_lose(bend):
    values = np.array([(x + step, y) for x, y in ((0, 0), (4, bend), (10, 0)) for step in (0, 0.1)])
    story = tell("voronoi", values, k=3, scale=False)
    scene = played_scene(story)
    assert "outdone" in [beat.name for beat in scene.timeline.beats]
    nearer, *tied = np.sort(story.trio_distances(scene.stage.locate(scene.trio.last_stop)))
    assert nearer < tied[0] == pytest.approx(tied[1])


def test_the_fold_lays_one_centroid_on_the_other():
    pixels = np.array([(300.0, 400), (500, 200)])
    fold = Fold(Box(0, 0, 900, 700), pixels, 0, spot=np.array([550.0, 450]))
    closing = fold.close()
    closing.begin()
    closing.finish()
    assert fold.members[-1].box.centre == pytest.approx(pixels[1])


def test_the_paint_changes_colour_exactly_at_the_tie():
    paint = Paint((0, 1), np.array([(100.0, 300), (500, 300)]))
    paint.cover(np.linspace((50, 100), (600, 650), 20))
    first, second = paint.boxes[:2]
    assert [first.right, second.left] == pytest.approx([300, 300])
    assert paint.ties == pytest.approx(np.array([(300, 350)]))
