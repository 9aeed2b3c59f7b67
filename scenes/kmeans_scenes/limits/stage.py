"""The stage of one data set, at full size or as a tile of the summary."""

import numpy as np

from kmeans_core.stories.limits import Case
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.parts.stage import Stage

_SMALL_WIDTH = 600  # A stage narrower than this has thinner margins and smaller points.


def case_stage(case: Case, box: Box, *, ticks: bool) -> Stage:
    """A stage that draws the rows which the rivals were given, and no others."""
    small = box.width < _SMALL_WIDTH
    stage = Stage(case.data, box, ticks=ticks, margin=20 if small else 44)
    if small:
        stage.radius = min(stage.radius, 3.0)
    kept = np.isin(stage.rows, case.rows)
    # The stage's own sample may have missed the far points, which are the lesson.
    missed = np.setdiff1d(case.rows, stage.rows)
    rows = np.append(stage.rows[kept], missed)
    pixels = np.vstack([stage.pixels[kept], *map(stage.pixel_of, missed.tolist())])
    order = np.argsort(rows)
    stage.rows, stage.pixels = rows[order], pixels[order]
    return stage
