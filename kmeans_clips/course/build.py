"""Bringing a course's output folder up to date."""

import errno
import os
import re
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from kmeans_clips.answer_keys import is_key
from kmeans_clips.course.folder import (
    build_lock,
    check_writable,
    publish_texts,
    remove_partial_files,
    temporary_copies,
)
from kmeans_clips.course.lock import lock_text
from kmeans_clips.course.manifest import Origin
from kmeans_clips.course.model import Course
from kmeans_clips.course.plan import Plan, Task, description_digest
from kmeans_clips.failures import EXPECTED, explained
from kmeans_clips.notes import Say
from kmeans_clips.presentation import language_notes
from kmeans_core.errors import InputError, counted

if TYPE_CHECKING:
    from kmeans_clips.course.item_renderer import RenderedItem

_MOST_READINGS = 600


@dataclass
class Result:
    written: list[Path] = field(default_factory=list)
    failures: dict[str, BaseException] = field(default_factory=dict)
    page: Path | None = None

    @property
    def status(self) -> int:
        """The command's exit status."""
        mistakes = [isinstance(error, InputError) for error in self.failures.values()]
        if not mistakes:
            return 0
        return 2 if all(mistakes) else 1


def build(
    course: Course,
    names: Sequence[str] = (),
    *,
    force: bool = False,
    workers: int | None = None,
    say: Say = lambda line: None,
    wrote: Callable[[Path], None] = lambda path: None,
) -> Result:
    """Make what is missing or stale. `wrote` is told each file once it is in place."""
    began = time.time()
    plan = Plan(course, names, force)
    for note in language_notes(*(item.language for item in plan.items if item.public)):
        say(note)
    # The page comes first, since it reads the inputs of every card, whether named or not.
    has_work = bool(plan.new_page() or plan.tasks)
    has_new_readings = not plan.inputs.readings.keys() <= plan.manifest.notes.readings.keys()
    if not has_work and not (has_new_readings and os.access(course.working, os.W_OK)):
        return _Build(plan, say, wrote).result()
    folders = {course.folder_of(each.file) for task in plan.tasks for each in task.item.outputs}
    check_writable(course.out, *folders, *([course.lock.parent] if plan.tasks else []))
    with build_lock(course, say):
        remove_partial_files(course, began)
        # Another build may have done some of it by now.
        run = _Build(Plan(course, names, force, plan.inputs), say, wrote)
        run.make(workers)
        return run.result()


def failure_lines(failures: dict[str, BaseException]) -> Iterator[str]:
    """One message for each cause, with the clips that it stopped."""
    stopped: dict[str, list[str]] = {}
    for name, error in failures.items():
        known = isinstance(error, EXPECTED)
        message = explained(error) if known else f"kmeans-clips has a bug: {error!r}."
        stopped.setdefault(message, []).append(name)
    for message, names in stopped.items():
        if option := re.search(r"(?<![\w-])(?:-(k)|--(?:no-)?([a-z][a-z-]+))\b", message):
            key = option[1] or option[2].replace("-", "_")
            message += f"\nIn a course file, options are keys: write {key} = ... in the [[clip]]."
        yield f"Error in {', '.join(names)}: {message}"


