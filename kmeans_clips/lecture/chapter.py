"""A clip in a lecture, and the settings that it takes from the lecture."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from kmeans_clips.catalogue import Clip
from kmeans_clips.notes import Say
from kmeans_clips.rendering.sources import Source, TableCache
from kmeans_clips.rendering.stories import Series
from kmeans_clips.settings import LookSettings
from kmeans_core.stories.story import Story
from kmeans_scenes.direction import Direction, directed
from kmeans_scenes.lecture.cards import Introduction, RecapCard

LEAD, RECAP, QUESTION = "lead", "recap", "question"
_ALWAYS = ("size", "fps", "draft", "theme", "language")  # for its sections to make one video
_BY_DEFAULT = ("pace", "captions", "bare", "narrate", "voice", "recordings")
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Chapter:
    name: str  # unique in its lecture
    clip: Clip
    settings: LookSettings
    story: Story
    borrowed: bool = False  # The lecturer's data had nothing to show, so this is built-in data.

    @property
    def introduction(self) -> Introduction:
        return self.clip.introduce(self.story)

    @property
    def card(self) -> RecapCard:
        return self.clip.recap(self.story)


def tell_chapters(sources: Sequence[Source], say: Say) -> Iterator[Chapter]:
    """One at a time, so that the first can render while the next is worked out."""
    series = Series(sources, TableCache(), say)

    def chapter(source: Source) -> Chapter:
        # A lecture asks for its chapters in its own language, but their notes are in English.
        with directed(Direction()):
            told = series.tell(source)
        return Chapter(source.name, source.clip, told.settings, told.story, told.borrowed)

    return map(chapter, sources)


def section_settings(
    look: LookSettings, name: str, own: LookSettings | None = None
) -> LookSettings:
    """The settings of one section of a lecture, whose beats the lecture calls NAME.BEAT."""
    own = own or LookSettings.checked({})
    taken = (*_ALWAYS, *(key for key in _BY_DEFAULT if key not in own.model_fields_set))
    tables = {
        "terms": look.terms | own.terms,
        "reword": own.reword | _addressed_to(name, look.reword),
        "say": own.say | _addressed_to(name, look.say),
        "skip": (*own.skip, *_addressed_to(name, dict.fromkeys(look.skip))),
        "lengthen": own.lengthen | _addressed_to(name, look.lengthen),
    }
    return own.model_copy(update={key: getattr(look, key) for key in taken} | tables)


def _addressed_to(name: str, table: Mapping[str, _Value]) -> dict[str, _Value]:
    prefix = f"{name}."
    return {key.removeprefix(prefix): table[key] for key in table if key.startswith(prefix)}
