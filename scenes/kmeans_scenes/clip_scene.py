"""The base of every clip: a header, and a list of named beats with their captions."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from manim import Camera, ManimColor, Scene

from kmeans_core.errors import InputError
from kmeans_core.numbers import number, whole
from kmeans_core.stories.story import Story
from kmeans_scenes.direction import Direction, directed
from kmeans_scenes.parts.chrome import Caption, Header
from kmeans_scenes.parts.layout import WIDE, Box, bare, stacked
from kmeans_scenes.parts.motion import appear, together
from kmeans_scenes.subtitle import describe, noun
from kmeans_scenes.timeline import CAPTION_FADE, Beat, Cue, Timeline, caption_lines, reading_time
from kmeans_scenes.words import _

StoryType = TypeVar("StoryType", bound=Story)


class ClipScene(Scene, Generic[StoryType]):
    """Give `story` and `direction` to the constructor, or set them in a subclass."""

    title = ""  # marked with N_
    story: StoryType
    direction = Direction()
    layout = WIDE
    can_stack = False  # whether it also lays itself out in a square or upright frame
    panel_is_the_lesson = True  # so that the panel stays even when the picture is bare

    def __init__(
        self, story: StoryType | None = None, direction: Direction | None = None, **options: Any
    ) -> None:
        super().__init__(**options)
        self.story = story or self.story
        self.direction = (direction or self.direction).about(self.story.data)
        self._beats: list[Beat] = []
        if self.can_stack and self.direction.proportion >= 1:
            self.layout = stacked(self.direction.proportion)
        if self.direction.bare:
            self.layout = bare(self.layout, self.panel_is_the_lesson)

    @property
    def frame_box(self) -> Box:
        return self.layout.frame

    @classmethod
    def suited_to(cls, story: StoryType) -> "type[ClipScene[StoryType]]":
        """The scene that tells this story, for a clip that has more than one."""
        return cls

    def render(self, preview: bool = False) -> bool:
        with directed(self.direction):
            return bool(super().render(preview))

    def setup(self) -> None:
        if isinstance(self.camera, Camera):
            self.camera.background_color = ManimColor(self.direction.theme.page)
        title = self.direction.title or self.direction.in_course_terms(self.title and _(self.title))
        self.header = Header(title, self.subtitle(), self.layout.header)
        self._title, self._caption = title, Caption(self.layout.caption)
        self.add(self.header, self._caption)

    def subtitle(self) -> str:
        """The line at the top right."""
        return describe(self.story.data, self.story.run.k)

    def facts(self) -> dict[str, object]:
        """Placeholders that every caption of this clip may use."""
        facts: dict[str, object] = {"n": self.story.data.n, "noun": noun(self.story.data)}
        if self.story.runs:
            run = self.story.run
            facts |= {"k": run.k, "rounds": len(run.rounds), "inertia": run.inertia}
        return facts

    @property
    def timeline(self) -> Timeline:
        return Timeline(self._title, tuple(self._beats))

    @contextmanager
    def beat(
        self, name: str, caption: str, *, core: bool = False, rest: float = 0.3, **facts: object
    ) -> Iterator[None]:
        """Show a caption, play the block, then rest until the caption has been read.

        `caption` is a template, such as _("Settled after {rounds} rounds."), so that a course can
        reword it. `core` beats make the GIF. The picture stands still for at least `rest` seconds.
        """
        written = {key: _written(value) for key, value in (self.facts() | facts).items()}
        template = self.direction.rewordings.get(name) or self.direction.in_course_terms(caption)
        text = _filled(template, written, name)
        lines = caption_lines(text) or [""]
        least = self.direction.least_seconds.get(name, 0) / sum(len(line) or 1 for line in lines)
        start, cues = self.time, list[Cue]()
        self._still: float | None = None
        for line in lines:
            shown = self.time
            self._caption.set_text(line if self.direction.captions else "")
            self.play(appear(self._caption).lasting(CAPTION_FADE))
            if not cues:
                yield
            reading = reading_time(line) + CAPTION_FADE
            floor = reading if self.direction.captions else 0
            needed = max(reading / self.direction.pace, floor, least * (len(line) or 1))
            self.wait(max(rest, 0.01, (shown + needed - self.time) * self.direction.pace))
            cues.append(Cue(line, shown, self.time))
        spoken = tuple(cue for cue in cues if cue.text)
        after_still = self.time - (self._still or self.time)
        self._beats.append(Beat(name, start, self.time, text, spoken, core, written, after_still))

    def hold_still(self, seconds: float) -> None:
        """Wait on the frame that stands for this beat in a handout, if that is not its last."""
        self.wait(seconds)
        self._still = self.time

    def play(self, *animations: Any, **options: Any) -> None:
        """As Manim's, at the clip's pace."""
        compiled = self.compile_animations(*animations, **options)
        whole = compiled[0] if len(compiled) == 1 else together(*compiled)
        whole.run_time /= self.direction.pace
        super().play(whole)


def _written(value: object) -> str:
    if isinstance(value, int):
        return whole(value)
    return number(value) if isinstance(value, float) else str(value)


def _filled(template: str, facts: dict[str, str], beat: str) -> str:
    def fill(match: re.Match[str]) -> str:
        if match[1] not in facts:
            known = ", ".join(f"{{{name}}}" for name in facts)
            raise InputError(f"The caption of beat '{beat}' has no {match[0]}. It may use {known}.")
        return facts[match[1]]

    return re.sub(r"\{([A-Za-z_]\w*)\}", fill, template)
