"""From settings to the direction that a scene follows."""

from collections.abc import Sequence
from pathlib import Path

from kmeans_clips.notes import Say
from kmeans_clips.settings import LookSettings
from kmeans_clips.theme_file import load_theme
from kmeans_core.errors import InputError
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


def language_notes(*choices: str | Path) -> list[str]:
    """At most one for each language, such as on the messages that stay in English."""
    if set(choices) <= {"en"}:
        return []
    from kmeans_clips.languages.catalogues import load_translation

    return list(dict.fromkeys(note for each in choices if (note := load_translation(each).note)))


def check_noun(noun: Sequence[str], language: str | Path) -> None:
    """Only an English plural can be guessed."""
    if len(noun) == 1 and not language_of(language).is_english:
        raise InputError("In this language, give the noun its plural too, as in flor,flores.")


def check_language(language: str | Path, noun: Sequence[str], say: Say) -> None:
    """For the start of a command, so that a mistake shows before any work is done."""
    check_noun(noun, language)
    for note in language_notes(language):
        say(note)
