"""The base of every clip: a header, and a list of named beats with captions and narration."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Generic, TypeVar

from manim import Camera, ManimColor, Scene

from kmeans_core.stories.story import Story
from kmeans_scenes.direction import Direction, directed
from kmeans_scenes.overflow import Overflow, Overlong
from kmeans_scenes.parts.caption import Caption
from kmeans_scenes.parts.chrome import Header
from kmeans_scenes.parts.layout import WIDE, Box, bare, stacked
from kmeans_scenes.parts.motion import appear, together, vanish
from kmeans_scenes.parts.pointer import Pointer, Target
from kmeans_scenes.parts.text import Text
from kmeans_scenes.placeholders import filled, written
from kmeans_scenes.subtitle import describe, noun, spoken_noun
from kmeans_scenes.timeline import (
    CAPTION_FADE,
    LONGEST_CAPTION,
    LONGEST_LINE,
    Beat,
    Cue,
    Sentence,
    Timeline,
    Voiceover,
    caption_lines,
    reading_time,
)
from kmeans_scenes.words import Message, _

StoryType = TypeVar("StoryType", bound=Story)

# Motion is slowed to fill this share of its sentence, but never so much that it drags.
_MOVING_SHARE, _SLOWEST = 0.8, 1.8
_POINTER_FADE = 0.3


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
        self._sentences: list[Sentence] = []
        self._overflows: dict[str, Overflow] = {}
        self._voiceover: Voiceover | None = None
        self._sentence_end, self._slowdown = 0.0, 1.0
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
        ours = self.direction.in_course_terms(self.title and _(self.title))
        title = self.direction.title or Message.of(self.title, ours)
        self.header = Header(title, self.subtitle(), self.layout.header)
        self._title, self._caption = title, Caption(self.layout.caption)
        self.add(self.header, self._caption)

    def tear_down(self) -> None:
        """A scene is played through to be timed, so this comes before any frame is drawn."""
        if self._overflows:
            raise Overlong.listing(self._overflows.values())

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
        A caption that two lines cannot hold is shown cue by cue, in the same time.
        """
        self._facts = written(self.facts() | facts)
        self._start, self._sentences = self.time, []
        self._voiceover = self.direction.voiceovers.get(name)
        reworded = self.direction.rewordings.get(name)
        template = reworded or self.direction.in_course_terms(caption)
        text = filled(template, self._facts, f"caption of beat '{name}'")
        lines = caption_lines(text, LONGEST_CAPTION if reworded else LONGEST_LINE) or [""]
        least = self.direction.least_seconds.get(name, 0) / sum(len(line) or 1 for line in lines)
        on_screen = text if self.direction.captions else ""
        cues = list[Cue]()
        self._still: float | None = None
        is_whole = self.direction.for_stills or self._caption.has_room_for(on_screen)
        for line in lines:
            shown = self.time
            if cues and is_whole:
                self.wait(CAPTION_FADE)
            else:
                self._caption.set_text(on_screen if is_whole else line)
                self.play(appear(self._caption).lasting(CAPTION_FADE))
            if not cues:
                yield
            reading = reading_time(line) + CAPTION_FADE
            floor = reading if self.direction.captions else 0
            needed = max(reading / self.direction.pace, floor, least * (len(line) or 1))
            self.wait(max(rest, 0.01, (shown + needed - self.time) * self.direction.pace))
            cues.append(Cue(line, shown, self.time))
        worded = tuple(cue for cue in cues if cue.text)
        after_still = self.time - (self._still or self.time)
        beat = Beat(name, self._start, self.time, text, worded, core, self._facts, after_still)
        self._beats.append(self._with_narration(beat))
        self._voiceover = None

    def _with_narration(self, beat: Beat) -> Beat:
        """Our sentences may not fit a caption that a course has reworded."""
        beat = replace(beat, sentences=tuple(self._sentences))
        if (own := self.direction.narration.get(beat.name)) is not None:
            words = filled(own, beat.facts, f"narration of beat '{beat.name}'")
            return replace(beat, narration=" ".join(words.split()), source="course")
        if self.direction.rewordings.get(beat.name) or not beat.sentences:
            return replace(beat, narration=beat.caption, source="caption")
        words = " ".join(sentence.text for sentence in beat.sentences)
        return replace(beat, narration=words, source="sentences")

    @property
    def is_narrated(self) -> bool:
        """Whether a voice is saying this beat's sentences, so that there is time to show more."""
        return self._voiceover is not None and self._voiceover.follows_script

    @contextmanager
    def saying(self, sentence: str, *, pause: float = 0.0, **facts: object) -> Iterator[None]:
        """Play the block while the sentence is said, then wait for its end and for the `pause`.

        `sentence` is a template like the caption, in which "point" becomes the data's own noun.
        Without a voice the block keeps its own speed, and nothing waits.
        """
        template = self.in_spoken_terms(sentence)
        text = filled(template, self._facts | written(facts), "narration")
        start = self._sentence_end = self.time
        if voiceover := self._voiceover:
            seconds = voiceover.seconds[len(self._sentences)]
            motion = voiceover.motions[len(self._sentences)]
            self._sentence_end += seconds
            self._slowdown = min(_SLOWEST, _MOVING_SHARE * seconds / motion) if motion else 1.0
        yield
        self._slowdown = 1.0
        self._sentences.append(Sentence(text, start - self._start, self.time - start, pause))
        self._wait_until(self._sentence_end + (pause if self.is_narrated else 0))

    def say(self, sentence: str, *targets: Target, pause: float = 0.0, **facts: object) -> None:
        """A sentence in which nothing moves but a pointer, which goes to each target in turn."""
        with self.saying(sentence, pause=pause, **facts):
            for i, target in enumerate(targets):
                self.point_at(target, (self._sentence_end - self.time) / (len(targets) - i))

    def in_spoken_terms(self, text: str) -> str:
        """With the course's terms, and the data's noun even where that is built in."""
        return replace(self.direction, noun=spoken_noun(self.story.data)).in_course_terms(text)

    def point_at(self, target: Target, seconds: float = 1.8) -> None:
        """Only under a voice, since a caption is read with the eyes."""
        if self.is_narrated:
            pointer, end = Pointer(target), self.time + seconds
            self.play(pointer.close_in())
            self._wait_until(end - _POINTER_FADE)
            self.play(vanish(pointer).lasting(_POINTER_FADE))

    def _wait_until(self, time: float) -> None:
        if time > self.time + 0.01:
            slowdown, self._slowdown = self._slowdown, 1.0
            self.wait((time - self.time) * self.direction.pace)
            self._slowdown = slowdown

    def hold_still(self, seconds: float) -> None:
        """Wait on the frame that stands for this beat in a handout, if that is not its last."""
        self.wait(seconds)
        self._still = self.time

    def play(self, *animations: Any, **options: Any) -> None:
        """As Manim's, at the clip's pace, or more slowly where a sentence has time to spare."""
        compiled = self.compile_animations(*animations, **options)
        whole = compiled[0] if len(compiled) == 1 else together(*compiled)
        whole.run_time /= self.direction.pace
        slowed = min(whole.run_time * self._slowdown, self._sentence_end - self.time)
        whole.run_time = max(whole.run_time, slowed)
        super().play(whole)
        if self.direction.language.catalogue:
            self._note_overflows()

    def _note_overflows(self) -> None:
        """Of each message the worst, since its numbers and its room may change."""
        for text in self.get_mobject_family_members():
            if isinstance(text, Text) and (overflow := text.overflow(self.layout.frame)):
                key = overflow.english or overflow.words
                known = self._overflows.get(key, overflow)
                self._overflows[key] = max(known, overflow, key=lambda each: each.characters)
