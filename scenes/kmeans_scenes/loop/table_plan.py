"""How the table of known groups against clusters fits into a box."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.numbers import whole
from kmeans_core.stories.loop import LoopStory
from kmeans_scenes.group_names import group_names, shortened
from kmeans_scenes.parts.layout import Box
from kmeans_scenes.parts.text import width_of
from kmeans_scenes.subtitle import translated_name
from kmeans_scenes.words import ngettext

BADGE, LINE = 60, 44  # the room that a badge takes, and a line of words
_LOWEST_ROW = 36
_PADDING = 24  # between the words or numbers of two columns
_LENGTHS = (40, 24, 16, 10)  # of names, in characters


@dataclass(frozen=True)
class Head:
    """Of a row or a column. It stands for one group or cluster, or for several added up."""

    members: tuple[int, ...]
    words: str
    has_badge: bool = False

    @property
    def width(self) -> float:
        """With its badge and its words side by side."""
        return width_of(self.words) + (BADGE + 8 if self.has_badge else 0)


@dataclass(frozen=True, eq=False)
class TablePlan:
    rows: list[Head]
    columns: list[Head]
    counts: Ints  # (rows, columns)
    corner: str  # the column that the groups come from, where they are the rows
    groups_are_rows: bool
    is_whole: bool  # whether nothing had to be added up, shortened or left unnamed

    @property
    def stub_width(self) -> float:
        """Of the rows' heads."""
        return max(head.width for head in self.rows) + _PADDING / 2

    @property
    def widths(self) -> Floats:
        """The least for each column."""
        # Bold digits are a little wider.
        numbers = [1.08 * width_of("0" * len(whole(int(most)))) for most in self.counts.max(0)]
        words = [width_of(head.words) for head in self.columns]
        return np.asarray(np.maximum(np.maximum(numbers, words) + _PADDING, BADGE))

    @property
    def width(self) -> float:
        return self.stub_width + float(self.widths.sum())

    @property
    def head_height(self) -> float:
        if not self.groups_are_rows:
            return LINE + 8
        return BADGE + LINE if any(h.words and h.has_badge for h in self.columns) else BADGE

    @property
    def height(self) -> float:
        return self.head_height + self.lowest_row * len(self.rows)

    @property
    def lowest_row(self) -> float:
        return _LOWEST_ROW if self.groups_are_rows else BADGE - 2


def plan_table(story: LoopStory, box: Box) -> TablePlan:
    """Every count if they fit, and then the longest names. Else the smallest are added up."""
    best = None
    for plan in _plans(story, box):
        if best is None or plan.counts.size > best.counts.size:
            best = plan
        if best.counts.size == story.crosstab.size:
            break
    assert best is not None
    return best


def _plans(story: LoopStory, box: Box) -> Iterator[TablePlan]:
    """From the fullest names to the shortest, and last without the clusters' names."""
    groups, clusters = group_names(story.data), story.cluster_names()
    for named in dict.fromkeys([clusters, ("",) * len(clusters)]):
        for length in _LENGTHS:
            names = shortened(groups, length), shortened(named, length)
            for groups_are_rows in (True, False):
                yield _fitted(story, box, *names, groups_are_rows, names == (groups, clusters))


def _fitted(
    story: LoopStory,
    box: Box,
    groups: Sequence[str],
    clusters: Sequence[str],
    groups_are_rows: bool,
    names_are_whole: bool,
) -> TablePlan:
    counts, mix = story.crosstab, story.mix
    # What the caption names is the last to be added to others.
    group_ranks = _ranked(counts.sum(1), mix.groups[:2] if mix else ())
    cluster_ranks = _ranked(counts.sum(0), (mix.cluster,) if mix else ())
    homes = counts.argmax(1)

    @cache
    def group_heads(most: int) -> list[Head]:
        kept, rest = _divided(group_ranks, most)
        # In the order of their main clusters, so that a good match is a diagonal.
        return [Head((g,), groups[g]) for g in sorted(kept, key=homes.__getitem__)] + rest

    @cache
    def cluster_heads(most: int) -> list[Head]:
        kept, rest = _divided(cluster_ranks, most)
        return [Head((j,), clusters[j], has_badge=True) for j in sorted(kept)] + rest

    def plan(down: int, across: int) -> TablePlan:
        if groups_are_rows:
            rows, columns, table = group_heads(down), cluster_heads(across), counts
        else:
            rows, columns, table = cluster_heads(down), group_heads(across), counts.T
        by_row = np.array([table[list(row.members)].sum(0) for row in rows])
        sums = np.column_stack([by_row[:, list(column.members)].sum(1) for column in columns])
        is_whole = names_are_whole and sums.size == counts.size
        corner = translated_name(story.data, story.data.truth_column) if groups_are_rows else ""
        return TablePlan(rows, columns, sums, corner, groups_are_rows, is_whole)

    across = min(int(box.width // BADGE), counts.shape[1 if groups_are_rows else 0])
    draft = plan(2, across)
    down = max(2, int((box.height - draft.head_height) // draft.lowest_row))
    while (found := plan(down, across)).width > box.width and across > 1:
        across -= 1
    return found


def _ranked(sizes: Ints, first: Sequence[int]) -> list[int]:
    return list(dict.fromkeys([*first, *np.argsort(-sizes, kind="stable").tolist()]))


def _divided(ranked: list[int], most: int) -> tuple[list[int], list[Head]]:
    """Those that keep a head of their own, and one head for all the others if there are any."""
    if len(ranked) <= most:
        return ranked, []
    rest = tuple(ranked[most - 1 :])
    # Note: Heads the row or column that stands for the other groups or clusters.
    more = ngettext("{count} more", "{count} more", len(rest))
    return ranked[: most - 1], [Head(rest, more.format(count=whole(len(rest))))]
