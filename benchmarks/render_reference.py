"""Render the reference clip as the commands would: python render_reference.py OUT.mp4|OUT.gif"""

import sys
from pathlib import Path

import reference

from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.rendering.outputs import write_outputs
from kmeans_clips.rendering.pool import WorkerPool
from kmeans_clips.settings import LookSettings
from kmeans_core.algorithm.lloyd import lloyd
from kmeans_core.data.dataset import Dataset
from kmeans_core.stories.story import Story


def reference_story():
    data = Dataset(reference.points(), ("x", "y"), show_axes=False)
    return Story(data=data, runs=(lloyd(data.points, reference.STARTS, reference.ROUNDS),))


if __name__ == "__main__":
    with WorkerPool(2) as pool:
        scene, settings = "reference_scene:ReferenceScene", LookSettings(beats="all")
        write_outputs(RenderJob(pool, scene, reference_story(), settings), [Path(sys.argv[1])])
