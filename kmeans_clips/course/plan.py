"""What is missing or out of date. Making a plan writes nothing."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kmeans_clips.course.fingerprints import Fingerprint, Inputs
from kmeans_clips.course.ledger import Ledger
from kmeans_clips.course.lock import read_lock
from kmeans_clips.course.model import Course, Item, Output
from kmeans_clips.course.tables import nearest
from kmeans_clips.page.card import Card, Download
from kmeans_clips.page.index import is_our_page, page_html
from kmeans_core.errors import InputError

_CAUSES = {"version": "kmeans-clips has another version"}


@dataclass(frozen=True, eq=False)
class Job:
    item: Item
    fingerprints: dict[Output, Fingerprint]
    reasons: tuple[str, ...]
    stories: dict[Output, str]  # the runs that each file which is up to date shows


class Plan:
    def __init__(
        self,
        course: Course,
        names: Sequence[str] = (),
        force: bool = False,
        inputs: Inputs | None = None,
    ) -> None:
        self.course, self.force = course, force
        self.items = _selected(course, names)
        self.lock = read_lock(course.lock)
        self.ledger = Ledger(course)
        self.inputs = inputs or Inputs(self.ledger.notes.readings)
        self.jobs: list[Job] = []
        self.failures: dict[str, BaseException] = {}
        for item in self.items:
            try:
                job = self._job(item)
            except (InputError, OSError) as error:
                self.failures[item.name] = error
            else:
                self.jobs += [job] if job.reasons else []

    @property
    def page_file(self) -> str:
        """index.html, unless that is somebody else's."""
        ledger, index = self.ledger, "index.html"
        replaced = ledger.is_altered(index) and not is_our_page(self.course.out / index)
        return f"{self.course.file.stem}.html" if replaced or ledger.is_taken(index) else index

    def new_page(self) -> str | None:
        """The page for the files now in place, unless it is there already or would be empty."""
        cards = [card for item in self.course.items if (card := self._card(item))]
        if not cards:
            return None
        html, file = page_html(self.course.title, cards), self.page_file
        same = self.ledger.making(file) and (self.course.out / file).read_bytes() == html.encode()
        return None if same else html

    def _job(self, item: Item) -> Job:
        fingerprints = {output: self.inputs.fingerprint(item, output) for output in item.outputs}
        causes = {output: list(self._causes(output, each)) for output, each in fingerprints.items()}
        reasons = list(dict.fromkeys(cause for each in causes.values() for cause in each))
        if not any(os.path.lexists(self.course.out / output.file) for output in item.outputs):
            reasons = ["not built yet"]
        if not reasons and not self._is_recorded(item):
            reasons = [f"{self.course.lock.name} does not record it"]
        stories = {
            output: making.story
            for output in item.outputs
            if not causes[output] and (making := self.ledger.making(output.file))
        }
        return Job(item, fingerprints, tuple(reasons), stories)

    def _causes(self, output: Output, wanted: Fingerprint) -> Iterator[str]:
        self.ledger.check_free(output.file)
        making = self.ledger.making(output.file)
        if making is None:
            altered = self.ledger.is_altered(output.file)
            yield f"{output.file} is {'edited or damaged' if altered else 'missing'}"
        elif making.fingerprint != wanted:
            for aspect in wanted:
                if making.fingerprint.get(aspect) != wanted[aspect]:
                    yield _CAUSES.get(aspect, f"its {aspect} changed")
        elif self.force:
            yield "forced"

    def _is_recorded(self, item: Item) -> bool:
        return all(
            (entry := self.lock.get(source.name)) is not None
            and entry.inputs == self.inputs.story_digest(source)
            for source in item.sources
        )

    def _card(self, item: Item) -> Card | None:
        description = self.ledger.notes.descriptions.get(item.name)
        downloads = [
            Download(self.course.out / output.file, output.url)
            for output in item.outputs
            if self.ledger.making(output.file)
        ]
        return Card(item.name, description, downloads) if description and downloads else None


def _selected(course: Course, names: Sequence[str]) -> list[Item]:
    known = [item.name for item in course.items]
    for name in names:
        if name not in known:
            raise InputError(
                f"{course.file} has no clip '{name}'.{nearest(name, known)} "
                f"It has: {', '.join(known)}."
            )
    return [item for item in course.items if item.name in names or not names]
