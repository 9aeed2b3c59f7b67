"""The scenes of a lecture: its chapters, and the opening, leads and recap made from them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kmeans_clips.catalogue import CLIPS
from kmeans_clips.lecture.chapter import LEAD, RECAP, Chapter, section_settings
from kmeans_clips.lecture.wording import labels, lead_into
from kmeans_clips.settings import ClipSettings, LookSettings, QuizSettings
from kmeans_core.data.builtin import customers, six
from kmeans_core.search.request import Request
from kmeans_core.stories import loop
from kmeans_core.stories.story import Story
from kmeans_scenes.lecture.cards import (
    BUILT_IN_DATA,
    OPENING,
    LeadStory,
    MapTile,
    OpeningStory,
    RecapCard,
    RecapStory,
)
from kmeans_scenes.words import _

_MOST_CARDS = 6


@dataclass(frozen=True)
class Section:
    """One scene of the video. `name` comes before its beats' names, as in `opening.points`."""

    name: str
    scene: str
    story: Story
    settings: LookSettings


def of_chapter(chapter: Chapter, look: LookSettings) -> Section:
    settings = section_settings(look, chapter.name, chapter.settings)
    return Section(chapter.name, chapter.clip.scene, chapter.story, settings)


def opening(title: str, chapters: Sequence[Chapter], look: LookSettings) -> Section:
    main = _main_story(chapters)
    story = OpeningStory(data=main.data, runs=main.runs, chapters=len(chapters))
    settings = section_settings(look, OPENING, LookSettings.checked({"title": title}))
    return Section(OPENING, "kmeans_scenes.lecture.opening:OpeningScene", story, settings)


def leads(title: str, chapters: Sequence[Chapter], look: LookSettings) -> list[Section]:
    sketches = (each.card.sketch for each in chapters)
    stops = tuple(map(MapTile, labels(chapters), sketches))
    shared, sections = section_settings(look, LEAD, LookSettings.checked({"title": title})), []
    for i, each in enumerate(chapters):
        story = LeadStory(
            data=six(),  # A story must have data, though a lead draws only its stops.
            runs=(),
            stops=stops,
            present=i,
            name=each.name,
            line=lead_into(each, chapters[i - 1] if i else None),
            borrowed=each.borrowed,
        )
        own = lead_beats([each])
        tables = {
            "reword": {key: words for key, words in shared.reword.items() if key in own},
            "lengthen": {key: least for key, least in shared.lengthen.items() if key in own},
        }
        scene = "kmeans_scenes.lecture.lead:LeadScene"
        sections.append(Section(LEAD, scene, story, shared.model_copy(update=tables)))
    return sections


def lead_beats(chapters: Sequence[Chapter]) -> list[str]:
    names = []
    for chapter in chapters:
        names.append(chapter.name)
        if chapter.borrowed:
            names.append(f"{chapter.name}-built-in")
    return names


def recap(chapters: Sequence[Chapter], look: LookSettings) -> Section:
    main = _main_story(chapters)
    cards = _cards(chapters) or {"loop": CLIPS["loop"].recap(main)}
    story = RecapStory(data=main.data, runs=(), cards=cards)
    return Section(
        RECAP, "kmeans_scenes.lecture.recap:RecapScene", story, section_settings(look, RECAP)
    )


def _cards(chapters: Sequence[Chapter]) -> dict[str, RecapCard]:
    """One for each clip, in the lecture's order, as far as they fit on a slide."""
    found = {each.name: each.card for each in chapters}
    found |= {
        c.name: replace(found[c.name], caveat=_(BUILT_IN_DATA)) for c in chapters if c.borrowed
    }
    kept: dict[str, str] = {}
    for each in sorted(chapters, key=lambda each: found[each.name].rank):
        if found[each.name].caption and len(kept) < _MOST_CARDS:
            kept.setdefault(each.clip.name, each.name)
    return {name: card for name, card in found.items() if name in kept.values()}


def _main_story(chapters: Sequence[Chapter]) -> loop.LoopStory:
    """The lecture's `loop`, or else the one that its data would give."""

    def drawbacks(each: Chapter) -> tuple[bool, ...]:
        return (each.story.data.name == "six", each.borrowed, each.clip.name != "loop")

    on_tables = [each for each in chapters if type(each.settings) in (ClipSettings, QuizSettings)]
    if not on_tables:
        return loop.tell(Request.checked(customers()))
    story = min(on_tables, key=drawbacks).story
    if isinstance(story, loop.LoopStory):
        return story
    return loop.tell(Request(story.data, story.run.k, palette=story.run.centroids))
