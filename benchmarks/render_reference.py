"""Render the reference clip as the commands would: python render_reference.py OUT.mp4|OUT.gif"""

import sys
from pathlib import Path

import reference

from kmeans_clips.outputs import write_outputs
from kmeans_clips.production import Production
from kmeans_clips.settings import LookSettings
from kmeans_clips.studio import Studio
from kmeans_core.algorithm.lloyd import lloyd
from kmeans_core.data.dataset import Dataset
from kmeans_core.stories.story import Story


def reference_story():
    data = Dataset(reference.points(), ("x", "y"), show_axes=False)
    return Story(data=data, runs=(lloyd(data.points, reference.STARTS, reference.ROUNDS),))


if __name__ == "__main__":
    with Studio(2) as studio:
        scene, settings = "reference_scene:ReferenceScene", LookSettings(beats="all")
        write_outputs(Production(studio, scene, reference_story(), settings), [Path(sys.argv[1])])
