"""The scenes of a lecture: its chapters, and the opening, leads and recap made from them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from kmeans_clips.lecture.chapter import LEAD, QUESTION, RECAP, Chapter, section_settings
from kmeans_clips.lecture.outline import PLAIN, Card, Outline, Purpose
from kmeans_clips.lecture.wording import data_changes, labels, lead_into
from kmeans_clips.settings import ChooseKSettings, ClipSettings, LimitsSettings, LookSettings
from kmeans_core.data.builtin import customers, six
from kmeans_core.search.request import Request
from kmeans_core.stories import loop
from kmeans_core.stories.story import Story
from kmeans_scenes.images import proportion_of
from kmeans_scenes.lecture.cards import (
    BUILT_IN_DATA,
    OPENING,
    CardStory,
    LeadStory,
    MapTile,
    OpeningStory,
    QuestionStory,
    RecapStory,
)
from kmeans_scenes.words import _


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


def opening(
    title: str, chapters: Sequence[Chapter], look: LookSettings, outline: Outline = PLAIN
) -> Section:
    main, purpose = _main_story(chapters), outline.purpose
    story = OpeningStory(
        data=main.data,
        runs=main.runs,
        chapters=len(chapters),
        subtitle=outline.subtitle,
        aim=_(purpose.aim) if purpose else "",
        spoken_aim=_(purpose.spoken_aim) if purpose else "",
        is_a_sequel=bool(purpose and purpose.is_a_sequel),
    )
    settings = section_settings(look, OPENING, LookSettings.checked({"title": title}))
    return Section(OPENING, "kmeans_scenes.lecture.opening:OpeningScene", story, settings)


def leads(title: str, chapters: Sequence[Chapter], look: LookSettings) -> list[Section]:
    sketches = (each.card.sketch for each in chapters)
    stops = tuple(map(MapTile, labels(chapters), sketches))
    shared, sections = section_settings(look, LEAD, LookSettings.checked({"title": title})), []
    changes = data_changes(chapters, _main_story(chapters).data)
    for i, each in enumerate(chapters):
        story = LeadStory(
            data=each.story.data,
            runs=(),
            stops=stops,
            present=i,
            name=each.name,
            line=lead_into(each, chapters[i - 1] if i else None),
            borrowed=each.borrowed and f"{each.name}-built-in" not in shared.skip,
            narration=each.introduction.narration,
            data_change=None if f"{each.name}-data" in shared.skip else changes[i],
        )
        own: dict[str, object] = {"skip": ()}
        for table in ("reword", "say", "lengthen"):
            given = getattr(shared, table)
            own[table] = {beat: given[beat] for beat in story.beats if beat in given}
        scene = "kmeans_scenes.lecture.lead:LeadScene"
        sections.append(Section(LEAD, scene, story, shared.model_copy(update=own)))
    return sections


def lead_beats(chapters: Sequence[Chapter]) -> list[str]:
    """Those on a change of data count whether they are played or not, since data changes."""
    return [f"{each.name}{end}" for each in chapters for end in ("", "-built-in", "-data")]


def of_card(title: str, card: Card, look: LookSettings) -> Section:
    story = CardStory(
        data=six(),  # A story must have data, though a card shows none.
        runs=(),
        heading=card.heading,
        lines=card.lines,
        image=card.image and card.image.resolve(),  # Workers run in another folder.
        image_proportion=proportion_of(card.image, "image") if card.image else 1.0,
    )
    own = LookSettings.checked(
        {"title": title, "say": None if card.say is None else {"card": card.say}}
    )
    scene = "kmeans_scenes.lecture.card:CardScene"
    return Section(card.name, scene, story, section_settings(look, card.name, own))


def recap(chapters: Sequence[Chapter], look: LookSettings, outline: Outline = PLAIN) -> Section:
    cards = {
        each.name: replace(each.card, caveat=_(BUILT_IN_DATA)) if each.borrowed else each.card
        for each in chapters
    }
    is_the_end = outline.purpose is None or QUESTION in look.skip
    story = RecapStory(data=_main_story(chapters).data, runs=(), cards=cards, is_the_end=is_the_end)
    return Section(
        RECAP, "kmeans_scenes.lecture.recap:RecapScene", story, section_settings(look, RECAP)
    )


def question(purpose: Purpose, chapters: Sequence[Chapter], look: LookSettings) -> Section:
    about = next((each for each in chapters if each.name == purpose.about), chapters[-1])
    lines = tuple(map(_, purpose.question))
    story = QuestionStory(data=about.story.data, runs=(), lines=lines, sketch=about.card.sketch)
    scene = "kmeans_scenes.lecture.question:QuestionScene"
    return Section(QUESTION, scene, story, section_settings(look, QUESTION))


def _main_story(chapters: Sequence[Chapter]) -> loop.LoopStory:
    """The lecture's `loop`, or else the one that its data would give."""

    def drawbacks(each: Chapter) -> tuple[bool, ...]:
        return (each.story.data.name == "six", each.borrowed, each.clip.name != "loop")

    on_tables = [each for each in chapters if _is_on_a_table(each)]
    if not on_tables:
        return loop.tell(Request.checked(customers()))
    story = min(on_tables, key=drawbacks).story
    if isinstance(story, loop.LoopStory):
        return story
    return _loop_of(story)


@lru_cache(maxsize=2)  # The opening, the leads and the recap each ask for it.
def _loop_of(story: Story) -> loop.LoopStory:
    return loop.tell(Request(story.data, story.run.k, palette=story.run.centroids))


def _is_on_a_table(chapter: Chapter) -> bool:
    """`limits` is about odd shapes, and `choose-k` has no one k."""
    return isinstance(chapter.settings, ClipSettings) and not isinstance(
        chapter.settings, LimitsSettings | ChooseKSettings
    )
