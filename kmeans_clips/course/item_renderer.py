"""The files of one clip, lecture or lab, rendered into the pool's scratch folder."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from kmeans_clips.course.fingerprints import Fingerprint, is_spoken
from kmeans_clips.course.model import Item, Output
from kmeans_clips.course.plan import Plan, Task
from kmeans_clips.course.stories import CourseStories, CourseStory
from kmeans_clips.formats.answer_key import write_key
from kmeans_clips.lab.page import lab_page
from kmeans_clips.lecture.assembly import assemble
from kmeans_clips.notes import Say, notes_of
from kmeans_clips.page.description import (
    Description,
    describe_clip,
    describe_lab,
    describe_lecture,
)
from kmeans_clips.presentation import direction_of
from kmeans_clips.rendering.cache import RenderCache
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.rendering.outputs import render_file
from kmeans_clips.rendering.pool import WorkerPool
from kmeans_core.stories.lab import tell as tell_lab
from kmeans_scenes.direction import directed
from kmeans_scenes.subtitle import MOST_POINTS


@dataclass(eq=False)
class RenderedItem:
    stories: Sequence[CourseStory]
    fingerprints: dict[Output, Fingerprint]
    files: dict[Output, Path] = field(default_factory=dict)
    description: Description | None = None
    notes: list[str] = field(default_factory=list)


class ItemRenderer:
    """Several threads use it at once."""

    def __init__(
        self, pool: WorkerPool, plan: Plan, cache: RenderCache, say: Say, cancelled: Event
    ) -> None:
        self._pool, self._plan, self._say = pool, plan, say
        self._stories = CourseStories(plan.course, plan.inputs, plan.lock, say)
        self._cache, self._cancelled = cache, cancelled

    def render(self, task: Task) -> RenderedItem:
        item, inputs = task.item, self._plan.inputs
        tell = self._stories.chapter if item.is_lecture else self._stories.tell
        told = [tell(source) for source in item.sources]
        entries = [each.entry for each in told]
        rendered = RenderedItem(
            told, {each: inputs.fingerprint(item, each, entries) for each in item.outputs}
        )
        outputs = [o for o in item.outputs if task.in_place.get(o) != rendered.fingerprints[o]]
        if any(is_spoken(item, each) for each in outputs):
            # If the speech is no longer in the cache, its new takes have other lengths.
            outputs = [each for each in item.outputs if each in outputs or is_spoken(item, each)]
        public = [output for output in outputs if output in item.public]
        if public or self._plan.needs_description(item, rendered.fingerprints):
            if item.is_lecture:
                self._lecture(item, public, rendered)
            elif item.is_lab:
                self._lab(item, public, rendered)
            else:
                self._clip(item, public, rendered)
        for key in set(outputs) - set(public):
            rendered.files[key] = self._pool.folder() / key.file
            rendered.notes += write_key(told[0].story, rendered.files[key])
        self._leave_stale_if_edited(item, public, rendered)
        return rendered

    def _leave_stale_if_edited(
        self, item: Item, outputs: Sequence[Output], rendered: RenderedItem
    ) -> None:
        edited = {each: list(self._plan.inputs.edited_since_read(item, each)) for each in outputs}
        for output in filter(edited.get, outputs):
            rendered.fingerprints[output]["font or sound"] = "edited"
        for path in dict.fromkeys(path for paths in edited.values() for path in paths):
            rendered.notes.append(f"{path} changed during the build. Build again.")

    def _clip(self, item: Item, outputs: Sequence[Output], rendered: RenderedItem) -> None:
        (told,), jobs = rendered.stories, list[RenderJob]()
        clip = told.source.clip

        def job_for(output: Output) -> RenderJob:
            """Files with the same look share a job, so that their scene is timed once."""
            for each in jobs:
                if each.settings == output.look:
                    return each
            job = RenderJob(
                self._pool,
                clip.scene,
                told.story,
                output.look,
                name=item.name,
                theme=self._plan.inputs.theme(output.look.theme),
                cancelled=self._cancelled,
                cache=self._cache,
            )
            jobs.append(job)
            return job

        for output in outputs:
            job = job_for(output)
            with job.progress.bar(output.file):
                rendered.files[output] = render_file(job, output.suffix)
        main, gif = job_for(item.main), item.output(".gif")
        with directed(main.direction):
            rendered.description = describe_clip(
                clip,
                main,
                item.main.suffix,
                job_for(gif) if gif else None,
                has_data=told.entry.rows is not None,
            )
        notes = (note for each in jobs for note in each.notes)
        rendered.notes += dict.fromkeys([*notes_of(told.story), *notes])

    def _lecture(self, item: Item, outputs: Sequence[Output], rendered: RenderedItem) -> None:
        look = item.main.look
        title, chapters = look.title or item.name, [each.chapter for each in rendered.stories]
        theme = self._plan.inputs.theme(look.theme)
        files = assemble(
            self._pool,
            title,
            chapters,
            look,
            cache=self._cache,
            say=self._say,
            theme=theme,
            outline=item.outline,
        )
        by_suffix = {path.suffix: path for path in files.values()}
        rendered.files = {output: by_suffix[output.suffix] for output in outputs}
        with directed(direction_of(look, theme)):
            rendered.description = describe_lecture(
                title, files[".mp4"], files[".vtt"], look.draws_captions
            )

    def _lab(self, item: Item, outputs: Sequence[Output], rendered: RenderedItem) -> None:
        """Its story is told from the request of its `loop`, and so opens on the same run."""
        loop, look = rendered.stories[0], item.main.look
        assert loop.request is not None
        story = tell_lab(loop.request, MOST_POINTS, loop.entry.names)
        direction = direction_of(look, self._plan.inputs.theme(look.theme))
        page, file = lab_page(story, direction), self._pool.folder() / item.main.file
        file.write_text(page, "utf-8", errors="replace")
        rendered.files = dict.fromkeys(outputs, file)
        rendered.notes += notes_of(story, found_runs=False)
        with directed(direction):
            rendered.description = describe_lab(page, loop.story)
