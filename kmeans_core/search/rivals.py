"""Other clustering methods, run by scikit-learn.

Each is told k, as k-means is, and never the true groups: those only score the answer.
"""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

import numpy as np

from kmeans_core.arrays import Floats, Ints

NEIGHBOURS = 10
_CORE_SIZE = 4  # DBSCAN's min_samples
_RADII_TRIED = 14
_MIXTURE_STARTS, _SHORT_FIT = 10, 12


@contextmanager
def small_fit() -> Iterator[None]:
    """One thread, which is several times quicker at this size, and no warnings.

    The warnings would be about unconverged short fits and disconnected graphs, both intended.
    """
    with _thread_pools().limit(limits=1), warnings.catch_warnings(action="ignore"):
        yield


@dataclass(frozen=True, eq=False)
class Answer:
    key: ClassVar[str]  # identifies the method, in any language
    labels: Ints  # (n,) -1 is noise
    call: str  # the scikit-learn estimator that gave it


@dataclass(frozen=True, eq=False)
class DbscanAnswer(Answer):
    key = "dbscan"
    radius: float
    reached: Floats  # (n,) how far along its cluster's chains a point lies, from 0 to 1


@dataclass(frozen=True, eq=False)
class MixtureAnswer(Answer):
    key = "mixture"
    means: Floats  # (k, d)
    covariances: Floats  # (k, d, d)


@dataclass(frozen=True, eq=False)
class SpectralAnswer(Answer):
    key = "spectral"
    links: Ints  # (m, 2) pairs of neighbours, each once
    similarity: object  # scikit-learn's sparse (n, n) matrix

    def embedding(self) -> Floats:
        """(n, k) the leading eigenvectors, as spectral clustering computes them."""
        from sklearn.manifold import spectral_embedding

        k = int(self.labels.max()) + 1
        with small_fit():
            found = spectral_embedding(
                self.similarity, n_components=k, drop_first=False, random_state=0
            )
        return np.asarray(found)


Method = Callable[[Floats, int], Answer]


@small_fit()
def dbscan(points: Floats, k: int) -> DbscanAnswer:
    """With the radius that makes its k largest clusters the fullest."""
    from sklearn.cluster import DBSCAN

    def fullness(labels: Ints) -> float:
        return float(np.log1p(np.sort(np.bincount(labels[labels >= 0]))[-k:]).sum())

    # Centred, because the neighbour search loses precision at large offsets.
    points = points - points.mean(0)
    tried = {r: DBSCAN(r, min_samples=_CORE_SIZE).fit_predict(points) for r in _radii(points)}
    radius = max(tried, key=lambda r: fullness(tried[r]))
    call = f"DBSCAN(eps={radius:g}, min_samples={_CORE_SIZE})"
    return DbscanAnswer(tried[radius], call, radius, _reached(points, tried[radius], radius))


@small_fit()
def mixture(points: Floats, k: int) -> MixtureAnswer:
    """The likeliest of several short fits, carried on until it settles."""
    from sklearn.mixture import GaussianMixture

    # The floor that scikit-learn puts under each variance suits data of about unit size.
    centre, size = points.mean(0), float(np.sqrt(points.var(0).mean()))
    unit = (points - centre) / size
    # A full covariance needs many more points in a group than there are columns.
    form = "full" if len(points) >= 3 * k * points.shape[1] else "diag"
    model = GaussianMixture(
        k,
        covariance_type=form,
        init_params="k-means++",
        n_init=_MIXTURE_STARTS,
        max_iter=_SHORT_FIT,
        random_state=0,
        warm_start=True,
    )
    labels = model.fit(unit).set_params(tol=1e-5, max_iter=80).fit_predict(unit)
    covariances = model.covariances_ * size**2
    if form == "diag":
        covariances = covariances[:, None] * np.eye(points.shape[1])
    call = f'GaussianMixture({k}, covariance_type="{form}"), best of {_MIXTURE_STARTS} starts'
    return MixtureAnswer(labels, call, model.means_ * size + centre, covariances)


@small_fit()
def spectral(points: Floats, k: int) -> SpectralAnswer:
    """On the graph that links each point to its nearest neighbours."""
    from sklearn.cluster import SpectralClustering

    neighbours = min(NEIGHBOURS, max(2, len(points) // (2 * k)))
    model = SpectralClustering(
        k, affinity="nearest_neighbors", n_neighbors=neighbours, n_init=3, random_state=0
    )
    labels = model.fit_predict(points - points.mean(0)).astype(np.intp)
    links = np.column_stack(model.affinity_matrix_.nonzero()).astype(np.intp)
    call = f'SpectralClustering({k}, affinity="nearest_neighbors", n_neighbors={neighbours})'
    return SpectralAnswer(labels, call, links[links[:, 0] < links[:, 1]], model.affinity_matrix_)


@small_fit()
def neighbours_of(points: Floats, count: int) -> tuple[Floats, Ints]:
    """(n, count) distances to each point's nearest others, and their rows."""
    from sklearn.neighbors import NearestNeighbors

    search = NearestNeighbors(n_neighbors=min(count, len(points) - 1))
    distances, rows = search.fit(points - points.mean(0)).kneighbors()
    return distances, rows


@cache
def _thread_pools() -> Any:
    import sklearn.cluster  # noqa: F401  # Loads the libraries whose threads are to be limited.
    from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped, unused-ignore]

    return ThreadpoolController()


def _radii(points: Floats) -> list[float]:
    """Round numbers, from one that makes half the points core points to one that makes all."""
    needed = neighbours_of(np.unique(points, axis=0), _CORE_SIZE - 1)[0][:, -1]
    low, high = np.quantile(needed, [0.5, 0.98])
    return sorted({float(f"{r:.2g}") for r in np.geomspace(low, 1.5 * high, _RADII_TRIED)})


def _reached(points: Floats, labels: Ints, radius: float) -> Floats:
    """(n,) hops from the leftmost point of the same cluster, as a share of the most hops."""
    from scipy.sparse.csgraph import dijkstra
    from sklearn.neighbors import radius_neighbors_graph

    graph = radius_neighbors_graph(points, radius)
    reached = np.ones(len(points))
    for cluster in range(labels.max() + 1):
        members = np.flatnonzero(labels == cluster)
        hops = dijkstra(graph, indices=members[points[members, 0].argmin()])[members]
        hops[np.isinf(hops)] = 0
        reached[members] = hops / (hops.max() or 1)
    return reached
