"""What a small stage gives up when it has many clusters."""

from kmeans_scenes.parts.centroids import Centroids

_MOST_NUMBERED = 9


def crowded(k: int) -> bool:
    return k > _MOST_NUMBERED


def shrink_if_crowded(centroids: Centroids) -> None:
    """On half a frame, many numbered badges would hide their clusters, so they become dots."""
    for badge in centroids.badges if crowded(len(centroids.badges)) else ():
        badge.radius = 9
        badge.number.set_text("")
        badge.place(badge.at)
