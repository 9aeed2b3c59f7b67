"""The question on which a short lecture ends, beside the picture that it is about."""

from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.lecture.cards import QuestionStory
from kmeans_scenes.lecture.paragraphs import Paragraphs
from kmeans_scenes.lecture.sketch_view import SketchView
from kmeans_scenes.parts.motion import appear
from kmeans_scenes.timeline import THINKING_TIME, reading_time
from kmeans_scenes.words import N_, _


class QuestionScene(ClipScene[QuestionStory]):
    title = N_("A question for you")

    def subtitle(self) -> str:
        return ""

    def construct(self) -> None:
        for_picture, for_words = self.layout.body.split(0.5 * self.layout.body.width, gap=72)
        picture = SketchView(self.story.sketch, for_picture.trimmed(top=60, bottom=60))
        worded = [self.in_spoken_terms(line) for line in self.story.lines]
        lines = Paragraphs(worded, for_words, 56, middle=True).members
        with self.beat("question", _("Think it over, and give your reason."), rest=1.0):
            self.play(picture.hint())
            for words, line in zip(worded, lines, strict=True):
                is_last = line is lines[-1]
                with self.saying("{words}", pause=THINKING_TIME if is_last else 0, words=words):
                    self.play(appear(line), *([picture.reveal()] if line is lines[0] else []))
                    if not self.is_narrated:
                        self.wait(reading_time(words))
