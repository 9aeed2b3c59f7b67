"""Where a run ends, as a table for the terminal."""

from collections.abc import Iterator, Sequence

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.numbers import fixed, number, whole
from kmeans_core.stories.story import Story
from kmeans_scenes.subtitle import column_names, noun

WIDTH = 100
_GAP = "  "
_DIGITS = 3
_Column = Sequence[str]  # Its heading, and then its cells.


def centroid_table(story: Story) -> list[str]:
    """A line for each cluster. A table too wide for that is turned, or cut into blocks."""
    data, run, sizes = story.data, story.run, noun(story.data, 2)
    lead = [["Cluster", *map(str, range(1, run.k + 1))]]
    if story.naming:
        lead.append(["Name", *story.cluster_names()])
    columns = [[sizes[0].upper() + sizes[1:], *map(whole, run.sizes.tolist())]]
    centroids = data.to_units(run.centroids).T
    for name, means, values in zip(column_names(data), centroids, data.values.T, strict=True):
        columns.append([name, *_rounded(means, float(values.std()))])
    if _width([*lead, *columns]) > WIDTH and data.dimensions > run.k:
        turned = [list(row) for row in zip(*lead, *columns, strict=True)]
        lead, columns = turned[:1], turned[1:]
    return [line for block in _blocks(lead, columns) for line in ("", *_lines(lead, block))][1:]


def _rounded(means: Floats, spread: float) -> list[str]:
    """With the same decimals: enough for the column's spread, and for a usual mean if less."""
    largest = float(np.abs(means).max())
    # A mean that should be 0, or the spread of a constant, is only rounding error.
    sizes = [each for each in (spread, np.median(np.abs(means))) if each > 1e-9 * largest]
    size = max(min(sizes, default=1.0), spread / 1000)
    if size < 1e-5 or largest >= 1e12:
        return [number(mean) for mean in means]
    decimals = max(0, _DIGITS - 1 - int(np.floor(np.log10(size))))
    while decimals and (means.round(decimals) == means.round(decimals - 1)).all():
        decimals -= 1
    texts = [fixed(mean, decimals) for mean in means]
    return (
        texts if largest >= 10_000 else [text.replace(",", "") for text in texts]
    )  # As years are.


def _blocks(lead: Sequence[_Column], columns: Sequence[_Column]) -> Iterator[list[_Column]]:
    block: list[_Column] = []
    for column in columns:
        if block and _width([*lead, *block, column]) > WIDTH:
            yield block
            block = []
        block.append(column)
    yield block


def _lines(lead: Sequence[_Column], block: Sequence[_Column]) -> Iterator[str]:
    padded = [[cell.ljust(_width([column])) for cell in column] for column in lead]
    padded += [[cell.rjust(_width([column])) for cell in column] for column in block]
    return (_GAP.join(row).rstrip() for row in zip(*padded, strict=True))


def _width(columns: Sequence[_Column]) -> int:
    return len(_GAP.join(max(column, key=len) for column in columns))
