import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kmeans_core.algorithm.lloyd import kmeans
from kmeans_core.algorithm.voronoi import area, bisector, cells, within
from kmeans_core.data.builtin import customers

BOX = (-10, -5, 10, 5)


def inside(point, polygon):
    edges, to_point = np.roll(polygon, -1, 0) - polygon, point - polygon
    return (edges[:, 0] * to_point[:, 1] - edges[:, 1] * to_point[:, 0] >= -1e-9).all()


@pytest.mark.parametrize(
    ("centroids", "areas"),
    [
        ([[3, 1]], [200]),
        ([[-1, 0], [5, 0]], [120, 80]),
        ([[-4, 0], [0, 0], [4, 0]], [80, 40, 80]),
        ([[0, 0], [1e-9, 0]], [100, 100]),
        ([[1, 1], [1, 1]], [200, 0]),
        ([[0, 0], [100, 0]], [200, 0]),
    ],
)
@pytest.mark.parametrize("offset", [0, 1e3])
def test_cell_areas_by_hand(centroids, areas, offset):
    found = cells(np.add(centroids, offset, dtype=float), tuple(np.add(BOX, offset)))
    assert [area(cell) for cell in found] == pytest.approx(areas)


def test_cells_far_from_the_origin():
    found = cells(np.array([[-1.0, 0], [5, 0]]) + 1.7e9, tuple(np.add(BOX, 1.7e9)))
    assert [area(cell) for cell in found] == [120, 80]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(st.integers(-48, 48), st.integers(-24, 24)), min_size=1, max_size=20))
def test_cells_tile_the_box(centroids):
    assert sum(map(area, cells(np.array(centroids) / 4, BOX))) == pytest.approx(200)


@pytest.mark.parametrize("seed", range(5))
def test_a_settled_point_lies_in_its_own_cell(seed):
    points = customers().points
    run = kmeans(points, 3 + seed, "random", seed)
    found = cells(run.centroids, (0, 0, 140, 120))
    assert all(inside(point, found[j]) for point, j in zip(points, run.labels, strict=True))


@pytest.mark.parametrize(
    ("centre", "radius", "expected"),
    [
        ((2, 2), 1, np.pi),
        ((0, 2), 1, np.pi / 2),
        ((4, 4), 2, np.pi),
        ((1, 1), 9, 16),
        ((2, 2), 0, 0),
        ((2, 2), 1e-18, 0),
    ],
)
def test_the_part_of_a_cell_within_a_circle(centre, radius, expected):
    (square,) = cells(np.zeros((1, 2)), (0, 0, 4, 4))
    assert area(within(square, np.array(centre), radius)) == pytest.approx(expected, rel=1e-3)


def test_a_cell_that_is_one_corner_has_no_part_within_a_circle():
    corner = cells(np.array([[1.0, 1], [-1, -1]]), (0, 0, 4, 4))[1]
    assert not len(within(corner, np.zeros(2), 2))


def test_a_bisector_is_cut_at_the_box():
    ends = bisector(np.array([0.0, 0]), np.array([4.0, 2]), BOX)
    assert sorted(ends.tolist()) == [[0, 5], [5, -5]]
    assert bisector(np.array([20.0, 0]), np.array([30.0, 0]), BOX).shape == (0, 2)
