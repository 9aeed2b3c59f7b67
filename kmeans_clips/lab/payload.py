"""A lab story as the plain data that the page's scripts run on and draw."""

from base64 import b64encode
from typing import Any

import numpy as np

from kmeans_clips.lab import words
from kmeans_core.algorithm.distances import Cloud
from kmeans_core.algorithm.lloyd import MAX_ROUNDS
from kmeans_core.algorithm.matching import truth_match
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats, Ints, sample_rows
from kmeans_core.data.bulk import radius_of_one
from kmeans_core.search.survey import REACHES, TRAPPED
from kmeans_core.stories.lab import LabStory, Start
from kmeans_scenes.direction import direction
from kmeans_scenes.parts.axis_names import axis_name
from kmeans_scenes.parts.ticks import ColumnTicks

_MOST_SPOKES = 300
_MOST_TICKS = 8
_LONGEST_NAME = 36  # characters, which fit an axis on a phone


def payload(story: LabStory) -> dict[str, Any]:
    data, rows, naming, theme = story.data, story.rows, story.naming, direction().theme
    cloud = Cloud(data.points[rows])
    return {
        "font": theme.font,
        "colours": [theme.cluster(j) for j in range(-1, max(story.bests))],
        "words": words.messages(),
        "points": _packed(cloud.points),
        "dimensions": data.dimensions,
        "tableRows": data.n,
        "truth": None if data.truth is None else data.truth[rows].tolist(),
        "naming": naming and {"names": naming.names, "labels": naming.run.labels[rows].tolist()},
        "k": story.run.k,
        "mostK": max(story.bests),
        "mostRounds": MAX_ROUNDS,
        "best": story.best,
        "bests": story.bests,
        "reaches": REACHES,
        "trapped": TRAPPED,
        "starts": [_start(story, start, cloud) for start in story.starts],
        "pools": story.pools,
        "picture": _picture(story),
    }


def _packed(values: Floats) -> str:
    """Every bit is kept, because a rounded copy would break ties another way."""
    return b64encode(values.astype("<f8").tobytes()).decode()


def _start(story: LabStory, start: Start, cloud: Cloud) -> dict[str, Any]:
    record: dict[str, Any] = {"numbers": start.numbers.tolist()}
    if seeding := start.seeding:
        record |= {"init": seeding.init, "seed": seeding.seed, "restarts": seeding.restarts}
    if story.sampled and start.run:
        return record | {"centroids": _packed(start.centroids), **_recorded(story, start.run)}
    if ties := _rounded_ties(cloud, start.centroids):
        record["ties"] = ties
    if seeding:
        return record | {"rows": [draw.point for draw in seeding.draws]}
    return record | {"centroids": _packed(start.centroids)}


def _rounded_ties(cloud: Cloud, centroids: Floats) -> list[tuple[int, int]]:
    """Rows that the page would first assign otherwise than the core, each with the core's cluster.

    The page adds columns from left to right and numpy may not. Rounding then decides for a point
    that is midway between two centroids, as is common among answers on a scale.
    """
    distances = np.zeros((len(centroids), len(cloud.points)))
    for column, places in zip(cloud.points.T, centroids.T, strict=True):
        distances += (column - places[:, None]) ** 2
    labels = cloud.nearest(centroids)
    return [(int(row), int(labels[row])) for row in np.flatnonzero(distances.argmin(0) != labels)]


def _recorded(story: LabStory, run: Trace) -> dict[str, Any]:
    """The figures of a run on all rows, which a page that holds a sample cannot work out."""

    def match(labels: Ints) -> float | None:
        return None if story.data.truth is None else truth_match(labels, story.data.truth)

    rounds = [
        {
            "centroids": _packed(each.centroids),
            "switched": each.switched,
            "rescued": bool(each.rescues),
            "assign": {"inertia": each.inertia_assigned, "match": match(each.assigned)},
            "update": {"inertia": each.inertia, "match": match(each.labels)},
        }
        for each in run.rounds
    ]
    return {"recorded": rounds, "names": story.cluster_names(run)}


def _picture(story: LabStory) -> dict[str, Any]:
    """Lengths are in the units of the view."""
    data, size = story.data, np.ptp(story.corners, axis=0)
    size = size if size.any() else size + 1
    is_all_drawn = np.array_equal(story.drawn, np.arange(len(story.rows)))
    picture = {
        "origin": data.view.origin.tolist(),
        "directions": data.view.axes.T.tolist(),
        "centre": story.corners.mean(0).tolist(),
        "size": size.tolist(),
        "drawn": None if is_all_drawn else story.drawn.tolist(),
        "spokes": sample_rows(len(story.drawn), _MOST_SPOKES).tolist(),
        "pins": story.beyond > 0,
        "axes": _axes(story),
    }
    if story.counts is not None:
        places = data.seen[story.rows[story.drawn]]
        usual = size.max() / (26 * len(places) ** 0.3)
        unit = radius_of_one(places, story.counts, usual, size.max() / 16)
        picture |= {"counts": story.counts.tolist(), "radiusOfOne": unit}
    return picture


def _axes(story: LabStory) -> list[dict[str, Any]]:
    """Names, and ticks that read in the file's units. A PCA view's axes have names alone."""
    data = story.data
    if not data.view.exact:
        return [{"name": axis_name(data, axis, _fits), "ticks": []} for axis in range(2)]
    axes = []
    for axis in range(data.dimensions if data.show_axes else 0):
        name, ticks = axis_name(data, axis, _fits), ColumnTicks(data, axis).at_most(_MOST_TICKS)
        rows = np.repeat(data.values[:1], len(ticks), axis=0)
        rows[:, axis] = list(ticks)
        places = data.to_space(rows)[:, axis].tolist()
        axes.append({"name": name, "ticks": list(zip(places, ticks.values(), strict=True))})
    return axes


def _fits(name: str) -> bool:
    return len(name) <= _LONGEST_NAME
