"""A small picture that stands for a clip, on a lecture's map and in its recap."""

from dataclasses import dataclass, field, replace

import numpy as np

from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats, Ints, sample_rows
from kmeans_core.data.dataset import Dataset

GREY, PLAIN, WARNING = -1, -2, -3  # Colours other than a cluster's.
_MOST_POINTS = 300


@dataclass(frozen=True, eq=False)
class Sketch:
    """Everything is in one plane, with y upwards. A `chart` is stretched to fill its box."""

    dots: Floats = field(default_factory=lambda: np.empty((0, 2)))  # (m, 2)
    colours: Ints = field(default_factory=lambda: np.empty(0, np.intp))  # (m,)
    sizes: Floats | None = None  # (m,) times the usual radius
    sites: Floats = field(default_factory=lambda: np.empty((0, 2)))  # (k, 2) centroids
    first_site: int = 0  # the cluster of the first site; the others follow in order
    cells: bool = False
    faint: bool = False  # whether the points stand back
    paths: tuple[tuple[Floats, int], ...] = ()  # corners and colour
    chart: bool = False
    glyph: str = ""


def sketched_rows(data: Dataset) -> Ints:
    return sample_rows(data.n, _MOST_POINTS)


def dots_of(data: Dataset) -> Floats:
    """(m, 2) for the sketched rows. Many points on a line are shaken, so that they show."""
    dots = data.view.project(data.points[sketched_rows(data)])
    if data.dimensions == 1 and len(dots) > 20:
        dots[:, 1] = np.random.RandomState(0).uniform(-0.12, 0.12, len(dots)) * np.ptp(dots)
    return dots


def clustered(data: Dataset, run: Trace) -> Sketch:
    labels = run.labels[sketched_rows(data)]
    return Sketch(dots_of(data), labels, sites=data.view.project(run.centroids))


def with_cells(data: Dataset, run: Trace) -> Sketch:
    """Except in a PCA view, where they would put points in the wrong cell."""
    return replace(clustered(data, run), cells=data.view.exact)


def curve(values: Floats) -> Sketch:
    """Values in turn, above a line at zero."""
    dots = np.column_stack([np.arange(len(values)), values])
    floor = np.array([[0.0, 0], [len(values) - 1, 0]])
    return Sketch(dots, np.full(len(dots), PLAIN), paths=((floor, GREY), (dots, PLAIN)), chart=True)


def circle(centre: Floats, radius: float) -> Floats:
    angles = np.linspace(0, 2 * np.pi, 61)
    return np.asarray(centre + radius * np.column_stack([np.sin(angles), np.cos(angles)]))
