"""A job's files, made in the studio's scratch folder. Clips are made in several threads."""

from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from kmeans_clips.course.fingerprints import digest
from kmeans_clips.course.model import Item, Output
from kmeans_clips.course.plan import Job, Plan
from kmeans_clips.course.telling import Teller, Told
from kmeans_clips.formats import HEARD
from kmeans_clips.lecture.assembly import assemble
from kmeans_clips.outputs import make, progress_bar
from kmeans_clips.page.description import Description, describe_clip, describe_lecture
from kmeans_clips.production import Production
from kmeans_clips.rendering import Say
from kmeans_clips.studio import Studio


@dataclass(eq=False)
class Made:
    told: Sequence[Told]
    files: dict[Output, Path] = field(default_factory=dict)
    description: Description | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def story(self) -> str:
        return digest([each.digest for each in self.told])


class Maker:
    def __init__(self, studio: Studio, plan: Plan, say: Say) -> None:
        self._studio, self._plan, self._say = studio, plan, say
        self._teller = Teller(plan, say)
        self.stopped = Event()

    def make(self, job: Job) -> Made:
        tell = self._teller.chapter if job.item.is_lecture else self._teller.tell
        made = Made([tell(source) for source in job.item.sources])
        # All of a clip's files show one run, even after the lock was deleted or replaced.
        outputs = [o for o in job.item.outputs if job.stories.get(o) != made.story]
        if outputs and job.item.is_lecture:
            self._lecture(job.item, outputs, made)
        elif outputs:
            self._clip(job.item, outputs, made)
        return made

    def _clip(self, item: Item, outputs: Sequence[Output], made: Made) -> None:
        (told,), productions = made.told, list[Production]()
        clip = told.source.clip

        def production(output: Output) -> Production:
            for each in productions:
                if each.settings == output.look:
                    return each
            new = Production(self._studio, clip.scene, told.story, output.look, name=item.name)
            productions.append(new)
            return new

        made.files = {output: self._file(production(output), output) for output in outputs}
        main, gif = production(item.main), item.output(".gif")
        made.description = describe_clip(
            clip.summary,
            main if item.main.suffix in HEARD else main.silent,
            production(gif).silent if gif else None,
            is_gif=item.main is gif,
            has_data=told.entry.rows is not None,
        )
        notes = (note for each in productions for note in each.notes)
        made.notes += dict.fromkeys([*told.story.notes, *notes])

    def _lecture(self, item: Item, outputs: Sequence[Output], made: Made) -> None:
        course, look = self._plan.course, item.main.look
        title, chapters = look.title or item.name, [each.chapter for each in made.told]
        cache = None if self._plan.force else course.cache / digest(course.file.name, item.name)
        files = assemble(self._studio, title, chapters, look, cache=cache, say=self._say)
        by_suffix = {path.suffix: path for path in files.values()}
        made.files = {output: by_suffix[output.suffix] for output in outputs}
        made.description = describe_lecture(
            title, len(chapters), files[".mp4"], files[".vtt"], look.captions
        )

    def _file(self, production: Production, output: Output) -> Path:
        with progress_bar(output.file) as show:

            def progress(done: int, total: int) -> None:
                if self.stopped.is_set():
                    raise CancelledError  # Waiting for a closed studio's tasks would never end.
                show(done, total)

            production.progress = progress
            return make(production, output.suffix)
