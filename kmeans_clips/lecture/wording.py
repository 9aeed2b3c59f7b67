"""What chapters are called, and the lines that lead into them."""

from collections import Counter
from collections.abc import Sequence

from kmeans_clips.lecture.chapter import Chapter
from kmeans_clips.settings import DataSettings
from kmeans_core.data.dataset import Dataset
from kmeans_scenes.lecture.cards import OPENING, DataChange
from kmeans_scenes.words import _


def lead_into(chapter: Chapter, previous: Chapter | None) -> str:
    own, before = chapter.introduction, previous.introduction.topic if previous else OPENING
    return own.leads_after.get(before, own.lead)


def data_changes(chapters: Sequence[Chapter], main: Dataset) -> list[DataChange | None]:
    """For each chapter, how its data differs from that before it. The opening shows `main`."""
    changes: list[DataChange | None] = []
    before = main
    for chapter in chapters:
        data = chapter.story.data
        if _is_one_table(data, before):
            changes.append(None)
        elif _is_one_table(data, main):
            changes.append("back")
        else:
            changes.append("made-up" if _is_made_up(chapter) else "other")
        before = data
    return changes


def _is_one_table(first: Dataset, second: Dataset) -> bool:
    first, second = first.original or first, second.original or second
    return (first.name, first.n, first.columns) == (second.name, second.n, second.columns)


def _is_made_up(chapter: Chapter) -> bool:
    data = chapter.story.data
    has_no_table = not isinstance(chapter.settings, DataSettings)
    return has_no_table or (data.is_built_in and data.noun == "points")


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
