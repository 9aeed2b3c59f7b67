import dataclasses

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import KMeans, kmeans_plusplus

from kmeans_core.algorithm.distances import Cloud, squared_distances
from kmeans_core.algorithm.lloyd import ending, kmeans, lloyd
from kmeans_core.algorithm.trace import Rescue
from kmeans_core.errors import InputError

SIX = [1, 2, 3, 8, 9, 10]


def on_a_line(values, start, offset=0.0):
    return lloyd(np.c_[values] + offset, np.c_[start] + offset)


@pytest.mark.parametrize("offset", [0.0, 1.7e9])
def test_six_points_by_hand(offset):
    run = on_a_line(SIX, [4, 6], offset)
    assert run.half_steps.tolist() == [43, 4, 4, 4]
    assert (run.centroids.ravel() - offset).tolist() == [2, 9]
    assert [each.switched for each in run.rounds] == [6, 0]
    assert run.converged


def test_a_run_settles_only_once_nothing_switches():
    run = on_a_line(SIX, [1, 2])
    assert run.half_steps[:2] == pytest.approx([150, 53.2])
    assert [each.switched for each in run.rounds] == [6, 2, 0]
    assert run.inertia == 4


def test_an_empty_cluster_takes_the_farthest_point():
    run = on_a_line(SIX, [2, 9, 100])
    assert run.rounds[0].rescues == (Rescue(cluster=2, point=0, donor=0),)
    assert run.rounds[0].assigned.tolist() == [0, 0, 0, 1, 1, 1]
    assert run.sizes.tolist() == [2, 3, 1]
    assert run.inertia == 2.5


def test_a_first_tie_goes_to_the_lowest_index():
    run = on_a_line([0, 2, 4], [1, 3])
    assert (run.labels.tolist(), run.inertia) == ([0, 0, 1], 2)


def test_a_later_tie_does_not_switch():
    run = on_a_line([0, 2, 6], [0, 3])
    assert (run.labels.tolist(), len(run.rounds)) == ([0, 1, 1], 2)


def test_the_rectangle_trap():
    corners = np.array([[0.0, 0], [0, 1], [4, 0], [4, 1]])
    assert lloyd(corners, np.array([[2.0, 0], [2, 1]])).inertia == 16
    assert kmeans(corners, 2, restarts=10).inertia == 1


def test_centroids_a_hair_apart_split_the_points_between_them():
    run = on_a_line([-1e6, -1, 0, 1, 1e6], [0.5 + 1e-9, 0.5])
    assert run.rounds[0].labels.tolist() == [1, 1, 1, 0, 0]


def test_too_few_distinct_points_gives_both_numbers():
    with pytest.raises(InputError, match="2 distinct points, but 3 clusters"):
        kmeans(np.c_[[1.0, 1, 1, 5, 5, 5]], 3)


def test_a_trace_cannot_be_changed():
    first = on_a_line(SIX, [4, 6]).rounds[0]
    with pytest.raises(dataclasses.FrozenInstanceError):
        first.inertia = 0
    for array in (first.before, first.centroids, first.packed_labels):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_inertia_during_an_update_is_the_real_one():
    first = on_a_line(SIX, [4, 6]).rounds[0]
    halfway = np.array([3, 3, 3, 7.5, 7.5, 7.5])
    assert first.inertia_during_update(0.5) == ((SIX - halfway) ** 2).sum()


@pytest.mark.parametrize("init", ["k-means++", "random"])
def test_same_seed_same_run_as_scikit_learn(init):
    for seed in range(200):
        rng = np.random.default_rng(seed)
        n, d, k = rng.integers(60, 200), rng.integers(1, 6), int(rng.integers(1, 9))
        points = rng.normal(size=(n, d)) + 4 * rng.integers(0, 3, (n, d))
        restarts = 1 + 3 * (seed % 4 == 0)
        run = kmeans(points, k, init, seed, restarts)
        theirs = KMeans(k, init=init, n_init=restarts, random_state=seed, tol=0).fit(points)
        assert run.labels.tolist() == theirs.labels_.tolist()
        assert len(run.rounds) == theirs.n_iter_
        assert run.inertia == pytest.approx(theirs.inertia_)
        if init == "k-means++" and restarts == 1:
            picks = kmeans_plusplus(points, k, random_state=seed)[1]
            assert [draw.point for draw in run.seeding.draws] == picks.tolist()


@pytest.mark.parametrize("offset", [0.0, 1.7e9])
def test_a_long_wide_table_gives_scikit_learns_run_too(offset):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(2000, 30)) + rng.normal(size=(9, 30))[rng.integers(9, size=2000)]
    for seed in range(4):
        run = kmeans(points + offset, 7, seed=seed)
        theirs = KMeans(7, n_init=1, random_state=seed, tol=0).fit(points)
        picks = kmeans_plusplus(points, 7, random_state=seed)[1]
        assert [draw.point for draw in run.seeding.draws] == picks.tolist()
        assert run.labels.tolist() == theirs.labels_.tolist()
        assert run.centroids - offset == pytest.approx(theirs.cluster_centers_, abs=1e-6)
        for each in run.rounds:
            assigned = ((points + offset - each.before[each.assigned]) ** 2).sum()
            assert each.inertia_assigned == pytest.approx(assigned, rel=1e-12)


@pytest.mark.parametrize("start", [[4, 6], [1, 2], [2, 9, 100]])
def test_a_searchs_short_cut_ends_where_the_run_does(start):
    run = on_a_line(SIX, start)
    centroids, inertia, rounds = ending(Cloud(np.c_[SIX] * 1.0), run.start)
    assert centroids.tolist() == run.centroids.tolist()
    assert (inertia, rounds) == (run.inertia, len(run.rounds))


def test_d2_is_scikit_learns_sampler_with_one_candidate():
    points = np.random.default_rng(0).normal(size=(80, 2))
    for seed in range(50):
        picks = kmeans_plusplus(points, 5, random_state=seed, n_local_trials=1)[1]
        assert [draw.point for draw in kmeans(points, 5, "d2", seed).seeding.draws] == list(picks)


grid_points = st.lists(st.tuples(st.integers(-6, 6), st.integers(-6, 6)), min_size=1, max_size=30)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(points=grid_points, start=grid_points)
def test_any_run_descends_and_settles_despite_ties_and_copies(points, start):
    start = np.array(start[: min(6, len(set(points)))], dtype=float)
    points = np.array(points, dtype=float)
    run = lloyd(points, start)
    assert run.converged
    assert (np.diff(run.half_steps) <= 1e-9).all()
    assert run.sizes.all()
    distances = squared_distances(points, run.centroids)
    assert (distances[np.arange(len(points)), run.labels] == distances.min(1)).all()
    for j, centroid in enumerate(run.centroids):
        assert centroid == pytest.approx(points[run.labels == j].mean(0))


def test_reordering_keeps_the_run():
    run = on_a_line(SIX, [2, 9, 100])
    turned = run.reordered(np.array([2, 0, 1]))
    assert turned.centroids.ravel().tolist() == [1, 2.5, 9]
    assert turned.labels.tolist() == [0, 1, 1, 2, 2, 2]
    assert turned.rounds[0].rescues == (Rescue(cluster=0, point=0, donor=1),)
