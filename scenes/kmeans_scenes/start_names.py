"""What each kind of start is called. Imports no Manim.

Figures differ between the two forms of k-means++, so each goes by one name wherever it is shown.
"""

from kmeans_core.algorithm.trace import Init
from kmeans_scenes.words import _


def start_name(init: Init) -> str:
    """Within a sentence, or under a heading."""
    names = {
        # Note: A kind of start, under the heading “One start” or “Best of 10”.
        "random": _("random"),
        # Note: The original method, which draws one candidate for each centroid.
        "d2": _("textbook k-means++"),
        "k-means++": _("greedy k-means++"),
    }
    return names[init]


def start_heading(init: Init) -> str:
    headings = {
        "random": _("Random"),
        "d2": _("Textbook k-means++"),
        "k-means++": _("Greedy k-means++"),
    }
    return headings[init]
