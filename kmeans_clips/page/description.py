"""A clip in words, for the page and for those who cannot see it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pydantic import BaseModel

from kmeans_core.story import Story
from kmeans_core.trace import Trace
from kmeans_core.wording import Figures, counted

if TYPE_CHECKING:
    from kmeans_clips.production import Production

_MOST_COLUMNS, _MOST_RUNS = 6, 2


class Moment(BaseModel):
    start: float
    text: str


class Description(BaseModel):
    title: str
    summary: str
    size: tuple[int, int]
    duration: float
    captions_drawn: bool
    moments: list[Moment]  # a clip's captions, or a lecture's chapters
    facts: list[str] = []
    gif_alt: str = ""
    is_lecture: bool = False


def describe_clip(
    summary: str, main: "Production", whole: bool, gif: "Production | None"
) -> Description:
    """`main` plays the whole clip by default, or else is the GIF."""
    title, cut = main.timeline.title, main.cut("all" if whole else "core")
    in_terms = main.take.direction.in_course_terms
    gif_captions = [beat.caption for beat in gif.cut("core").beats] if gif else []
    return Description(
        title=title,
        summary=in_terms(summary),
        size=main.picture()[0],
        duration=round(cut.duration, 3),
        captions_drawn=main.settings.captions,
        moments=[Moment(start=round(b.start, 3), text=b.caption) for b in cut.beats if b.caption],
        facts=[*_data_facts(main.story), *map(in_terms, _run_facts(main.story.runs))],
        gif_alt=" ".join([f"Animation: {title.rstrip('.')}.", *gif_captions]) if gif else "",
    )


def _data_facts(story: Story) -> list[str]:
    if not story.runs:
        return []
    data = story.data.original or story.data
    names = data.axis_names or data.columns
    by = _joined(names) if len(names) <= _MOST_COLUMNS else counted(len(names), "column")
    size = f"{data.n:,} {data.noun}" if data.n > 1 else "1 point"
    return [f"The data: {size}, by {by}{' (standardised)' * data.scaled}."]


def _run_facts(runs: Sequence[Trace]) -> list[str]:
    if not 0 < len(runs) <= _MOST_RUNS:
        return []
    subjects = ["The run"] if len(runs) == 1 else ["One run", "The other"]
    figures = Figures(run.inertia for run in runs)
    return [
        f"{subject} {'settles' if run.converged else 'is stopped'} after "
        f"{counted(len(run.rounds), 'round')} at inertia {figures(run.inertia)}, with "
        f"{'clusters' if run.k > 1 else 'a cluster'} of "
        f"{_joined([f'{size:,}' for size in run.sizes.tolist()])}."
        for subject, run in zip(subjects, runs, strict=True)
    ]


def _joined(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
