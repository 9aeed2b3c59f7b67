import numpy as np
import pytest

from harness import PLAIN, scene_class, story_of, tell, timeline, walk
from kmeans_core.algorithm import voronoi
from kmeans_core.algorithm.distances import nearest
from kmeans_core.errors import NothingToShow
from kmeans_core.stories.voronoi.neighbours import facing_pairs, meeting_point, neighbours
from kmeans_scenes.engine.renderer import dry_run

SIX = np.array([1.0, 2, 3, 8, 9, 10])
GRID = np.array([(x, y) for x in range(3) for y in range(3)], dtype=float)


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
    scene = scene_class("voronoi", story)
    played = dry_run(lambda renderer: scene(story, PLAIN, renderer=renderer))
    assert np.array_equal(played.cells.positions, story.run.centroids)
    assert np.array_equal(played.points.labels, story.run.labels)
    assert 40 <= played.timeline.duration <= 60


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
    assert any("parallel" in beat.caption for beat in played.beats)
