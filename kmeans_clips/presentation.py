"""From settings to the direction that a scene follows."""

from kmeans_clips.settings import LookSettings
from kmeans_clips.theme_file import load_theme
from kmeans_scenes.direction import Direction
from kmeans_scenes.theme import Theme


def direction_of(settings: LookSettings, theme: Theme | None = None) -> Direction:
    """`theme` is that of the settings, if it has been read already."""
    width, height = settings.size or (16, 9)
    return Direction(
        theme=theme or load_theme(settings.theme),
        title=settings.title,
        pace=settings.pace,
        captions=settings.draws_captions,
        terms=settings.terms,
        rewordings=settings.reword,
        least_seconds=settings.lengthen,
        narration=settings.say,
        bare=settings.bare,
        proportion=height / width,
    )
