"""A job's files, made in the studio's scratch folder. Clips are made in several threads."""

from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from kmeans_clips.course.fingerprints import digest
from kmeans_clips.course.model import Item, Output
from kmeans_clips.course.plan import Job
from kmeans_clips.course.telling import Teller, Told
from kmeans_clips.outputs import make
from kmeans_clips.page.description import Description, describe_clip
from kmeans_clips.production import Production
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
    def __init__(self, studio: Studio, teller: Teller) -> None:
        self._studio, self._teller = studio, teller
        self.stopped = Event()

    def make(self, job: Job) -> Made:
        made = Made([self._teller.tell(source) for source in job.item.sources])
        # All of a clip's files show one run, even after the lock was deleted or replaced.
        outputs = [o for o in job.item.outputs if job.stories.get(o) != made.story]
        if outputs:
            self._clip(job.item, outputs, made)
        return made

    def _clip(self, item: Item, outputs: Sequence[Output], made: Made) -> None:
        (told,), productions = made.told, list[Production]()

        def production(output: Output) -> Production:
            for each in productions:
                if each.settings == output.look:
                    return each
            new = Production(self._studio, told.source.clip.scene, told.story, output.look)
            new.progress = self._stop_if_told
            productions.append(new)
            return new

        made.files = {output: make(production(output), output.suffix) for output in outputs}
        gif = item.output(".gif")
        made.description = describe_clip(
            told.source.clip.summary,
            production(item.main),
            whole=item.main is not gif,
            gif=production(gif) if gif else None,
        )
        notes = (note for each in productions for note in each.notes)
        made.notes += dict.fromkeys([*told.story.notes, *notes])

    def _stop_if_told(self, done: int, total: int) -> None:
        """Waiting for a closed studio's tasks would never end."""
        if self.stopped.is_set():
            raise CancelledError
