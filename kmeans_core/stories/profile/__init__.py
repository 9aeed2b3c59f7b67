"""`profile`: the clusters in which `loop` ends, described in the file's own units."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from kmeans_core.algorithm.distances import costs
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import MAX_MAGNITUDE, Dataset
from kmeans_core.search.request import Request
from kmeans_core.stories.loop import teaching_run
from kmeans_core.stories.profile.columns import Column, share_between
from kmeans_core.stories.profile.newcomer import Newcomer
from kmeans_core.stories.story import Story

_MOST_COLUMNS = 5
_MOST_WITH_UNUSED = 4  # Columns that were not clustered are not worth a crowded table.
_APART = 0.5  # standard deviations from the other rows, at which a mean sets a cluster apart
_LEAST_OTHERS = 0.4  # A cluster that holds nearly all rows is the average, whatever the rest are.


class Standing(IntEnum):
    """Of a cluster's mean: among those of the others, or else against the mean of all."""

    HIGHEST = 0
    LOWEST = 1
    HIGH = 2
    LOW = 3


@dataclass(frozen=True, eq=False)
class Trait:
    """A clustered column that sets a cluster apart."""

    column: Column
    standing: Standing
    strength: float  # in standard deviations


@dataclass(frozen=True, eq=False)
class Profile:
    """One cluster. With no traits at all it is near the average in every clustered column."""

    size: int
    typical: int  # its row nearest to its centroid
    traits: tuple[Trait, ...]  # in the columns shown, strongest first
    hidden_trait: Trait | None  # if it has none there, its strongest in another


@dataclass(frozen=True, eq=False, kw_only=True)
class ProfileStory(Story):
    columns: tuple[Column, ...]  # those shown: clustered ones in the table's order, then unused
    profiles: tuple[Profile, ...]
    newcomer: Newcomer

    @property
    def used(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.is_used)

    @property
    def shows_every_column(self) -> bool:
        return len(self.used) == self.data.dimensions

    @property
    def most_distinct(self) -> int:
        """The cluster that its two strongest traits set furthest apart."""
        strengths = [sum(trait.strength for trait in each.traits[:2]) for each in self.profiles]
        return int(np.argmax(strengths))


def tell(request: Request) -> ProfileStory:
    data = request.data
    run, notes = teaching_run(request)
    ranked = _by_difference(list(data.points.T), run)  # on logarithms, if k-means saw those
    columns = {i: Column.of(data.columns[i], i, data.values[:, i], run) for i in ranked}
    shown = [columns[i] for i in sorted(ranked[:_MOST_COLUMNS])]
    hidden = [columns[i] for i in ranked[_MOST_COLUMNS:]]
    if data.log:
        notes += ("The table gives plain means in the file's units, not means of logarithms.",)
    return ProfileStory(
        data=data,
        runs=(run,),
        notes=notes,
        columns=(*shown, *_unused(data, run, _MOST_WITH_UNUSED - len(shown))),
        profiles=_profiles(data, run, shown, hidden),
        newcomer=Newcomer.among(data, run),
    )


def _by_difference(columns: list[Floats], run: Trace) -> list[int]:
    """Their indices, beginning with the one in which the clusters differ most."""
    shares = [round(share_between(values, run), 12) for values in columns]
    return sorted(range(len(columns)), key=lambda i: -shares[i])


def _unused(data: Dataset, run: Trace, room: int) -> list[Column]:
    if room <= 0:
        return []
    others = [
        (name, values)
        for name, values in data.other_columns().items()
        if len(np.unique(values[~np.isnan(values)])) > 1
        and np.nanmax(np.abs(values)) < MAX_MAGNITUDE
    ]
    chosen = sorted(_by_difference([values for _, values in others], run)[:room])
    return [Column.of(others[i][0], None, others[i][1], run) for i in chosen]


def _profiles(
    data: Dataset, run: Trace, shown: list[Column], hidden: list[Column]
) -> tuple[Profile, ...]:
    labels = run.labels
    squares = costs(data.points, run.centroids, labels)
    profiles = []
    for j, size in enumerate(run.sizes.tolist()):
        typical = int(np.where(labels == j, squares, np.inf).argmin())
        traits = _traits(shown, j, size / data.n)
        elsewhere = () if traits else _traits(hidden, j, size / data.n)
        profiles.append(Profile(size, typical, traits, elsewhere[0] if elsewhere else None))
    return tuple(profiles)


def _traits(columns: list[Column], j: int, share: float) -> tuple[Trait, ...]:
    """Of cluster j, which holds this share of the rows."""
    traits = []
    for column in columns:
        mean = column.means[j]
        if not column.spread:
            continue
        # A large cluster pulls the mean of all towards itself, so it is measured against the rest.
        strength = abs(mean - column.overall) / column.spread / max(1 - share, _LEAST_OTHERS)
        # What the figures do not show is left unsaid, unless "near the average" would be false.
        if strength >= (2 * _APART if column.looks_equal(mean, column.overall) else _APART):
            traits.append(Trait(column, _standing(column, j), float(strength)))
    return tuple(sorted(traits, key=lambda trait: -trait.strength))


def _standing(column: Column, j: int) -> Standing:
    mean, others = column.means[j], np.delete(column.means, j)
    if mean > column.overall:
        leads = mean > others.max() and not column.looks_equal(mean, others.max())
        return Standing.HIGHEST if leads else Standing.HIGH
    trails = mean < others.min() and not column.looks_equal(mean, others.min())
    return Standing.LOWEST if trails else Standing.LOW
