"""Pairing clusters with true groups, or with the clusters of another run."""

import numpy as np

from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.arrays import Bools, Floats, Ints


def overlap(labels: Ints, groups: Ints) -> Ints:
    """(clusters, groups) counts of shared points. A label of -1 (noise) counts nowhere."""
    width = int(groups.max()) + 1
    known = labels >= 0
    cells = labels[known] * width + groups[known]
    return np.bincount(cells, minlength=(int(labels.max()) + 1) * width).reshape(-1, width)


def similarity(labels: Ints, groups: Ints) -> Floats:
    """(clusters, groups) Jaccard's index: of the points in either, the share that is in both."""
    both = overlap(labels, groups)
    either = both.sum(1, keepdims=True) + both.sum(0) - both
    return np.asarray(both / np.maximum(either, 1))


def matched_points(labels: Ints, truth: Ints) -> Bools:
    """(n,) the points that agree with their true group under the best one-to-one matching."""
    counts = overlap(labels, truth)
    # The extra last entry serves the label -1.
    group_of = np.full(len(counts) + 1, -1)
    clusters, groups = _cheapest_pairs(-counts.astype(float))
    group_of[clusters] = groups
    return np.asarray(group_of[labels] == truth)


def matched_count(counts: Ints) -> int:
    """How many points agree under the best one-to-one matching, from their `overlap`."""
    return int(counts[_cheapest_pairs(-counts.astype(float))].sum())


def truth_match(labels: Ints, truth: Ints) -> float:
    """The share of points in their true group, from 0 to 1."""
    return float(matched_points(labels, truth).mean())


def numbers_like(labels: Ints, reference: Ints) -> Ints:
    """For each cluster, the number of the one that it matches in `reference`, or a spare one."""
    agree = matched_points(labels, reference)
    numbers = np.full(labels.max() + 1, -1)
    numbers[labels[agree]] = reference[agree]
    unmatched = numbers < 0
    numbers[unmatched] = np.setdiff1d(np.arange(len(numbers)), numbers)[: unmatched.sum()]
    return numbers


def order_like(centroids: Floats, reference: Floats) -> Ints:
    """(k,) for each reference centroid, the one of as many `centroids` that takes its number."""
    # Square roots of distances keep unmoved clusters paired, where squares would shift them all.
    return _cheapest_pairs(squared_distances(reference, centroids) ** 0.25)[1]


def _cheapest_pairs(cost: Floats) -> tuple[Ints, Ints]:
    rows = np.arange(len(cost))
    favourites = cost.argmin(1) if cost.size else rows
    if len(set(favourites.tolist())) == len(cost):
        return rows, favourites
    # Imported only when rows compete, because it takes longer than most runs.
    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(cost)
    return rows, columns
