"""A clip in words, for the page and for those who cannot see it."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel

from kmeans_core.errors import counted
from kmeans_core.numbers import Figures
from kmeans_core.stories.story import Story

if TYPE_CHECKING:
    from kmeans_clips.production import Production

_MOST_COLUMNS = 6
_LONGEST_ALT_TEXT = 120  # Canvas flags a longer one.


class Moment(BaseModel):
    start: float
    text: str


class Description(BaseModel):
    title: str
    summary: str
    size: tuple[int, int]
    duration: float
    captions_drawn: bool
    captions: list[Moment]
    chapters: list[Moment] = []
    facts: dict[str, str] = {}
    gif_alt: str = ""


def describe_clip(
    summary: str, main: "Production", gif: "Production | None", *, is_gif: bool, has_data: bool
) -> Description:
    """`main` is the video, or else the GIF. A clip without data of its own gets no figures."""
    title, cut = main.timeline.title, main.cut("core" if is_gif else "all")
    in_terms = main.take.direction.in_course_terms
    summary = summary.replace("'", "’").removeprefix(f"{title}: ")
    gif_captions = [beat.caption for beat in gif.cut("core").beats] if gif else []
    return Description(
        title=title,
        summary=in_terms(summary[0].upper() + summary[1:]),
        size=main.picture()[0],
        duration=round(cut.duration, 3),
        captions_drawn=main.settings.captions,
        captions=[Moment(start=round(b.start, 3), text=b.caption) for b in cut.beats if b.caption],
        facts={in_terms(name): value for name, value in _facts(main.story) if has_data},
        gif_alt=_alt_text(title, gif_captions) if gif else "",
    )


def describe_lecture(
    title: str, clips: int, video: Path, subtitles: Path, captions_drawn: bool
) -> Description:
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
            summary=f"A lecture in {counted(clips, 'chapter')}.",
            size=(picture.width, picture.height),
            duration=round((container.duration or 0) / av.time_base, 3),
            captions_drawn=captions_drawn,
            captions=_cues(subtitles),
            chapters=chapters,
        )


def _alt_text(title: str, captions: list[str]) -> str:
    """The title, and as many whole captions as fit. The text description has the rest."""
    text = f"Animation: {title.rstrip('.')}."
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


def _facts(story: Story) -> Iterator[tuple[str, str]]:
    data = story.data.original or story.data
    names = data.axis_names or data.columns
    columns = ", ".join(names) if len(names) <= _MOST_COLUMNS else str(len(names))
    treated = ", ".join(["logarithms"] * data.log + ["standardised"] * data.scaled)
    yield "Data", f"{data.n:,} {data.noun}" if data.n > 1 else "1 point"
    yield "Columns", f"{columns} ({treated})" if treated else columns
    if len({run.k for run in story.runs}) == 1:
        yield "Clusters", str(story.run.k)
    if len(story.runs) == 1:  # Where there are several, the captions say which is which.
        run = story.run
        yield "Rounds", str(len(run.rounds))
        yield "Inertia", Figures([run.inertia])(run.inertia)
        yield "Cluster sizes", " · ".join(f"{size:,}" for size in run.sizes.tolist())
