"""Which clips have an answer key, and writing one without a worker."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from kmeans_clips.catalogue import CLIPS, Clip
from kmeans_clips.files import publish_named
from kmeans_core.stories.story import Story

SUFFIX = ".csv"


def is_key(file: str | Path) -> bool:
    return Path(file).suffix.lower() == SUFFIX


def only_keys(targets: Sequence[Path]) -> bool:
    return bool(targets) and all(map(is_key, targets))


def refusal_of_key(clip: Clip) -> str:
    """Why the clip has no key, or "" if it has one."""
    if _has_key(clip):
        return ""
    others = ", ".join(name for name, other in CLIPS.items() if _has_key(other))
    return (
        f"{clip.name} does not follow one run on your rows to its end, so it has no csv of "
        f"clusters. These do: {others}."
    )


def write_keys(story: Story, targets: Sequence[Path]) -> list[str]:
    """Returns notes for the lecturer."""
    from kmeans_clips.formats.answer_key import write_key

    with tempfile.TemporaryDirectory(prefix="kmeans-clips-") as folder:
        finished = Path(folder) / f"key{SUFFIX}"
        notes = write_key(story, finished)
        publish_named(dict.fromkeys(targets, finished))
    return notes


def _has_key(clip: Clip) -> bool:
    # seeding follows one run too, though it takes no start from a lecture.
    return clip.shows_one_run or clip.name == "seeding"
