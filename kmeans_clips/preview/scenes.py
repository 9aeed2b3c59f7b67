"""The scenes of a clip or lecture as a preview draws them: at the size and rate of a draft."""

import math
from collections.abc import Sequence

from kmeans_clips.course.model import Item
from kmeans_clips.course.stories import CourseStory
from kmeans_clips.lecture.running_order import all_sections
from kmeans_clips.lecture.sections import Section
from kmeans_clips.presentation import direction_of
from kmeans_clips.rendering.job import DRAFT
from kmeans_clips.settings import LookSettings
from kmeans_scenes.direction import directed
from kmeans_scenes.frame import Size
from kmeans_scenes.lecture.cards import LeadStory
from kmeans_scenes.theme import Theme

_STILL_SIZE = (1280, 720)


def scenes_of(item: Item, told: Sequence[CourseStory], theme: Theme) -> dict[str, Section]:
    """In running order, each under a name that lasts from one edit to the next."""
    look = _as_draft(item.main.look)
    if not item.is_lecture:
        return {item.name: Section(item.name, told[0].source.clip.scene, told[0].story, look)}
    chapters = [each.chapter for each in told]
    with directed(direction_of(look, theme)):
        sections = list(all_sections(look.title or item.name, chapters, look, item.outline))
    return {_lasting_name(section): section for section in sections}


def still_size(look: LookSettings) -> Size:
    return _no_larger(look.size, _STILL_SIZE) if look.size else _STILL_SIZE


def _as_draft(look: LookSettings) -> LookSettings:
    size, fps = DRAFT
    smaller = {"size": look.size and _no_larger(look.size, size), "fps": min(look.fps or fps, fps)}
    return look.model_copy(update={"draft": True, **smaller})


def _no_larger(size: Size, limit: Size) -> Size:
    """In the same proportion, with even sides."""
    scale = min(1, math.sqrt(math.prod(limit) / math.prod(size)))
    return 2 * round(size[0] * scale / 2), 2 * round(size[1] * scale / 2)


def _lasting_name(section: Section) -> str:
    """All the leads have one name."""
    story = section.story
    return f"{section.name}/{story.name}" if isinstance(story, LeadStory) else section.name
