"""How many ways there are to split n points into k groups: the Stirling number S(n, k)."""

import math
from collections.abc import Sequence

import numpy as np

from kmeans_core.arrays import Ints
from kmeans_core.numbers import whole, with_power, written

_MOST_DIGITS_IN_FULL = 9
_ROWS_PER_GROUP = 40  # From here on, fewer than k / e⁴⁰ of all labellings leave a group empty.


def partitions(n: int, k: int) -> int:
    """S(n, k) exactly: no group is empty, and the groups' order does not count."""
    onto: int = sum(
        (-1) ** empty * math.comb(k, empty) * (k - empty) ** n for empty in range(k + 1)
    )
    return onto // math.factorial(k)


def log_partitions(n: int, k: int) -> float:
    """log₁₀ S(n, k) for 1 ≤ k ≤ n, quick for any n."""
    if n > _ROWS_PER_GROUP * k:
        return n * math.log10(k) - math.log10(math.factorial(k))
    return math.log10(partitions(n, k))


def partitions_are_rounded(n: int, k: int) -> bool:
    """Whether `written_partitions` rounds, so that a sentence should say "about"."""
    return log_partitions(n, k) >= _MOST_DIGITS_IN_FULL


def written_partitions(n: int, k: int) -> str:
    """S(n, k) for the screen: 31, 9,330, 4.1×10²⁰⁷."""
    if not partitions_are_rounded(n, k):
        return whole(partitions(n, k))
    power, fraction = divmod(log_partitions(n, k), 1)
    mantissa, carry = f"{10**fraction:.1e}".split("e")
    return with_power(written(mantissa), int(power) + int(carry))


def some_partitions(n: int, k: int, most: int, besides: Sequence[Ints] = ()) -> list[Ints]:
    """Labels of `most` different partitions, or of all that there are, the same every time."""
    generator = np.random.RandomState(0)
    known = {_in_order_met(labels) for labels in besides if len(np.unique(labels)) == k}
    wanted = most if partitions_are_rounded(n, k) else min(most, partitions(n, k) - len(known))
    found: set[tuple[int, ...]] = set()
    while len(found) < wanted:
        labels = generator.permutation(np.append(np.arange(k), generator.randint(k, size=n - k)))
        found |= {_in_order_met(labels)} - known
    return [np.array(labels) for labels in sorted(found)]


def _in_order_met(labels: Ints) -> tuple[int, ...]:
    """One numbering for all labellings of the same partition."""
    numbers: dict[int, int] = {}
    return tuple(numbers.setdefault(label, len(numbers)) for label in labels.tolist())
