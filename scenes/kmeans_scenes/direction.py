"""How a story is presented: look, words and speed. Imports no Manim."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import lru_cache
from gettext import NullTranslations
from io import BytesIO

from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import LOCALE
from kmeans_scenes.terms import swapped, swapped_as_written, with_noun
from kmeans_scenes.theme import DARK, Theme
from kmeans_scenes.timeline import LONGEST_CAPTION, LONGEST_LINE, Voiceover


@dataclass(frozen=True)
class Language:
    locale: str = "en"  # for numbers
    catalogue: bytes = b""  # its messages, as a gettext .mo file; English has none
    fallback: bytes = b""  # ours, behind a lecturer's corrections
    missing: int = 0  # messages that stay in English

    @property
    def is_english(self) -> bool:
        return self.locale.partition("_")[0] == "en"

    @property
    def longest_caption(self) -> int:
        """In characters. Other languages need more of them to say as much."""
        return LONGEST_CAPTION if self.is_english else LONGEST_LINE

    @property
    def translations(self) -> NullTranslations:
        return _translations(self.catalogue, self.fallback)


@lru_cache(maxsize=4)
def _translations(catalogue: bytes, fallback: bytes) -> NullTranslations:
    if not catalogue:
        return NullTranslations()
    from babel.support import Translations

    translations = Translations(BytesIO(catalogue))
    if fallback:
        translations.add_fallback(Translations(BytesIO(fallback)))
    return translations


@dataclass(frozen=True)
class Direction:
    theme: Theme = DARK
    title: str | None = None  # "" for none at all
    pace: float = 1.0
    captions: bool = True
    terms: Mapping[str, str] = field(default_factory=dict)  # our word to the course's word
    rewordings: Mapping[str, str] = field(default_factory=dict)  # beat name to caption
    least_seconds: Mapping[str, float] = field(default_factory=dict)  # beat name to length
    language: Language = Language()
    for_stills: bool = False  # Even a caption that a video shows line by line is shown whole.
    bare: bool = False  # the picture alone
    proportion: float = 9 / 16  # the frame's height over its width
    noun: tuple[str, str] | None = None  # the lecturer's word for a row, and its plural
    narration: Mapping[str, str] = field(default_factory=dict)  # beat name to the course's words
    voiceovers: Mapping[str, Voiceover] = field(default_factory=dict)  # by beat name

    def about(self, data: Dataset) -> "Direction":
        return replace(self, noun=(data.singular, data.noun)) if data.singular else self

    def without_beat_tables(self) -> "Direction":
        """With nothing that is given for single beats: their words, lengths and voice."""
        return replace(self, rewordings={}, least_seconds={}, narration={}, voiceovers={})

    def in_course_terms(self, text: str) -> str:
        """In most other languages a noun changes the words round it, so sentences keep "point"."""
        if not self.language.is_english:
            return swapped_as_written(text, self.terms)
        if self.noun and "point" not in self.terms:
            text = with_noun(text, *self.noun)
        return swapped(text, self.terms) if self.terms else text


# Parts read this, so that they need no theme argument. A ClipScene sets it while it plays.
_CURRENT: ContextVar[Direction] = ContextVar("direction")
_PLAIN = Direction()


@contextmanager
def directed(given: Direction) -> Iterator[None]:
    """Within the block, parts, words and numbers follow this direction."""
    outer, outer_locale = _CURRENT.set(given), LOCALE.set(given.language.locale)
    try:
        yield
    finally:
        _CURRENT.reset(outer)
        LOCALE.reset(outer_locale)


def direction() -> Direction:
    return _CURRENT.get(_PLAIN)


def theme() -> Theme:
    return direction().theme
