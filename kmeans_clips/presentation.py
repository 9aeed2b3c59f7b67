"""From settings to the direction that a scene follows."""

from pathlib import Path

from kmeans_clips.settings import LookSettings
from kmeans_clips.theme_file import load_theme
from kmeans_scenes.direction import Direction, Language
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
        language=language_of(settings.language),
        bare=settings.bare,
        proportion=height / width,
    )


def language_of(choice: str | Path) -> Language:
    if choice == "en":
        return Language()
    from kmeans_clips.languages.catalogues import load_language  # English needs no catalogue.

    return load_language(choice)
