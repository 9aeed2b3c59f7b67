"""What chapters are called, and the lines that lead into them. Each line holds for any data."""

import re
from collections import Counter
from collections.abc import Sequence

from kmeans_clips.lecture.chapter import Chapter

_BY_HAND = "by-hand"  # `loop` on so few points that it is worked out

# The chapter's label, and a lead that can follow anything.
_CLIPS = {
    _BY_HAND: ("By hand", "Let us work through a few points by hand."),
    "loop": ("The loop", "Let us watch the loop at work, round by round."),
    "voronoi": ("The borders", "Where does one cluster end and the next begin?"),
    "bisector": ("The algebra", "What is the equation of a border?"),
    "trap": ("The trap", "Does the loop always find the best answer?"),
    "seeding": ("k-means++", "Can we choose the start more cleverly?"),
    "mean": ("Why the mean", "Why does a centroid move to the mean?"),
    "proof": ("Why it stops", "Could the loop go on for ever?"),
    "landscape": ("The landscape", "What does inertia look like as a landscape?"),
    "restarts": ("Restarts", "What do we gain by starting more than once?"),
    "cost": ("The cost", "How much work does one round take?"),
    "limits": ("The limits", "Are there groups that k-means cannot find?"),
    "kernel": ("The kernel trick", "Can a flat cut ever separate two rings?"),
    "choose-k": ("Choosing k", "How many clusters should we ask for?"),
    "quiz": ("Your turn", "Now it is your turn: some questions."),
}
# Better leads, for a clip that follows a certain other one (or None, the opening).
_BRIDGES = {
    (None, _BY_HAND): "How does it do that? We start small, and by hand.",
    (None, "loop"): "How does it do that? With two steps, repeated.",
    (_BY_HAND, "loop"): "The same two steps work on any number of points.",
    ("loop", "loop"): "Here is the same loop again, in another run.",
    ("loop", "voronoi"): "Each centroid has its territory. What shape is it?",
    ("loop", "mean"): "Each update moves to the mean. Why there?",
    ("loop", "trap"): "That was one start. Would another end the same way?",
    ("mean", "proof"): "No update can raise inertia. Must the loop then stop?",
    ("proof", "trap"): "So the loop always stops. But where?",
    ("voronoi", "cost"): "Only distances to centroids matter. What do they cost?",
    ("voronoi", "bisector"): "We have seen straight borders. Now for the algebra.",
    ("voronoi", "limits"): "Every cell is convex. What if the groups are not?",
    ("cost", "trap"): "Rounds are cheap. But do they lead to the best answer?",
    ("trap", "landscape"): "Why does a run get stuck? Let us map the inertia.",
    ("trap", "seeding"): "The start matters, so let us choose it with care.",
    ("trap", "bisector"): "Good run or bad, there are borders. What shape are they?",
    ("bisector", "voronoi"): "Two centroids make one flat border. What do more make?",
    ("landscape", "seeding"): "The start decides the valley. Can we choose it better?",
    ("seeding", "restarts"): "No single start is a sure thing. Why not try several?",
    ("restarts", "limits"): "For some shapes, no number of restarts will help.",
    ("limits", "limits"): "Here is another way for k-means to go wrong.",
    ("limits", "kernel"): "Borders must be flat. But we may choose the space.",
}


def lead_into(chapter: Chapter, previous: Chapter | None) -> str:
    pair = (_kind(previous) if previous else None, _kind(chapter))
    return _BRIDGES.get(pair) or _CLIPS[pair[1]][1]


def labels(chapters: Sequence[Chapter]) -> list[str]:
    """Short, and told apart by their data where a clip comes twice."""
    short = [each.settings.title or _CLIPS[_kind(each)][0] for each in chapters]
    return _told_apart(
        [re.sub(r"^The (\w)", lambda match: match[1].upper(), each) for each in short],
        chapters,
        short,
    )


def titles(on_screen: Sequence[str], chapters: Sequence[Chapter]) -> list[str]:
    """For the chapter marks, from the title at the top of each clip."""
    worked = [_kind(each) == _BY_HAND and not each.settings.title for each in chapters]
    stems = [title + ", by hand" * so for title, so in zip(on_screen, worked, strict=True)]
    return _told_apart(stems, chapters, stems)


def _told_apart(
    stems: Sequence[str], chapters: Sequence[Chapter], unique: Sequence[str]
) -> list[str]:
    """A stem that comes twice gets the name of its data. Others are as in `unique`."""
    counts, sources = Counter(stems), [chapter.story.data.name for chapter in chapters]
    pairs = Counter(zip(stems, sources, strict=True))
    return [
        alone if counts[stem] == 1 else f"{stem}: {data if pairs[stem, data] == 1 else each.name}"
        for stem, alone, data, each in zip(stems, unique, sources, chapters, strict=True)
    ]


def _kind(chapter: Chapter) -> str:
    worked = chapter.clip.name == "loop" and getattr(chapter.story, "worked", False)
    return _BY_HAND if worked else chapter.clip.name
