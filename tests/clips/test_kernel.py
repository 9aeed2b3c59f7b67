from itertools import pairwise

import numpy as np
import pytest

from harness import story_of
from kmeans_core.algorithm.lloyd import kmeans
from kmeans_core.algorithm.matching import truth_match
from kmeans_core.stories.kernel import INNER, circle_of, distance_terms, lift
from kmeans_scenes.kernel.camera import Camera
from kmeans_scenes.parts.layout import Box


@pytest.fixture(scope="module")
def story():
    return story_of("kernel")


def test_the_lift_cures_the_rings(story):
    assert story.flat_match < 0.55
    assert story.lifted_run.converged
    assert story.lifted_match == 1
    assert (story.lifted_run.labels == story.data.truth).all()
    assert story.lifted_run.rounds[1].switched > 0


def test_the_squared_radius_alone_is_too_shallow(story):
    shallow = kmeans(story.lifted * (1, 1, 1 / 3), 2, restarts=20)
    assert truth_match(shallow.labels, story.data.truth) < 0.8


def test_a_distance_by_hand():
    """(1, 0) lifts to (1, 0, 3), and the mean of the members' lifts is (0, 0.5, 1.5)."""
    terms = distance_terms(np.array([1.0, 0]), np.array([[0.0, 0], [0, 1]]))
    assert terms == (10, -9, 2.5)
    assert sum(terms) == 1 + 0.25 + 2.25


def test_the_kernel_alone_gives_every_later_assignment(story):
    points, rounds = story.data.points, story.lifted_run.rounds
    for before, after in pairwise(rounds):
        clusters = [points[before.labels == j] for j in range(2)]
        distances = [[sum(distance_terms(p, each)) for each in clusters] for p in points[::3]]
        assert (np.argmin(distances, axis=1) == after.labels[::3]).all()


def test_a_tilted_cut_comes_down_as_a_circle_of_ties():
    centroids = np.array([[0.3, -0.2, 0.5], [-0.4, 0.6, 3]])
    centre, radius = circle_of(centroids)
    angles = np.arange(6)
    rim = lift(centre + radius * np.column_stack([np.cos(angles), np.sin(angles)]))
    first, second = (np.linalg.norm(rim - each, axis=1) for each in centroids)
    assert first == pytest.approx(second)


def test_the_circle_holds_the_inner_cluster(story):
    centre, radius = story.circle
    inside = np.linalg.norm(story.data.points - centre, axis=1) < radius
    assert (inside == (story.lifted_run.labels == INNER)).all()


def test_each_ring_shrinks_to_one_point_on_its_own_axis(story):
    assert story.bridges == 0
    assert story.spectral_match == 1
    expected = np.eye(2)[story.data.truth]
    assert story.embedding / story.embedding.max(0) == pytest.approx(expected, abs=1e-6)


def test_from_above_the_camera_is_a_flat_stage():
    box = Box(100, 50, 900, 650)
    camera = Camera(box, zoom=100, pitch=90, yaw=0, height=0)
    assert camera.place([1, 2, 3]) - box.centre == pytest.approx([100, -200])
