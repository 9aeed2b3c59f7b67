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
_CLEAR_LEAD = 0.5  # standard deviations beyond every other cluster's mean, at which one stands out
_LEAST_OTHERS = 0.4  # A cluster that holds nearly all rows is the average, whatever the rest are.
# As shares of the strength of a cluster's strongest trait:
_WORTH_SAYING = 0.5
_AS_TELLING = 0.75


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
    lead: float  # in the same, beyond the next cluster's mean; negative if another lies further out

    @property
    def is_high(self) -> bool:
        return self.standing in (Standing.HIGHEST, Standing.HIGH)

    @property
    def is_extreme(self) -> bool:
        return self.standing in (Standing.HIGHEST, Standing.LOWEST)

    @property
    def stands_out(self) -> bool:
        """Whether the cluster is the highest or the lowest, and no other comes close."""
        return self.is_extreme and self.lead >= _CLEAR_LEAD


@dataclass(frozen=True, eq=False)
class Profile:
    """One cluster. With no traits at all it is near the average in every clustered column."""

    size: int
    typical: int  # its row nearest to its centroid
    traits: tuple[Trait, ...]  # its main ones in the columns shown: at most two, strongest first
    hidden_trait: Trait | None  # its strongest, if the table has no room for one as telling


@dataclass(frozen=True, eq=False, kw_only=True)
class ProfileStory(Story):
    columns: tuple[Column, ...]  # those shown: clustered ones in the table's order, then unused
    ranked: tuple[Column, ...]  # the same, with the most telling first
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
        strengths = [sum(trait.strength for trait in each.traits) for each in self.profiles]
        return int(np.argmax(strengths))

    @property
    def largest(self) -> int:
        return int(self.run.sizes.argmax())

    def easiest_to_name(self, count: int) -> int:
        """Of the first `count` clusters, the largest of those with the most traits."""
        merits = [(len(each.traits), each.size) for each in self.profiles[:count]]
        return merits.index(max(merits))

    @property
    def most_varied(self) -> tuple[int, Column] | None:
        """The cluster and column whose members differ most, if any do. A trait is preferred."""

        def merit(pair: tuple[int, Column]) -> tuple[bool, bool, float]:
            j, column = pair
            is_trait = any(trait.column is column for trait in self.profiles[j].traits)
            ends = column.extremes[j]
            return bool(column.holds(ends).all()), is_trait, float(np.ptp(column.along(ends)))

        pairs = [
            (j, column)
            for column in self.used
            for j, (least, most) in enumerate(column.extremes)
            if least < most and not column.looks_equal(least, most)
        ]
        return max(pairs, key=merit, default=None)


def tell(request: Request) -> ProfileStory:
    data = request.data
    run, notes = teaching_run(request)
    order = _by_difference(list(data.points.T), run)  # on logarithms, if k-means saw those
    columns = [Column.of(data.columns[i], i, data.values[:, i], run) for i in order]
    traits = [_traits(columns, j, size / data.n) for j, size in enumerate(run.sizes.tolist())]
    shown = _most_telling(columns, traits, run)
    unused = _unused(data, run, _MOST_WITH_UNUSED - len(shown))
    if data.log:
        notes += ("The table gives plain means in the file's units, not means of logarithms.",)
    return ProfileStory(
        data=data,
        runs=(run,),
        notes=notes,
        columns=(*sorted(shown, key=lambda column: column.index or 0), *unused),
        ranked=(*shown, *unused),
        profiles=_profiles(data, run, shown, traits),
        newcomer=Newcomer.among(data, run),
    )


def _by_difference(columns: list[Floats], run: Trace) -> list[int]:
    """Their indices, beginning with the one in which the clusters differ most."""
    shares = [round(share_between(values, run), 12) for values in columns]
    return sorted(range(len(columns)), key=lambda i: -shares[i])


def _most_telling(
    columns: list[Column], traits: list[tuple[Trait, ...]], run: Trace
) -> list[Column]:
    """Of the ranked columns, first those that some cluster needs, the larger clusters' first."""
    rows_served = dict.fromkeys(columns, 0)
    for own, size in zip(traits, run.sizes.tolist(), strict=True):
        if own:
            rows_served[min(_telling(own), key=columns.index)] += size
    return sorted(columns, key=lambda column: -rows_served[column])[:_MOST_COLUMNS]


def _telling(traits: tuple[Trait, ...]) -> list[Column]:
    """The columns that set a cluster apart about as well as any does."""
    return [trait.column for trait in traits if trait.strength >= _AS_TELLING * traits[0].strength]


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
    data: Dataset, run: Trace, shown: list[Column], traits: list[tuple[Trait, ...]]
) -> tuple[Profile, ...]:
    labels = run.labels
    squares = costs(data.points, run.centroids, labels)
    profiles = []
    for j, own in enumerate(traits):
        typical = int(np.where(labels == j, squares, np.inf).argmin())
        seen = [trait for trait in own if trait.column in shown]
        main = tuple(each for each in seen[:2] if each.strength >= _WORTH_SAYING * own[0].strength)
        hidden = own[0] if own and set(_telling(own)).isdisjoint(shown) else None
        profiles.append(Profile(int(run.sizes[j]), typical, () if hidden else main, hidden))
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
            traits.append(Trait(column, _standing(column, j), float(strength), _lead(column, j)))
    return tuple(sorted(traits, key=lambda trait: -trait.strength))


def _lead(column: Column, j: int) -> float:
    outwards = column.means * np.sign(column.means[j] - column.overall)
    return float(outwards[j] - np.delete(outwards, j).max()) / column.spread


def _standing(column: Column, j: int) -> Standing:
    mean, others = column.means[j], np.delete(column.means, j)
    if mean > column.overall:
        leads = mean > others.max() and not column.looks_equal(mean, others.max())
        return Standing.HIGHEST if leads else Standing.HIGH
    trails = mean < others.min() and not column.looks_equal(mean, others.min())
    return Standing.LOWEST if trails else Standing.LOW
