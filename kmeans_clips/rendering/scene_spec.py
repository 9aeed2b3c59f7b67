"""What a worker needs to build a scene."""

import pickle
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any, Self

import numpy as np

from kmeans_core.stories.story import Story
from kmeans_scenes.direction import Direction

_LARGE_ARRAY = 2**23  # bytes


@dataclass(frozen=True)
class SceneSpec:
    """The story is kept in a file, so that each task sent to a worker stays small."""

    scene: str  # module:Class
    story_file: Path
    direction: Direction

    @classmethod
    def saved(cls, scene: str, story: Story, direction: Direction, folder: Path) -> Self:
        spec, numbers = cls(scene, folder / "story.pickle", direction), count()

        def stays_in_pickle(array: pickle.PickleBuffer) -> bool:
            if array.raw().nbytes < _LARGE_ARRAY:
                return True
            (folder / f"{next(numbers):05}.array").write_bytes(array)
            return False

        with spec.story_file.open("wb") as file:
            pickle.dump(story, file, protocol=5, buffer_callback=stays_in_pickle)
        return spec

    def load_story(self) -> Story:
        """Large arrays are mapped, not read, so that all workers share one copy of a big table."""
        paths = sorted(self.story_file.parent.glob("*.array"))
        with self.story_file.open("rb") as file:
            story: Story = pickle.load(file, buffers=[np.memmap(path, mode="c") for path in paths])
        return story

    def with_direction(self, **changes: Any) -> Self:
        return replace(self, direction=replace(self.direction, **changes))
