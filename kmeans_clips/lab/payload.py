"""A lab story as the plain data that the page's scripts draw, and the words that they show."""

from itertools import pairwise
from typing import Any

import numpy as np

from kmeans_clips.lab import words
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats, sample_rows
from kmeans_core.data.bulk import radius_of_one
from kmeans_core.numbers import Figures, percent, whole
from kmeans_core.search.survey import trapped
from kmeans_core.stories.lab import EXTENT, LabStory, Step
from kmeans_scenes.direction import direction
from kmeans_scenes.parts.axis_names import axis_name
from kmeans_scenes.parts.ticks import ColumnTicks
from kmeans_scenes.words import _, ngettext

_MOST_SPOKES = 300
_MOST_TICKS = 8
_LONGEST_NAME = 36  # characters, which fit an axis on a phone


def payload(story: LabStory) -> dict[str, Any]:
    data = story.data
    size = np.ptp(story.corners, axis=0)
    figures = Figures(run.inertia for run in story.runs)
    worst = max(run.inertia for run in story.runs) or 1
    return {
        "font": direction().theme.font,
        "words": {
            "play": _("Play"),
            "pause": _("Pause"),
            "noTrap": _("No start that we tried on this data ends in a trap."),
        },
        "size": _integers(size / size.max() * EXTENT if size.any() else size + EXTENT),
        "flat": data.dimensions == 1,
        "points": _integers(story.place(data.points[story.rows])),
        **_crowding(story),
        "spokes": sample_rows(len(story.rows), _MOST_SPOKES).tolist(),
        "axes": _axes(story),
        "pools": {kind: _pool(story, places) for kind, places in story.pools.items()},
        "runs": [
            {
                "name": words.run_name(run),
                "rounds": whole(len(run.rounds)),
                "result": words.result(story, run, figures),
                "share": round(run.inertia / worst, 3),
                "trapped": trapped(run.inertia, story.best),
                "steps": _steps(story, run),
            }
            for run in story.runs
        ],
    }


def _crowding(story: LabStory) -> dict[str, Any]:
    """The notes on far and repeated points, and for the latter their counts and sizes."""
    found: dict[str, Any] = {"pins": story.beyond > 0, "notes": []}
    if story.counts is not None:
        places = story.place(story.data.points[story.rows])
        usual = EXTENT / (26 * len(places) ** 0.3)
        unit = radius_of_one(places, story.counts, usual, EXTENT / 16)
        found |= {"counts": story.counts.tolist(), "radiusOfOne": round(unit, 2)}
        found["notes"].append(_("area shows the number of rows"))
    if story.beyond:
        note = ngettext("{count} lies beyond the edge", "{count} lie beyond the edge", story.beyond)
        found["notes"].append(note.format(count=whole(story.beyond)))
    return found


def _pool(story: LabStory, places: tuple[int, ...]) -> list[dict[str, Any]]:
    """The starts of one kind, each with the caption that it gets when it is offered again."""
    starts = []
    for place in places:
        caption = direction().in_course_terms(words.start_caption(story.runs[place]))
        if len(places) > 1:
            caption = f"{caption} {words.all_tried(len(places))}"
        starts.append({"place": place, "repeatCaption": caption})
    return starts


def _steps(story: LabStory, run: Trace) -> list[dict[str, Any]]:
    steps, figures, top = list(story.steps(run)), Figures(run.half_steps), run.half_steps.max()
    records = []
    for before, step in pairwise([steps[0], *steps]):
        record: dict[str, Any] = {
            "phase": step.phase,
            "heading": direction().in_course_terms(words.heading(run, step)),
            "caption": direction().in_course_terms(words.caption(story, run, step)),
            "centroids": _integers(step.centroids),
        }
        if step.inertia is not None:
            record["inertia"] = figures(step.inertia)
            record["height"] = round(step.inertia / (top or 1), 4)
        if step.inertia is not None and before.inertia is not None:
            record["change"] = figures.change(before.inertia, step.inertia)
        if step.round > 1:
            record["switched"] = whole(run.rounds[step.round - 1].switched)
        if step.match is not None:
            record["match"] = percent(step.match)
        if step.cells:
            record["cells"] = [_integers(corners) for corners in step.cells]
        records.append(record | _relabelling(before, step))
    if run.converged and any(names := story.cluster_names(run)):
        records[-1]["names"] = names
    return records


def _relabelling(before: Step, step: Step) -> dict[str, Any]:
    """The `rows` that change cluster, and in `to` a letter for each: a is the first cluster.

    In the first assignment every row changes, so `rows` is left out.
    """
    rows = np.flatnonzero(before.labels != step.labels)
    letters = (step.labels[rows] + ord("a")).astype(np.uint8).tobytes().decode()
    if not letters:
        return {}
    return {"to": letters} if before.phase == "start" else {"to": letters, "rows": rows.tolist()}


def _axes(story: LabStory) -> list[dict[str, Any]]:
    """Names and ticks in the file's units. A PCA view's axes have names alone."""
    data = story.data
    if not data.view.exact:
        return [{"name": axis_name(data, axis, _fits), "ticks": []} for axis in range(2)]
    axes = []
    for axis in range(data.dimensions if data.show_axes else 0):
        name, ticks = axis_name(data, axis, _fits), ColumnTicks(data, axis).at_most(_MOST_TICKS)
        rows = np.repeat(data.values[:1], len(ticks), axis=0)
        rows[:, axis] = list(ticks)
        places = _integers(story.place(data.to_space(rows))[:, axis])
        axes.append({"name": name, "ticks": list(zip(places, ticks.values(), strict=True))})
    return axes


def _fits(name: str) -> bool:
    return len(name) <= _LONGEST_NAME


def _integers(values: Floats) -> Any:
    # The limit is for a start given by hand, which may be any distance away.
    return np.rint(values.clip(-1e9, 1e9)).astype(int).tolist()
