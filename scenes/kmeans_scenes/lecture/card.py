"""A slide of the lecturer's own: a heading, with a few lines, an image or both."""

from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.picture import Picture
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.lecture.cards import CardStory
from kmeans_scenes.lecture.paragraphs import Paragraphs
from kmeans_scenes.parts.layout import Stack
from kmeans_scenes.parts.motion import appear
from kmeans_scenes.timeline import reading_time

_LOOKING = 4.0  # seconds for an image


class CardScene(ClipScene[CardStory]):
    def subtitle(self) -> str:
        return ""

    def facts(self) -> dict[str, object]:
        return {"heading": self.story.heading}

    def construct(self) -> None:
        story = self.story
        with self.beat("card", "", core=True, rest=_LOOKING if story.image else 1.0):
            self.show(story.heading, self.heading)
            for words, line in zip(story.lines, self.lines, strict=True):
                self.show(words, line)

    def show(self, words: str, part: Shape | Part) -> None:
        """Without a voice, there is time to read it."""
        with self.saying("{words}", words=words if words[-1] in ".?!:" else f"{words}."):
            self.play(appear(part))
            if not self.is_narrated:
                self.wait(reading_time(words))

    def setup(self) -> None:
        super().setup()
        story, stack = self.story, Stack(self.layout.body)
        self.heading: Part
        if not story.lines and not story.image:
            self.heading = Paragraphs([story.heading], stack.rest, 96, bold=True, middle=True)
            self.lines = []
            return
        heading = Paragraphs([story.heading], stack.take(130), 72, bold=True, middle=True)
        rule = stack.take(4)
        for_lines = for_image = room = stack.rest.trimmed(top=24)
        self.heading = Part(heading, Shape(outlines.rectangle(rule), fill=theme().line))
        if story.image and story.lines:
            for_lines, for_image = room.split(0.46 * room.width)
        if story.image:
            picture = Picture(str(story.image), _fitted(story.image_proportion, for_image))
            self.heading.add(picture)
        self.lines = Paragraphs(story.lines, for_lines, 60, middle=True).members


def _fitted(proportion: float, box: Box) -> Box:
    height = min(box.height, box.width / proportion)
    across, down = (box.width - height * proportion) / 2, (box.height - height) / 2
    return box.trimmed(across, down, across, down)
