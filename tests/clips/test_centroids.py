"""Badges hide neither clusters nor each other, and move steadily. Names stand by their points."""

from itertools import combinations

import numpy as np
import pytest

from harness import blobs, story_of, table, tell
from kmeans_core.algorithm.distances import nearest
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.marks import boxes_round, note
from kmeans_scenes.parts.stage import Stage

FRAME = Box(0, 0, 1200, 800)


@pytest.fixture(scope="module")
def tight():
    """Nine groups, each smaller than a badge."""
    return tell("loop", table(blobs(9, spread=0.2)), k=9, truth="group", init="random", seed=3)


def places(centroids):
    return np.array([badge.at for badge in centroids.badges])


def assert_nothing_hidden(stage, centroids):
    labels = nearest(stage.data.points[stage.rows], centroids.positions)
    covered = np.zeros(len(labels), bool)
    for badge in centroids.badges:
        assert badge.radius > 0
        assert (stage.box.inset(badge.radius).clamp(badge.at) == badge.at).all()
        assert all(
            np.hypot(*(box.clamp(badge.at) - badge.at)) > badge.radius for box in stage.notes
        )
        covered |= np.hypot(*(stage.pixels - badge.at).T) < badge.radius
    for j in np.unique(labels):
        own = covered[labels == j]
        assert own.mean() < 0.2 if len(own) >= 20 else own.mean() <= 0.5
    for a, b in combinations(centroids.badges, 2):
        assert np.hypot(*(a.at - b.at)) >= a.radius + b.radius


def test_badges_stay_on_the_centroids_of_well_spread_data():
    story = tell("loop", table(blobs(4, spread=0.9)), k=4, truth="group")
    centroids = Centroids(Stage(story.data), story.run.centroids)
    assert np.allclose(places(centroids), centroids.pixels)


def test_badges_leave_tight_clusters_in_sight(tight):
    stage = Stage(tight.data)
    board = Board(stage, tight.run.start)
    assert_nothing_hidden(stage, board.centroids)
    for each in tight.run.rounds:
        glide = board.update(each)
        glide.begin()
        glide.finish()
        assert_nothing_hidden(stage, board.centroids)
    assert np.allclose(board.centroids.pixels, stage.place(tight.run.centroids))


def test_badges_on_a_number_line_do_not_cover_each_other():
    story = tell("loop", {"x": np.array([1.0, 2, 3, 11, 12, 13, 900])}, k=3)
    stage = Stage(story.data)
    for positions in ([2, 12, 900], [2, 2.01, 2.02], [5000, 6000, 7000]):
        assert_nothing_hidden(stage, Centroids(stage, np.array(positions, float)[:, None]))


def test_a_badge_never_hides_a_point_that_stands_for_many():
    answers = np.random.default_rng(0).integers(1, 6, (1000, 2)).astype(float)
    story = tell("loop", answers, k=2)
    stage = Stage(story.data)
    centroids = Centroids(stage, np.unique(story.data.points, axis=0)[[6, 18]])
    for badge in centroids.badges:
        assert np.hypot(*(stage.pixels - badge.at).T).min() > badge.radius > 0


def test_far_centroids_wait_side_by_side_at_the_edge():
    story = story_of("loop")
    stage = Stage(story.data)
    far = stage.locate(stage.box.centre + np.array([(9000, 0), (9500, 5), (9900, -5)]))
    centroids = Centroids(stage, far)
    assert_nothing_hidden(stage, centroids)
    assert (places(centroids)[:, 0] > stage.box.right - 150).all()


def test_without_room_there_are_marks_alone():
    story = story_of("loop", "twenty clusters")
    centroids = Centroids(Stage(story.data, Box(0, 0, 600, 450)), story.run.centroids)
    assert not any(badge.radius or badge.boxes for badge in centroids.badges)
    for marker, pixel in zip(centroids.markers, centroids.pixels, strict=True):
        (cross,) = marker.boxes
        assert np.allclose(cross.centre, pixel)


def test_a_badge_keeps_its_side_through_a_small_step(tight):
    stage = Stage(tight.data)
    centroids = Board.settled(stage, tight.run).centroids
    before = places(centroids)
    glide = centroids.glide(tight.run.centroids + 2 / stage.zoom)
    glide.begin()
    glide.finish()
    assert np.abs(places(centroids) - before).max() < 3


def test_centroids_hidden_under_another_do_not_push_its_badge_aside():
    story = story_of("loop")
    centroids = Centroids(Stage(story.data), story.run.centroids[[0, 0, 0]])
    centroids.hide()
    assert np.allclose(places(centroids), centroids.pixels)


def _by_hand(board, run, announced):
    if announced:
        board.centroids.head_for(run.centroids)
    return lambda share: board.centroids.jump(run.start + share * (run.centroids - run.start))


def _played(tween):
    tween.begin()
    return tween.interpolate


MOTIONS = {
    "glide": lambda board, run: _played(board.centroids.glide(run.centroids)),
    "fast-forward": lambda board, run: _played(board.fast_forward(run.rounds)),
    "drag": lambda board, run: _by_hand(board, run, False),
    "carry": lambda board, run: _by_hand(board, run, True),
}


@pytest.mark.parametrize("motion", MOTIONS)
def test_badges_move_smoothly_whichever_frames_are_drawn(tight, motion):
    stage = Stage(tight.data)

    def offsets(shares):
        board = Board(stage, tight.run.start)
        found, move = [], MOTIONS[motion](board, tight.run)
        for share in shares:
            move(share)
            found.append(places(board.centroids) - board.centroids.pixels)
        if motion != "drag":
            assert_nothing_hidden(stage, board.centroids)
        return np.array(found)

    shares = np.linspace(0, 1, 91)
    every = offsets(shares)
    assert every.any()
    assert np.abs(np.diff(every, axis=0)).max() < 20
    assert (offsets(shares[40::25]) == every[40::25]).all()


def test_a_name_keeps_to_the_free_side_of_its_point():
    own, other = np.array([600.0, 400]), np.array([600.0, 480])
    name = note("Ann", own, FRAME, gap=20, avoid=boxes_round([own, other], 13), side="below")
    to_own, to_other = (np.hypot(*(name.box.clamp(at) - at)) for at in (own, other))
    assert to_own < to_other
    assert not name.submobjects


def test_a_name_in_a_crowd_has_a_leader():
    own = np.array([600.0, 400])
    crowd = own + np.random.default_rng(0).normal(0, 40, (60, 2))
    name = note("Ann", own, FRAME, avoid=boxes_round(crowd, 10))
    (leader,) = name.submobjects
    assert np.hypot(*(leader.outline[0] - own)) < 16
    assert np.hypot(*(name.box.clamp(leader.outline[-1]) - leader.outline[-1])) < 20
