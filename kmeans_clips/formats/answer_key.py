"""`.csv`: the user's table with each row's cluster, written so that Excel opens it rightly."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from kmeans_clips.tables.sheets import sheet_of
from kmeans_core.algorithm.distances import costs
from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import Dataset
from kmeans_core.stories.story import Story
from kmeans_scenes.direction import Direction, directed
from kmeans_scenes.subtitle import distance_unit

if TYPE_CHECKING:  # A key needs no workers, and `trace` should not wait for their libraries.
    from kmeans_clips.rendering.job import RenderJob

SUFFIXES = (".csv",)
HAS_SOUND = False

# Excel in East Asia takes the wide signs for operators too.
_OPERATORS = frozenset("=+-@＝＋－＠")
_NUMBER_OR_DASH = re.compile(
    r"[-+][$€£¥]?(?:\d+(?:[.,]\d+|['\s]\d{3})*\.?|[.,]\d+)(?:[eE][-+]?\d+)?\s?[%€]?|-+"
)


def write(job: "RenderJob", path: Path) -> None:
    job.notes += write_key(job.story, path)


def write_key(story: Story, path: Path) -> list[str]:
    """Of the story's first run. Returns notes for the lecturer."""
    sheet, run, names = sheet_of(story.data), story.run, story.cluster_names()
    # What each cluster's rows get, and last what the dropped rows get, whose place is -1.
    by_cluster = {"cluster": [*map(str, range(1, run.k + 1)), ""]}
    if story.naming:
        by_cluster["cluster name"] = _never_formulas([*names, ""])
    ours = _unlike(sheet.headings, [*by_cluster, _distance_heading(story.data)])
    labels, distances = np.append(run.labels, -1), np.append(_distances(story), np.nan)

    # Excel needs the byte-order mark to know UTF-8, and semicolons where the comma is decimal.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, delimiter=";" if sheet.decimal_mark == "," else ",")
        writer.writerow(_never_formulas([*sheet.headings, *ours]))
        for places, columns in sheet.chunks:
            clusters = labels[places].tolist()
            added = [[cells[j] for j in clusters] for cells in by_cluster.values()]
            added.append(_figures(distances[places], sheet.decimal_mark))
            writer.writerows(zip(*map(_never_formulas, columns), *added, strict=True))

    notes = []
    if ours[0] != "cluster":
        notes.append(f"The table has a column like the key's own, so look under '{ours[0]}'.")
    if story.data.original:
        notes.append(
            f"This clip clusters its flat view of the {story.data.original.dimensions} columns, "
            "and so does its key. The key of loop has the clusters of all columns."
        )
    return notes


def _distances(story: Story) -> Floats:
    points = story.data.points
    distances = np.sqrt(costs(points, story.run.centroids, story.run.labels))
    # Equal rows are on their mean, though rounding leaves them 10⁻¹⁶ off.
    return np.where(distances < 1e-14 * max(points.max(), -points.min()), 0.0, distances)


def _distance_heading(data: Dataset) -> str:
    view = " in the flat view" if data.original else ""
    with directed(Direction()):  # A key is the lecturer's, and scripts rely on its headings.
        unit = distance_unit(data)
    return f"distance to centroid{view}" + (f" ({unit})" if unit else "")


def _unlike(theirs: Sequence[str], ours: list[str]) -> list[str]:
    taken = {heading.strip().casefold() for heading in theirs}
    while not taken.isdisjoint(ours):
        ours = [f"new {heading}" for heading in ours]
    return ours


def _figures(values: Floats, decimal_mark: str) -> list[str]:
    texts = (f"{value:.7g}".replace(".", decimal_mark) for value in values.tolist())
    return ["" if text == "nan" else text for text in texts]


def _never_formulas(cells: Sequence[str]) -> list[str]:
    """An apostrophe makes a spreadsheet take a cell as text."""
    return [
        f"'{cell}"
        if cell.lstrip()[:1] in _OPERATORS and not _NUMBER_OR_DASH.fullmatch(cell.strip())
        else cell
        for cell in cells
    ]
