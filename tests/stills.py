"""One stored still of each clip, which the tests compare and the manual shows.

After a change that is meant to show, renew them with `make stills`, and look at what changed.
"""

from pathlib import Path

import numpy as np
from PIL import Image

from harness import frames, story_of, timeline
from kmeans_clips.catalogue import CLIPS

FOLDER = Path(__file__).parents[1] / "docs/stills"
SIZE = (640, 360)
_BLOCK, _TOLERANCE = 8, 8  # pixels, and levels out of 255


def still(clip):
    """The middle beat of its GIF is where most of a clip's parts are on screen."""
    story = story_of(clip)
    core = [beat for beat in timeline(clip, story).beats if beat.core]
    return frames(clip, story, [core[len(core) // 2].still], SIZE)[0]


def stored(clip):
    return np.array(Image.open(FOLDER / f"{clip}.png").convert("RGB"))


def alike(first, second):
    """Anti-aliasing only moves ink between neighbouring pixels, so blocks keep their average."""
    averages = (np.array(Image.fromarray(each).reduce(_BLOCK), int) for each in (first, second))
    return np.abs(np.subtract(*averages)).max() <= _TOLERANCE


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in CLIPS:
        Image.fromarray(still(name)).save(FOLDER / f"{name}.png", optimize=True)
