"""A clip, lecture or lab in words, for the page and for those who cannot see it."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel

from kmeans_clips.catalogue import Clip
from kmeans_clips.formats.registry import FORMATS
from kmeans_core.data.dataset import Dataset
from kmeans_core.numbers import Figures, whole
from kmeans_core.stories.story import Story
from kmeans_scenes.direction import direction
from kmeans_scenes.parts.writing import isolated
from kmeans_scenes.subtitle import column_names, noun
from kmeans_scenes.words import _

if TYPE_CHECKING:
    from kmeans_clips.rendering.job import RenderJob

_MOST_COLUMNS = 6
_LONGEST_ALT_TEXT = 120  # Canvas flags a longer one.


class Moment(BaseModel):
    start: float
    text: str


class Description(BaseModel):
    title: str
    summary: str
    size: tuple[int, int] | None = None  # A lab has neither a size nor a duration.
    duration: float | None = None
    captions_drawn: bool = False
    captions: list[Moment] = []
    chapters: list[Moment] = []
    facts: dict[str, str] = {}
    gif_alt: str = ""
    locale: str = "en"


def describe_clip(
    clip: Clip, main: "RenderJob", suffix: str, gif: "RenderJob | None", *, has_data: bool
) -> Description:
    """`main` made the video, or else the file with this suffix. Figures need `has_data`."""
    timing = main.timing(FORMATS[suffix].has_sound)
    title, shown = timing.timeline.title, timing.selection("core" if suffix == ".gif" else "all")
    in_terms = main.direction.in_course_terms
    gif_alt = ""
    if gif:
        gif_beats = gif.timing(sound=False).selection("core").beats
        gif_alt = _alt_text(title, [beat.caption for beat in gif_beats])
    is_spoken = timing.narration is not None and main.settings.narrate
    words = [(beat.start, beat.narration if is_spoken else beat.caption) for beat in shown.beats]
    return Description(
        title=title,
        summary=in_terms(_(clip.summary)),
        size=main.size_and_fps()[0],
        duration=round(shown.duration, 3),
        captions_drawn=main.settings.draws_captions,
        captions=[Moment(start=round(start, 3), text=text) for start, text in words if text],
        facts={in_terms(name): value for name, value in _facts(main.story) if has_data},
        gif_alt=gif_alt,
        locale=main.direction.language.locale,
    )


def describe_lecture(title: str, video: Path, subtitles: Path, captions_drawn: bool) -> Description:
    import av

    with av.open(video) as container:
        picture = container.streams.video[0]
        chapters = [
            Moment(
                start=round(float(each["start"] * (each["time_base"] or 1)), 3),
                text=each["metadata"].get("title", ""),
            )
            for each in container.chapters()
        ]
        return Description(
            title=title,
            # No count: the opening counts the clips, but the list has cards and the recap too.
            summary=_("A lecture: watch it through, or start at any part."),
            size=(picture.width, picture.height),
            duration=round((container.duration or 0) / av.time_base, 3),
            captions_drawn=captions_drawn,
            captions=_cues(subtitles),
            chapters=chapters,
            locale=direction().language.locale,
        )


def describe_lab(page: str, story: Story) -> Description:
    """It leaves out how the run ends, which is for the student to find."""
    in_terms = direction().in_course_terms
    title = page.partition("<title>")[2].partition("</title>")[0]
    return Description(
        title=html.unescape(title),
        summary=in_terms(_("A lab: step through the loop yourself, and try other starts.")),
        facts={in_terms(name): value for name, value in _facts_of_the_task(story)},
        locale=direction().language.locale,
    )


def _alt_text(title: str, captions: list[str]) -> str:
    """The title, and as many whole captions as fit. The text description has the rest."""
    text = _("Animation: {title}.").format(title=title.rstrip("."))
    if len(text) > _LONGEST_ALT_TEXT:
        return text[: _LONGEST_ALT_TEXT - 1] + "…"
    for caption in filter(None, captions):
        if len(longer := f"{text} {caption}") > _LONGEST_ALT_TEXT:
            break
        text = longer
    return text


def _cues(subtitles: Path) -> list[Moment]:
    cues = re.findall(r"^(\d+):(\d+):([\d.]+) --> .*\n(.*)", subtitles.read_text("utf-8"), re.M)
    return [
        Moment(start=round(3600 * int(h) + 60 * int(m) + float(s), 3), text=html.unescape(text))
        for h, m, s, text in cues
    ]


def _facts_of_the_task(story: Story) -> Iterator[tuple[str, str]]:
    data = story.data.original or story.data
    yield _("Data"), _("{n} {noun}").format(n=whole(data.n), noun=noun(data))
    yield _("Columns"), _columns(data)
    if len({run.k for run in story.runs}) == 1:
        yield _("Clusters"), whole(story.run.k)


def _facts(story: Story) -> Iterator[tuple[str, str]]:
    yield from _facts_of_the_task(story)
    if len(story.runs) == 1:  # Where there are several, the captions say which is which.
        run = story.run
        yield _("Rounds"), whole(len(run.rounds))
        yield _("Inertia"), Figures([run.inertia])(run.inertia)
        yield _("Cluster sizes"), " · ".join(map(_size, story.cluster_names(), run.sizes.tolist()))


def _size(name: str, size: int) -> str:
    return (
        _("{name}: {size}").format(name=isolated(name), size=whole(size)) if name else whole(size)
    )


def _columns(data: Dataset) -> str:
    names = column_names(data)
    columns = ", ".join(names) if len(names) <= _MOST_COLUMNS else whole(len(names))
    if data.log and data.scaled:
        return _("{columns} (logarithms, standardised)").format(columns=columns)
    if data.log:
        return _("{columns} (logarithms)").format(columns=columns)
    if data.scaled:
        return _("{columns} (standardised)").format(columns=columns)
    return columns
