"""What a course file asks for, with its defaults and paths resolved."""

from dataclasses import dataclass
from pathlib import Path

from kmeans_clips.answer_keys import is_key
from kmeans_clips.lecture.outline import PLAIN, Outline
from kmeans_clips.rendering.sources import Source
from kmeans_clips.settings import LookSettings
from kmeans_scenes.direction import Language

WORKING_FOLDER = ".kmeans-clips"  # in each folder that a build writes to
PAUSED = "paused.png"  # ends the name of a GIF's own still


@dataclass(frozen=True, eq=False)
class Output:
    file: str  # its name in the output folder, or for a key in the folder of answers
    look: LookSettings
    url: str | None = None  # where it will be served

    @property
    def suffix(self) -> str:
        return Path(self.file).suffix


@dataclass(frozen=True, eq=False)
class Item:
    """A clip, which has one source, a lecture, which has one for each chapter, or a lab.

    A lab's first source is the `loop` that it opens on. A second is the course's, which it follows.
    """

    name: str
    sources: tuple[Source, ...]
    outputs: tuple[Output, ...]
    is_lecture: bool = False
    outline: Outline = PLAIN  # of a lecture

    def output(self, *suffixes: str) -> Output | None:
        """The file of the first of these formats that the item has."""
        return next((o for suffix in suffixes for o in self.outputs if o.suffix == suffix), None)

    @property
    def is_lab(self) -> bool:
        return self.output(".html") is not None

    @property
    def language(self) -> str | Path:
        return self.main.look.language

    @property
    def public(self) -> tuple[Output, ...]:
        """The files for the class, which are all but the answer key."""
        return tuple(output for output in self.outputs if not is_key(output.file))

    @property
    def main(self) -> Output:
        """The file that the page's description is about."""
        return self.output(".mp4", ".gif") or (self.public or self.outputs)[0]


@dataclass(frozen=True, eq=False)
class Course:
    file: Path
    out: Path
    lock: Path
    title: str
    items: tuple[Item, ...]
    language: Language  # of its page

    @property
    def videos(self) -> list[Item]:
        """Its clips and lectures."""
        return [item for item in self.items if not item.is_lab]

    @property
    def answers(self) -> Path:
        """Keys hold the whole table, so they stay out of the folder that gets uploaded."""
        return self.file.parent / "answers"

    def folder_of(self, file: str) -> Path:
        return self.answers if is_key(file) else self.out

    def path_of(self, file: str) -> Path:
        return self.folder_of(file) / file

    @property
    def working(self) -> Path:
        return self.out / WORKING_FOLDER

    @property
    def cache(self) -> Path:
        """For what belongs to this machine, and may be deleted between builds."""
        return self.working / "cache"

    def leader_of(self, source: Source) -> Source | None:
        """The chapter beside it in a lecture whose start, given by hand, numbers the clusters."""
        if source.starts_by_hand:
            return None
        lectures = (item.sources for item in self.items if source in item.sources)
        data = getattr(source.settings, "data", None)
        leaders = (each for chapters in lectures for each in chapters if each.starts_by_hand)
        return next((each for each in leaders if getattr(each.settings, "data", 0) == data), None)

    def followed_by(self, source: Source) -> Source | None:
        """For a lab's own source, the course's `loop` whose run it shows."""
        labs = (item.sources for item in self.items if item.is_lab)
        return next((loops[0] for own, *loops in labs if own is source and loops), None)

    @property
    def sources(self) -> list[Source]:
        return list(dict.fromkeys(source for item in self.items for source in item.sources))
