"""How much worse one answer is than another, for a reworded caption. Imports no Manim."""

from kmeans_core.numbers import number, percent
from kmeans_scenes.words import _

DOUBLE, COUNTLESS = 2, 1e4  # Below the first a ratio reads best as a percentage.


def excess(ratio: float) -> str:
    """A placeholder that goes before "inertia": 77% more, 16 times the."""
    if ratio < DOUBLE:
        # Note: Before “inertia”, in a lecturer's own caption: 77% more.
        return _("{share} more").format(share=percent(ratio - 1))
    if ratio < COUNTLESS:
        # Note: Before “inertia”, in a lecturer's own caption: 16 times the.
        return _("{times} times the").format(times=number(ratio, 2))
    # Note: Before “inertia”, in a lecturer's own caption.
    return _("far more")
