"""For each clip, the picture and the figure by which a lecture remembers it."""

from kmeans_core.sketch import Sketch, clustered
from kmeans_core.stories.lecture import Lesson
from kmeans_core.story import Story


def lesson_of(clip: str, story: Story) -> Lesson:
    if not story.runs:
        return Lesson(Sketch(glyph="?"))
    run = story.run
    sketch = clustered(story.data, run.labels, run.centroids, cells=True)
    caption = "Assign, update, repeat: settled in round {rounds}."
    return Lesson(sketch, "Rounds", f"{len(run.rounds)}", caption, {"rounds": len(run.rounds)})
