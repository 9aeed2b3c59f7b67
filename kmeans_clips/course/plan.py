"""What is missing or out of date. Making a plan writes nothing."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kmeans_clips.answer_keys import is_key
from kmeans_clips.course.fingerprints import Fingerprint, Inputs
from kmeans_clips.course.lock import Entry, read_lock
from kmeans_clips.course.manifest import Manifest
from kmeans_clips.course.memory import converted
from kmeans_clips.course.model import PAUSED, Course, Item, Output
from kmeans_clips.course.toml_tables import hint_for
from kmeans_clips.files import is_data_file
from kmeans_clips.loading import source_file
from kmeans_clips.page.card import Card, Download
from kmeans_clips.page.index import is_our_page, page_html
from kmeans_clips.rendering.digests import digest, text_bytes
from kmeans_clips.rendering.sources import Source
from kmeans_clips.settings import DataSettings
from kmeans_core.errors import InputError
from kmeans_scenes.direction import Direction, Language, directed

_CAUSES = {"code": "kmeans-clips has changed", "lock": "the lock has another story for it"}


@dataclass(frozen=True, eq=False)
class Task:
    """An item that needs work, and why."""

    item: Item
    reasons: tuple[str, ...]
    in_place: dict[Output, Fingerprint]  # of its files that are whole, unless they are forced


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
        self.manifest = Manifest(course)
        self.inputs = inputs or Inputs(self.manifest.notes.readings)
        self.stored_lock = read_lock(course.lock)
        self.lock = converted_lock(self.stored_lock, course, self.inputs)
        self.tasks: list[Task] = []
        self.failures: dict[str, BaseException] = {}
        for item in self.items:
            try:
                task = self._task(item)
            except (InputError, OSError) as error:
                self.failures[item.name] = error
            else:
                if task.reasons:
                    self.tasks.append(task)

    @property
    def page_file(self) -> str:
        """index.html, unless that is somebody else's."""
        manifest, index = self.manifest, "index.html"
        with directed(Direction(language=self.course.language)):
            replaced = manifest.is_altered(index) and not is_our_page(self.course.out / index)
        return f"{self.course.file.stem}.html" if replaced or manifest.is_taken(index) else index

    def new_page(self) -> str | None:
        """The page for the files now in place, unless it is there already or would be empty."""
        cards = [card for item in self.course.items if (card := self._card(item))]
        if not cards:
            return None
        with directed(Direction(language=self.course.language)):
            html, file = page_html(self.course.title, cards), self.page_file
        same = self.manifest.origin(file) and text_bytes(self.course.out / file) == html.encode()
        return None if same else html

    def is_stale(self, item: Item) -> bool:
        """Whether what the page has of it is out of date, or cannot be checked."""
        try:
            wanted = self._wanted(item)
            return (
                any(cause for each in item.public for cause in self._causes(each, wanted[each]))
                or not self._follows_its_leaders(item)
                or self.needs_description(item, wanted)
            )
        except (InputError, OSError):
            return True

    def needs_description(self, item: Item, fingerprints: dict[Output, Fingerprint]) -> bool:
        described = self.manifest.notes.described_from.get(item.name)
        return bool(item.public) and described != description_digest(item, fingerprints)

    def _wanted(self, item: Item) -> dict[Output, Fingerprint]:
        entries = [self.lock.get(source.name) for source in item.sources]
        return {each: self.inputs.fingerprint(item, each, entries) for each in item.outputs}

    def _task(self, item: Item) -> Task:
        wanted = self._wanted(item)
        causes = (cause for each in item.outputs for cause in self._causes(each, wanted[each]))
        reasons = list(dict.fromkeys(causes)) or (["forced"] if self.force else [])
        if not any(os.path.lexists(self.course.path_of(output.file)) for output in item.outputs):
            reasons = ["not built yet"]
        if set(reasons) <= {_CAUSES["lock"]} and not self._is_recorded(item.sources):
            reasons = [f"{self.course.lock.name} does not record it"]
        if not reasons and not self._follows_its_leaders(item):
            reasons = ["the start that numbers its clusters changed"]
        if not reasons and self.needs_description(item, wanted):
            reasons = ["its description on the page is out of date"]
        origins = {} if self.force else {o: self.manifest.origin(o.file) for o in item.outputs}
        return Task(item, tuple(reasons), {o: m.fingerprint for o, m in origins.items() if m})

    def _causes(self, output: Output, wanted: Fingerprint) -> Iterator[str]:
        self._check_is_not_data(self.course.path_of(output.file))
        self.manifest.check_free(output.file)
        origin = self.manifest.origin(output.file)
        if origin is None:
            altered = self.manifest.is_altered(output.file)
            yield f"{output.file} is {'edited or damaged' if altered else 'missing'}"
        elif origin.fingerprint.get("code") != wanted["code"]:
            yield _CAUSES["code"]  # Other code may compute the other digests differently too.
        elif origin.fingerprint != wanted:
            for aspect in wanted | origin.fingerprint:
                if origin.fingerprint.get(aspect) != wanted.get(aspect):
                    yield _CAUSES.get(aspect, f"its {aspect} changed")

    def _check_is_not_data(self, path: Path) -> None:
        """An earlier build's key is a table, which a clip may have been given since."""
        for settings in (source.settings for source in self.course.sources if is_key(path)):
            data = source_file(settings) if isinstance(settings, DataSettings) else None
            if data and is_data_file(path, data):
                raise InputError(
                    f"{path} is a clip's data, so it stays as it is. Give that clip a copy."
                )

    def _follows_its_leaders(self, item: Item) -> bool:
        leaders = [leader for each in item.sources if (leader := self.course.leader_of(each))]
        try:
            return self._is_recorded(leaders)
        except (InputError, OSError):  # The leader reports its own faults.
            return True

    def _is_recorded(self, sources: Sequence[Source]) -> bool:
        return all(
            (entry := self.stored_lock.get(source.name)) is not None
            and not entry.unconverted
            and entry.inputs == self.inputs.story_digest(source)
            for source in sources
        )

    def _card(self, item: Item) -> Card | None:
        description = self.manifest.notes.descriptions.get(item.name)
        files = {
            file: Download(self.course.out / file, output.url, self.manifest.digest(file))
            for output in item.public
            if self.manifest.origin(file := output.file)
        }
        paused = files.pop(f"{item.name}.{PAUSED}", None)
        if not (description and files):
            return None
        language = self.inputs.language(item.language)
        if language.locale != description.locale:  # Its files are from before the change.
            language = Language(description.locale)
        downloads = list(files.values())
        return Card(item.name, description, downloads, paused, self.is_stale(item), language)


def converted_lock(stored: dict[str, Entry], course: Course, inputs: Inputs) -> dict[str, Entry]:
    """With the entries of an earlier format in the present one."""
    lock = dict(stored)
    for source in course.sources:
        if (entry := stored.get(source.name)) and entry.unconverted:
            with suppress(InputError, OSError):  # It stays as it is until its data is readable.
                lock[source.name] = converted(entry, inputs.tables.data(source))
    return lock


def description_digest(item: Item, fingerprints: dict[Output, Fingerprint]) -> str:
    """The page's words for an item are made from its main file and its GIF."""
    described = filter(None, (item.main, item.output(".gif")))
    return digest([(output.suffix, fingerprints[output]) for output in described])


def _selected(course: Course, names: Sequence[str]) -> list[Item]:
    known = [item.name for item in course.items]
    for name in names:
        if name not in known:
            raise InputError(
                f"{course.file} has no clip '{name}'.{hint_for(name, known)} "
                f"It has: {', '.join(known)}."
            )
    return [item for item in course.items if item.name in names or not names]