class _Build:
    def __init__(self, plan: Plan, say: Say, wrote: Callable[[Path], None]) -> None:
        self._plan, self._course, self._manifest = plan, plan.course, plan.manifest
        self._say, self._wrote = say, wrote
        self._result = Result(failures=dict(plan.failures))

    def make(self, workers: int | None) -> None:
        readings = self._manifest.notes.readings | self._plan.inputs.readings
        self._manifest.notes.readings = dict(list(readings.items())[-_MOST_READINGS:])
        self._manifest.save()
        try:
            if self._plan.tasks:
                self._run_tasks(workers)
        except BaseException:
            with suppress(*EXPECTED):
                self._write_page()  # for the clips that did finish
            raise
        self._write_page()

    def result(self) -> Result:
        result, page = self._result, self._plan.page_file
        for line in failure_lines(result.failures):
            self._say(line)
        result.page = self._course.out / page if self._manifest.origin(page) else None
        return result

    def _run_tasks(self, workers: int | None) -> None:
        from tqdm import tqdm

        from kmeans_clips.course.parallel import outcomes

        tasks = self._plan.tasks
        self._say(f"Building {', '.join(task.item.name for task in tasks)}.")
        with outcomes(self._plan, workers, self._say) as finished:
            for number, (task, outcome) in enumerate(finished, 1):
                try:
                    rendered = outcome()
                    with tqdm.external_write_mode():  # Other clips are showing their progress.
                        self._put_in_place(task, rendered, f"[{number}/{len(tasks)}]")
                except Exception as error:
                    if _stops_everything(error):
                        raise
                    self._result.failures[task.item.name] = error
        self._mention_leftovers()
        if waiting := [name for name, entry in self._plan.stored_lock.items() if entry.unconverted]:
            self._say(
                f"{self._course.lock} still holds exact rows for {', '.join(waiting)}, until a "
                "build can read that data."
            )

    def _put_in_place(self, task: Task, rendered: "RenderedItem", count: str) -> None:
        """Write the lock first, so that after a kill the next build tells the same story."""
        self._say(f"{count} {task.item.name}: {'; '.join(task.reasons)}.")
        for story in rendered.stories:
            if self._plan.lock.get(story.source.name) != story.entry:
                self._plan.lock[story.source.name] = story.entry
                chapter = "" if story.source.name == task.item.name else f"{story.source.name}: "
                for line in story.changes:
                    self._say(f"  {chapter}{line}")
        self._write_lock()
        if rendered.description:
            notes, name = self._manifest.notes, task.item.name
            notes.descriptions[name] = rendered.description
            notes.described_from[name] = description_digest(task.item, rendered.fingerprints)
        finished = {
            output.file: (path, Origin(fingerprint=rendered.fingerprints[output]))
            for output, path in rendered.files.items()
        }
        for note in rendered.notes:
            self._say(f"  {note}")
        self._publish(finished)

    def _publish(self, finished: dict[str, tuple[Path, Origin]]) -> None:
        for note in self._manifest.publish(finished):
            self._say(f"  {note}")
        for file in finished:
            self._result.written.append(self._course.path_of(file))
            self._wrote(self._course.path_of(file))

    def _write_lock(self) -> None:
        plan, names = self._plan, {source.name for source in self._course.sources}
        entries = {name: entry for name, entry in plan.lock.items() if name in names}
        if entries != plan.stored_lock:
            publish_texts({self._course.lock.resolve(): lock_text(entries)})
            plan.stored_lock = entries

    def _write_page(self) -> None:
        if (html := self._plan.new_page()) is None:
            return
        file, out = self._plan.page_file, self._course.out
        with temporary_copies({out / file: html}) as finished:
            self._publish({file: (finished[out / file], Origin(fingerprint={}))})
        if file != "index.html":
            self._say(f"{out / 'index.html'} is not this build’s, so its page is {out / file}.")

    def _mention_leftovers(self) -> None:
        wanted = {output.file for item in self._course.items for output in item.outputs}
        unwanted = sorted(set(self._manifest.files()) - wanted - {self._plan.page_file})
        if keys := [file for file in unwanted if is_key(file)]:
            self._say(
                f"{counted(len(keys), 'file')} in {self._course.answers} no longer in the course, "
                f"and so no longer kept up to date: {', '.join(keys)}."
            )
        if left := [file for file in unwanted if not is_key(file)]:
            self._say(
                f"{counted(len(left), 'file')} in {self._course.out} no longer in the course, kept "
                f"in case a page links there: {', '.join(left)}."
            )


def _stops_everything(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EPIPE)
    return isinstance(error, BrokenExecutor)
