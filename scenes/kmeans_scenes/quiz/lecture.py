"""How a lecture leads into `quiz`, and recalls it. Imports no Manim."""

from kmeans_core.stories.quiz import QuizStory
from kmeans_scenes.lecture.cards import Introduction, RecapCard
from kmeans_scenes.lecture.sketch import Sketch
from kmeans_scenes.words import _


def introduce(story: QuizStory) -> Introduction:
    return Introduction(
        topic="quiz",
        label=_("Your turn"),
        lead=_("Now it is your turn: some questions."),
        narration=_("Can you use these ideas yourself? Here are three questions to find out."),
    )


def recap(story: QuizStory) -> RecapCard:
    return RecapCard(
        Sketch(glyph="?"),
        caption=_("Predict what will happen, and then check."),
        narration=_("To test yourself, predict what will happen before you look, and say why."),
        label=_("Predict, then check"),
    )
