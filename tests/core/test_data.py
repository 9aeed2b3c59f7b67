import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from kmeans_core.algorithm.lloyd import kmeans
from kmeans_core.algorithm.matching import order_like, truth_match
from kmeans_core.data import builtin
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import InputError
from kmeans_core.numbers import Figures, number, percent


def test_scaling_is_standard_scalers_and_survives_a_constant_column():
    values = np.array([[1, 0.1], [4, 0.1], [10, 0.1]])
    data = Dataset(values, ("a", "b"), scaled=True)
    assert data.points == pytest.approx(StandardScaler().fit_transform(values))
    assert data.to_units(data.points) == pytest.approx(values)


def test_logarithms_allow_zero_and_refuse_negatives():
    data = Dataset(np.array([[0.0, 1], [np.e - 1, np.e]]), ("a", "b"), log=True)
    assert data.points == pytest.approx(np.array([[0, 0], [1, 1]]))
    assert data.to_units(data.points) == pytest.approx(data.values)
    with pytest.raises(InputError, match="'a' goes down to -1"):
        Dataset(np.array([[-1.0], [2]]), ("a",), log=True)


def test_the_view_of_many_columns_is_their_pca():
    data = builtin.wine()
    pca = PCA(2).fit(data.points)
    assert data.view.share == pytest.approx(pca.explained_variance_ratio_.sum())
    assert abs(data.flattened().points) == pytest.approx(abs(pca.transform(data.points)))


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("customers", 0.99, 1),
        ("six", 1, 1),
        ("moons", 0.7, 0.8),
        ("rings", 0.5, 0.55),
        ("stretched", 0.4, 0.7),
        ("uneven", 0.7, 0.85),
        ("iris", 0.89, 0.9),
        ("wine", 0.96, 0.97),
    ],
)
def test_built_in_data_behaves_as_its_lesson_needs(name, low, high):
    data = builtin.BUILT_IN[name]()
    assert low <= truth_match(kmeans(data.points, data.k, restarts=20).labels, data.truth) <= high


def test_truth_match_is_one_to_one_and_noise_is_wrong():
    truth = np.array([0, 0, 0, 0, 1, 1])
    assert truth_match(np.array([1, 1, 1, 1, 0, 0]), truth) == 1
    assert truth_match(np.array([0, 0, 1, 1, 2, 2]), truth) == pytest.approx(4 / 6)
    assert truth_match(np.array([0, 0, 0, 0, -1, -1]), truth) == pytest.approx(4 / 6)


def test_shared_clusters_keep_their_numbers():
    reference = np.array([[0.0, 0], [10, 1], [20, 0]])
    assert order_like(np.array([[10, 1], [20, 0], [21.0, 0]]), reference).tolist() == [2, 0, 1]


def test_numbers_as_written():
    written = [number(value) for value in (4, 53.2, 44448.455, 8.9176e12, -0.00125, 0)]
    assert written == ["4", "53.2", "44,448", "8.918×10¹²", "−0.00125", "0"]
    assert [percent(share) for share in (0.85, 0.0044, 0.9967, 1)] == [
        "85%",
        "0.44%",
        "99.7%",
        "100%",
    ]


def test_a_series_shares_one_format_that_tells_its_values_apart():
    assert [Figures([43, 4])(value) for value in (43, 4)] == ["43", "4"]
    figures = Figures([900.0, 354.04, 354.01])
    assert (figures(354.04), figures.change(354.04, 354.01)) == ("354.04", "−0.03")
