"""What a lecture adds to its clips: an opening, a lead into each chapter, and a recap."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from kmeans_core.stories.story import Story
from kmeans_scenes.lecture.sketch import Sketch
from kmeans_scenes.words import N_

BUILT_IN_DATA = N_("built-in data")
OPENING = "opening"  # the topic before the first chapter
LEAD_FADE = 1.0  # seconds that a lead plays on after its last beat, while it fades to the clip

DataChange = Literal["back", "other", "made-up"]


@dataclass(frozen=True, kw_only=True)
class Introduction:
    """How a lecture names a clip and leads into it. Each line must hold for any data."""

    topic: str  # by which other clips' `leads_after` know this one
    label: str  # on the map of chapters
    short_label: str = ""  # where the name of its data has to follow, if `label` is too long
    lead: str  # a line that can follow anything
    leads_after: Mapping[str, str] = field(default_factory=dict)  # better ones, by the topic before
    narration: str  # the question that the chapter answers, in words that need no defining
    chapter_title: str = "{title}"


@dataclass(frozen=True, eq=False)
class MapTile:
    """A chapter on the map."""

    label: str
    sketch: Sketch


@dataclass(frozen=True, eq=False)
class RecapCard:
    """A chapter in the recap. Its picture also stands for it on the map of chapters."""

    sketch: Sketch
    figure: str = ""  # the chapter's main number, for a course's own caption
    caption: str = field(kw_only=True)  # a template for {figure} and the `others`
    narration: str = field(kw_only=True)  # the principle, which holds on any data
    label: str = field(kw_only=True)  # under the picture: the principle in a few words
    others: Mapping[str, object] = field(default_factory=dict)
    caveat: str = ""  # such as that the picture is of built-in data


@dataclass(frozen=True, eq=False, kw_only=True)
class OpeningStory(Story):
    chapters: int
    subtitle: str = ""  # the lecturer's
    aim: str = ""  # a caption
    spoken_aim: str = ""
    is_a_sequel: bool = False  # Its students have met k-means, so a reminder is enough.


@dataclass(frozen=True, eq=False, kw_only=True)
class LeadStory(Story):
    stops: tuple[MapTile, ...]
    present: int
    name: str  # of the chapter
    line: str
    borrowed: bool  # whether the chapter runs on built-in data in place of the lecturer's
    narration: str
    # How its data differs from that of the chapter before. The story's data is the chapter's.
    data_change: DataChange | None = None

    @property
    def beats(self) -> list[str]:
        if self.borrowed:
            return [self.name, f"{self.name}-built-in"]
        return [self.name, f"{self.name}-data"] if self.data_change else [self.name]


@dataclass(frozen=True, eq=False, kw_only=True)
class RecapStory(Story):
    cards: dict[str, RecapCard]  # by chapter, in order
    is_the_end: bool = True  # of the lecture


@dataclass(frozen=True, eq=False, kw_only=True)
class CardStory(Story):
    """A slide in the lecturer's own words."""

    heading: str
    lines: tuple[str, ...] = ()
    image: Path | None = None
    image_proportion: float = 1.0  # width over height


@dataclass(frozen=True, eq=False, kw_only=True)
class QuestionStory(Story):
    lines: tuple[str, ...]  # what is given, then what is asked
    sketch: Sketch
