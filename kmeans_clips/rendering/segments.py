"""Segments: the stretches of frames into which an output is divided among the workers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from kmeans_scenes.frame import Viewer

Cut = tuple[float, float]  # the scene's times on either side of beats that were left out


@dataclass(frozen=True)
class Segment:
    """Frames at these times go into one file. The first worker to get there claims it."""

    times: Sequence[float]
    spare: int = 0  # frames at its end for which the output has no room
    cuts: tuple[Cut, ...] = ()  # across which these frames fade
    opacities: Sequence[float] = ()  # of each frame on the empty page, where a scene fades
    path: Path = Path()  # given when it is rendered
    last_path: Path | None = None  # that of the last segment that is rendered with it

    @property
    def shown(self) -> int:
        return len(self.times) - self.spare

    def claim(self) -> bool:
        try:
            _claim_on(self.path).touch(exist_ok=False)
        except FileExistsError:
            return False
        return True

    @property
    def none_is_waiting(self) -> bool:
        """Whether all that are rendered with it are claimed, so that workers may fall idle."""
        return self.last_path is not None and _claim_on(self.last_path).exists()

    def mark_done(self) -> None:
        self.path.with_suffix(".done").touch()

    @property
    def done(self) -> bool:
        return self.path.with_suffix(".done").exists()


def _claim_on(path: Path) -> Path:
    return path.with_suffix(".claimed")


# Asks for a segment's frames and writes its file. It runs in a worker, so it must pickle.
SegmentWriter = Callable[[Segment], Viewer]
