"""The order of a lecture's parts, without those that are skipped."""

from collections.abc import Iterator, Sequence

from kmeans_clips.lecture import sections
from kmeans_clips.lecture.chapter import LEAD, QUESTION, RECAP, Chapter
from kmeans_clips.lecture.outline import Outline
from kmeans_clips.lecture.part_names import check_parts
from kmeans_clips.lecture.sections import Section
from kmeans_clips.settings import LookSettings
from kmeans_scenes.lecture.cards import OPENING
from kmeans_scenes.words import pgettext


def all_sections(
    title: str, chapters: Sequence[Chapter], look: LookSettings, outline: Outline
) -> Iterator[Section]:
    """Every scene of the lecture in turn, for chapters that have all been told."""
    check_parts(chapters, look, outline)
    shown = [each for each in chapters if each.name not in look.skip]
    opening = sections.opening(title, shown, look, outline)
    for mark, section in running_order(title, opening, chapters, look, outline):
        if section:
            yield section
        if isinstance(mark, Chapter):
            yield sections.of_chapter(mark, look)


def running_order(
    title: str, opening: Section, chapters: Sequence[Chapter], look: LookSettings, outline: Outline
) -> Iterator[tuple[str | Chapter, Section | None]]:
    """A chapter with its lead, if it has one, and any other section with the title of its mark."""
    shown = [each for each in chapters if each.name not in look.skip]
    leads = dict(
        zip((each.name for each in shown), sections.leads(title, shown, look), strict=True)
    )
    if OPENING not in look.skip:
        yield pgettext("chapter mark", "Opening"), opening
    for i, chapter in enumerate([*chapters, None]):
        for card in outline.cards_after(i):
            if card.name not in look.skip and f"{card.name}.card" not in look.skip:
                yield card.heading, sections.of_card(title, card, look)
        if chapter and chapter.name in leads:
            has_lead = LEAD not in look.skip and f"{LEAD}.{chapter.name}" not in look.skip
            yield chapter, leads[chapter.name] if has_lead else None
    if RECAP not in look.skip:
        yield pgettext("chapter mark", "Recap"), sections.recap(shown, look, outline)
    if outline.purpose and QUESTION not in look.skip:
        yield pgettext("chapter mark", "Question"), sections.question(outline.purpose, shown, look)
