"""The subtitles and chapter list beside a video, which the user did not name.

The video lists their digests, so that a later run can tell ours from a file of the user's.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import av
from av.container import OutputContainer

from kmeans_clips.files import set_aside
from kmeans_clips.rendering.digests import file_digest


def digest_comment(sidecars: Sequence[Path], output: OutputContainer) -> Iterator["av.Packet[Any]"]:
    """A track with no packets, which lists the files' digests in the video's comment."""
    output.metadata["comment"] = " ".join(["kmeans-clips", *map(file_digest, sidecars)])
    return iter(())


def set_aside_foreign(video: Path, finished: Mapping[Path, Path]) -> Iterator[str]:
    """Set aside each target that was not written with `video`, or was edited. Gives notes."""
    ours = _listed_in(video)
    for target, new in finished.items():
        if target.is_file() and file_digest(target) not in (*ours, file_digest(new)):
            kept = set_aside(target, "kept")
            yield f"{target} was not written with this video, or was edited. It is now {kept}."


def _listed_in(video: Path) -> list[str]:
    try:
        with av.open(video, metadata_errors="replace") as container:
            return container.metadata.get("comment", "").split()
    except (OSError, av.FFmpegError):
        return []
