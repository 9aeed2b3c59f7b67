"""`kernel`: rings, lifted until a flat cut separates them; and spectral clustering beside it."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm.distances import squared_lengths
from kmeans_core.algorithm.lloyd import kmeans
from kmeans_core.algorithm.matching import truth_match
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats, Ints
from kmeans_core.data.builtin import rings
from kmeans_core.search.request import Request
from kmeans_core.search.rivals import SpectralAnswer, spectral
from kmeans_core.search.survey import Survey, reaches
from kmeans_core.stories.loop import teaching_run
from kmeans_core.stories.story import Story

# With the squared radius alone, a cut down the middle still has the lower inertia.
STEEPNESS = 3
INNER, OUTER = 0, 1
_WATCHABLE_ROUNDS = 4


@dataclass(frozen=True, eq=False, kw_only=True)
class KernelStory(Story):
    """`run` is plain k-means on the flat rings."""

    flat_match: float
    lifted: Floats  # (n, 3)
    lifted_run: Trace
    lifted_match: float
    circle: tuple[Floats, float]  # centre and radius of the last cut, seen from above
    example: int  # a point of the outer ring
    terms: tuple[float, float, float]  # add up to its squared distance to the inner centroid
    graph: SpectralAnswer
    bridges: int  # links between the rings
    spectral_labels: Ints
    spectral_match: float
    embedding: Floats  # (n, 2)


def tell() -> KernelStory:
    data = rings()
    assert data.truth is not None
    flat, _ = teaching_run(Request.checked(data))
    lifted = lift(data.points)
    run = _lifted_run(lifted)
    example = int(np.argmax(data.points @ (1, 0.7)))
    graph = spectral(data.points, 2)
    labels = np.where(graph.labels == graph.labels[example], OUTER, INNER)
    return KernelStory(
        data=data,
        runs=(flat,),
        flat_match=truth_match(flat.labels, data.truth),
        lifted=lifted,
        lifted_run=run,
        lifted_match=truth_match(run.labels, data.truth),
        circle=circle_of(run.centroids),
        example=example,
        terms=distance_terms(data.points[example], data.points[run.labels == INNER]),
        graph=graph,
        bridges=int(np.count_nonzero(np.diff(data.truth[graph.links]))),
        spectral_labels=labels,
        spectral_match=truth_match(labels, data.truth),
        embedding=_upright(graph.embedding(), labels),
    )


def lift(points: Floats) -> Floats:
    """(n, 2) to (n, 3), onto the bowl."""
    return np.column_stack([points, STEEPNESS * squared_lengths(points)])


def kernel(first: Floats, second: Floats) -> Floats:
    """(m, n) dot products of the lifted points, from the flat ones."""
    heights = np.outer(squared_lengths(first), squared_lengths(second))
    return np.asarray(first @ second.T + STEEPNESS**2 * heights)


def distance_terms(point: Floats, members: Floats) -> tuple[float, float, float]:
    """The three terms of a point's squared distance to the mean of `members`, once lifted."""
    one = point[None]
    return (
        float(kernel(one, one)[0, 0]),
        float(-2 * kernel(one, members).mean()),
        float(kernel(members, members).mean()),
    )


def circle_of(centroids: Floats) -> tuple[Floats, float]:
    """Centre and radius of the flat points whose lift is as near to one centroid as the other."""
    normal = centroids[1] - centroids[0]
    level = normal @ centroids.mean(0)
    centre = -normal[:2] / (2 * STEEPNESS * normal[2])
    return centre, float(np.sqrt(level / (STEEPNESS * normal[2]) + centre @ centre))


def _lifted_run(lifted: Floats) -> Trace:
    """A random start that reaches the best, and whose first cut is plainly tilted."""
    survey = Survey(lifted, 2)
    trials = [survey.trial("random", seed) for seed in range(60)]

    def flaws(seed: int) -> tuple[bool, int, float]:
        trial = trials[seed]
        step = trial.start[1] - trial.start[0]
        tilt = np.degrees(np.arctan2(np.hypot(*step[:2]), abs(step[2])))
        missed = not reaches(trial.inertia, survey.best.inertia)
        return missed, abs(trial.rounds - _WATCHABLE_ROUNDS), abs(tilt - 55)

    run = kmeans(lifted, 2, "random", min(range(len(trials)), key=flaws))
    return run.reordered(np.argsort(run.centroids[:, 2]))


def _upright(embedding: Floats, labels: Ints) -> Floats:
    """Turned so that each ring lies on an axis.

    No link joins the rings, so the two eigenvalues are equal and any turn of their eigenvectors is
    as good as the one that the solver happened on.
    """
    axes = np.array([embedding[labels == j].mean(0) for j in (INNER, OUTER)])
    return np.asarray(embedding @ (axes / np.linalg.norm(axes, axis=1, keepdims=True)).T)
