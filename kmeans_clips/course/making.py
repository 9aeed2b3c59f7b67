"""A job's files, made in the studio's scratch folder. Clips are made in several threads."""

from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from kmeans_clips.course.fingerprints import Fingerprint
from kmeans_clips.course.model import Item, Output
from kmeans_clips.course.plan import Job, Plan, description_digest
from kmeans_clips.course.telling import Teller, Told
from kmeans_clips.digests import digest
from kmeans_clips.formats import HEARD
from kmeans_clips.lecture.assembly import assemble
from kmeans_clips.notes import notes_of
from kmeans_clips.outputs import make, progress_bar
from kmeans_clips.page.description import Description, describe_clip, describe_lecture
from kmeans_clips.presentation import direction_of
from kmeans_clips.production import Production
from kmeans_clips.rendering import Say
from kmeans_clips.studio import Studio


@dataclass(eq=False)
class Made:
    told: Sequence[Told]
    fingerprints: dict[Output, Fingerprint]
    files: dict[Output, Path] = field(default_factory=dict)
    description: Description | None = None
    notes: list[str] = field(default_factory=list)


class Maker:
    def __init__(self, studio: Studio, plan: Plan, say: Say) -> None:
        self._studio, self._plan, self._say = studio, plan, say
        self._teller = Teller(plan, say)
        self.stopped = Event()

    def make(self, job: Job) -> Made:
        item, inputs = job.item, self._plan.inputs
        tell = self._teller.chapter if item.is_lecture else self._teller.tell
        told = [tell(source) for source in item.sources]
        entries = [each.entry for each in told]
        made = Made(told, {each: inputs.fingerprint(item, each, entries) for each in item.outputs})
        outputs = [o for o in item.outputs if job.in_place.get(o) != made.fingerprints[o]]
        described = self._plan.ledger.notes.described_from.get(item.name)
        if outputs or described != description_digest(item, made.fingerprints):
            (self._lecture if item.is_lecture else self._clip)(item, outputs, made)
        self._leave_stale_if_edited(item, outputs, made)
        return made

    def _leave_stale_if_edited(self, item: Item, outputs: Sequence[Output], made: Made) -> None:
        edited = {each: list(self._plan.inputs.edited_since_read(item, each)) for each in outputs}
        for output in filter(edited.get, outputs):
            made.fingerprints[output]["font or sound"] = "edited"
        for path in dict.fromkeys(path for paths in edited.values() for path in paths):
            made.notes.append(f"{path} changed during the build. Build again.")

    def _clip(self, item: Item, outputs: Sequence[Output], made: Made) -> None:
        (told,), productions = made.told, list[Production]()
        clip = told.source.clip

        def production(output: Output) -> Production:
            for each in productions:
                if each.settings == output.look:
                    return each
            direction = direction_of(output.look, self._plan.inputs.theme(output.look.theme))
            new = Production(
                self._studio, clip.scene, told.story, output.look, direction, item.name
            )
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
        made.notes += dict.fromkeys([*notes_of(told.story), *notes])

    def _lecture(self, item: Item, outputs: Sequence[Output], made: Made) -> None:
        course, look = self._plan.course, item.main.look
        title, chapters = look.title or item.name, [each.chapter for each in made.told]
        cache = None if self._plan.force else course.cache / digest(course.file.name, item.name)
        theme = self._plan.inputs.theme(look.theme)
        files = assemble(
            self._studio, title, chapters, look, cache=cache, say=self._say, theme=theme
        )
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
