"""What chapters are called, and the lines that lead into them."""

from collections import Counter
from collections.abc import Sequence

from kmeans_clips.lecture.chapter import Chapter
from kmeans_scenes.lecture.cards import OPENING
from kmeans_scenes.words import _


def lead_into(chapter: Chapter, previous: Chapter | None) -> str:
    own, before = chapter.introduction, previous.introduction.topic if previous else OPENING
    return own.leads_after.get(before, own.lead)


def labels(chapters: Sequence[Chapter]) -> list[str]:
    """Short, and told apart by their data where a clip comes twice."""
    alone = [each.settings.title or each.introduction.label for each in chapters]
    stems = [
        each.settings.title or each.introduction.short_label or each.introduction.label
        for each in chapters
    ]
    return _told_apart(stems, chapters, alone)


def titles(on_screen: Sequence[str], chapters: Sequence[Chapter]) -> list[str]:
    """For the chapter marks, from the title at the top of each clip."""
    stems = [
        title if each.settings.title else each.introduction.chapter_title.format(title=title)
        for title, each in zip(on_screen, chapters, strict=True)
    ]
    return _told_apart(stems, chapters, stems)


def _told_apart(
    stems: Sequence[str], chapters: Sequence[Chapter], unique: Sequence[str]
) -> list[str]:
    """Each chapter's name in `unique`, or, where a stem comes twice, that and its data's name."""
    counts, sources = Counter(stems), [chapter.story.data.name for chapter in chapters]
    pairs, names = Counter(zip(stems, sources, strict=True)), []
    for stem, alone, data, each in zip(stems, unique, sources, chapters, strict=True):
        name = data if pairs[stem, data] == 1 else each.name
        names.append(
            alone if counts[stem] == 1 else _("{clip}: {name}").format(clip=stem, name=name)
        )
    return names
