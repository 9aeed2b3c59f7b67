"""Checking the names of a lecture's parts, and of the beats that its settings address."""

from collections.abc import Sequence

from kmeans_clips.lecture.chapter import LEAD, QUESTION, RECAP, Chapter
from kmeans_clips.lecture.outline import Outline
from kmeans_clips.lecture.sections import lead_beats
from kmeans_clips.names import did_you_mean
from kmeans_clips.settings import LookSettings
from kmeans_core.errors import InputError
from kmeans_scenes.lecture.cards import OPENING


def check_parts(chapters: Sequence[Chapter], look: LookSettings, outline: Outline) -> None:
    names = [each.name for each in chapters]
    for i, name in enumerate(names):
        _check_name(name, names[:i])
    shown = [name for name in names if name not in look.skip]
    if not shown:
        raise InputError("A lecture needs at least one clip.")
    for _before, card in outline.cards:
        _check_name(card.name, shown)
    _check_beat_names(chapters, look, outline)


def _check_name(name: str, earlier: Sequence[str]) -> None:
    if name in (OPENING, LEAD, RECAP):
        raise InputError(f"A lecture has its own '{name}'. Give that clip or card another name.")
    if name in earlier:
        raise InputError(f"The lecture has '{name}' twice. Give one of them another name.")


def _check_beat_names(chapters: Sequence[Chapter], look: LookSettings, outline: Outline) -> None:
    """Refuse a beat of no section. Each section checks its own."""
    parts = [OPENING, *(each.name for each in chapters), RECAP]
    parts += [card.name for _, card in outline.cards]
    if outline.purpose:
        parts.append(QUESTION)
    prefixes = [f"{name}." for name in parts]
    leads = [f"{LEAD}.{beat}" for beat in lead_beats(chapters)]
    skipped_beats = (key for key in look.skip if key not in (*parts, LEAD))
    for key in (*look.reword, *look.say, *look.lengthen, *skipped_beats):
        if key not in leads and not key.startswith(tuple(prefixes)):
            hint = did_you_mean(key, prefixes + leads)
            raise InputError(
                f"This lecture has no beat '{key}'.{hint} Write PART.BEAT, such as "
                f"{OPENING}.points or {leads[0]}; its script lists them all."
            )
