"""The match with the true groups that takes no skill."""

import numpy as np

from kmeans_core.algorithm.matching import matched_count, overlap, truth_match
from kmeans_core.arrays import Ints

_SHUFFLES, _USUAL = 200, 0.95


def chance_match(labels: Ints, truth: Ints) -> float:
    """What shuffled labels reach 19 times in 20, or one big cluster does, if that is more.

    One big cluster is a fair rival only to as many clusters as there are groups, or fewer: more
    clusters than groups must score low, however pure they are.
    """
    counts, n = overlap(labels, truth), len(truth)
    sizes, groups = counts.sum(1), np.bincount(truth)
    generator, shuffled = np.random.default_rng(0), []
    for _ in range(_SHUFFLES):
        left, rows = groups.copy(), []
        for size in sizes.tolist():
            rows.append(generator.multivariate_hypergeometric(left, size))
            left -= rows[-1]
        shuffled.append(matched_count(np.array(rows)) if rows else 0)
    one_cluster = groups.max() if len(sizes) <= len(groups) else 0
    return float(max(one_cluster, np.quantile(shuffled, _USUAL, method="lower")) / n)


def is_well_above(match: float, chance: float) -> bool:
    """A quarter fewer mistakes than chance makes: beside 92%, a match of 93% finds nothing."""
    return match > chance and 1 - match <= 0.75 * (1 - chance)


def finds_the_groups(labels: Ints, truth: Ints) -> bool:
    match = truth_match(labels, truth)
    return beats_chance(labels, truth) and (
        match == 1 or is_well_above(match, chance_match(labels, truth))
    )


def beats_chance(labels: Ints, truth: Ints) -> bool:
    """A perfect match counts, even among so few points that luck could give it."""
    match, groups = truth_match(labels, truth), np.bincount(truth)
    largest = groups.max() / len(truth)
    if match == 1:
        return bool(largest < 1)
    # Far above anything that a shuffle gives, so the shuffles need not be made.
    if match > largest + 3 * np.sqrt(np.log(len(groups) + 1) / len(truth)):
        return True
    return match > chance_match(labels, truth) + 1e-12
