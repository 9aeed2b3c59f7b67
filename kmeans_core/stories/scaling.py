"""`scaling`: the best run on the columns as measured, beside the best on standardised ones."""

from dataclasses import dataclass, replace

import numpy as np

from kmeans_core.algorithm.distances import Cloud, inertia, nearest
from kmeans_core.algorithm.lloyd import lloyd
from kmeans_core.algorithm.matching import numbers_like, truth_match
from kmeans_core.algorithm.trace import Trace
from kmeans_core.arrays import Bools, Floats, Ints, sample_rows
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import NothingToShow, counted
from kmeans_core.numbers import number
from kmeans_core.search.request import Request
from kmeans_core.search.survey import Survey, reaches
from kmeans_core.stories.framed import best_of
from kmeans_core.stories.loop import teaching_run
from kmeans_core.stories.story import Note, Story

SHORT_NAME = 18  # characters, which leave room for the rest of a caption
_WORTH_OF_A_SHORT_NAME = 0.04  # as a share of the rows that a plot tells apart
_LEAST_CHANGE = 0.05  # of the rows
_ALIKE = 1.5  # Spreads within this ratio are about the same.
_TIE = 1.03  # So are inertias within this one.
_MUCH_NARROWER = 5
_MOST_TIED = 0.2  # With more of the rows on one value, a column plots as a few lines.
_SAMPLE = 3000
_MOST, NEARLY_ALL = 0.8, 0.95
_WAY_OUT = "Try columns in different units, or the built-in wine."


@dataclass(frozen=True, eq=False)
class Side:
    """The table in one of the two spaces, and its best run there."""

    data: Dataset
    run: Trace
    shares: Floats  # (d,) each column's, of the squared distances between all pairs of rows
    match: float | None  # the share of rows in their true group, if the data has true groups
    has_borders: bool  # whether borders in the plotted columns put every row in its cluster


@dataclass(frozen=True, eq=False, kw_only=True)
class ScalingStory(Story):
    """`data` and `run` are those of the side that `loop` shows with the same options.

    Under `log`, both sides take logarithms, and those are what "measured" means.
    """

    measured: Side
    standardised: Side
    plotted: tuple[int, int]  # the column with the widest spread, and the one drawn against it
    means: Floats  # (d,) as measured
    spreads: Floats  # (d,) standard deviations, 0 for a constant column
    ranges: Floats  # (2, d) the columns' lowest values, and their highest, as measured
    bulk: Floats  # (2, 2) the part of the plotted columns' ranges that a plot frames
    example: int  # the row whose distance is taken apart
    decided_by_widest: float  # the share of rows that the widest column alone assigns as measured

    @property
    def runs_with_data(self) -> tuple[tuple[Trace, Dataset], ...]:
        other = self.measured if self.data.scaled else self.standardised
        return (self.run, self.data), (other.run, other.data)

    @property
    def widest_first(self) -> Ints:
        """The columns that vary."""
        return np.argsort(-self.spreads, kind="stable")[: np.count_nonzero(self.spreads)]

    @property
    def has_stripes(self) -> bool:
        """A column that merely follows another could assign the rows too, so its share counts."""
        return bool(self.measured.shares.max() >= _MOST and self.decided_by_widest >= NEARLY_ALL)

    @property
    def partner(self) -> int | None:
        """The second widest column, where it takes two to outweigh all the others."""
        pair = self.widest_first[:2]
        if self.has_stripes or len(self.widest_first) == 2:
            return None
        return int(pair[1]) if self.measured.shares[pair].sum() >= NEARLY_ALL else None

    @property
    def changed(self) -> Bools:
        """(n,) the rows that change cluster, under the pairing of clusters that moves fewest."""
        return np.asarray(self.measured.run.labels != self.standardised.run.labels)

    @property
    def example_cluster(self) -> int:
        return int(self.measured.run.labels[self.example])

    @property
    def example_gaps(self) -> Floats:
        """(d,) between the example and its centroid, as measured."""
        centroid = self.measured.run.centroids[self.example_cluster]
        return np.asarray(np.abs(self.measured.data.points[self.example] - centroid))


def tell(request: Request) -> ScalingStory:
    data = request.data
    other = replace(data, scaled=not data.scaled)
    measured, standardised = (other, data) if data.scaled else (data, other)
    spreads = np.where(np.ptp(measured.points, axis=0) > 0, measured.points.std(0), 0.0)
    _check_spreads(data, spreads)

    own_run, notes = _run_of_loop(request)
    other_run = _best_run_like(own_run, other)
    before, after = (other_run, own_run) if data.scaled else (own_run, other_run)
    _check_change(measured, before, after)

    widest = int(spreads.argmax())
    plotted = (widest, _second_column(standardised, after, spreads))
    bulk = np.column_stack([_bulk_of_column(measured, column) for column in plotted])
    return ScalingStory(
        data=data,
        runs=(own_run,),
        notes=notes,
        measured=_side(measured, before, spreads**2, plotted),
        standardised=_side(standardised, after, np.sign(spreads), plotted),
        plotted=plotted,
        means=measured.points.mean(0),
        spreads=spreads,
        ranges=np.quantile(measured.points, [0, 1], axis=0),
        bulk=bulk,
        example=_example_row(measured, before, plotted, bulk),
        decided_by_widest=_assigned_by([widest], measured, before),
    )


def _check_spreads(data: Dataset, spreads: Floats) -> None:
    varying = spreads[spreads > 0]
    if len(varying) < 2:
        raise NothingToShow(
            "Scaling changes how columns weigh against each other, so it takes two that vary; "
            f"{data.name} has {len(varying)}. Choose more `columns`."
        )
    if varying.max() < _ALIKE * varying.min():
        raise NothingToShow(
            f"The columns of {data.name} already spread about equally (standard deviations from "
            f"{number(varying.min(), 3)} to {number(varying.max(), 3)}), so their units do not "
            f"decide the clusters. {_way_out(data)}"
        )


def _check_change(measured: Dataset, before: Trace, after: Trace) -> None:
    if before.k == 1:
        raise NothingToShow("One cluster holds every row, scaled or not. Use `k` 2 or more.")
    changed = int((before.labels != after.labels).sum())
    if changed < _LEAST_CHANGE * measured.n:
        raise NothingToShow(
            f"Scaling changes little here: it moves {changed:,} of {counted(measured.n, 'row')} "
            f"to another cluster. {_way_out(measured)}"
        )
    if inertia(measured.points, _means(measured, after), after.labels) <= _TIE * before.inertia:
        raise NothingToShow(
            "The clusters change, but not because of the units: without scaling, both answers "
            f"have about the same inertia. {_way_out(measured)}"
        )


def _way_out(data: Dataset) -> str:
    return "Logarithms already remove the units: leave out `log`." if data.log else _WAY_OUT


def _run_of_loop(request: Request) -> tuple[Trace, tuple[Note, ...]]:
    """A start that ends in a trap is set aside, or the trap would pass for an effect of scaling."""
    run = teaching_run(request)[0]
    if request.open:
        return run, ()
    best = teaching_run(Request(request.data, request.k, palette=request.numbering))[0]
    if reaches(run.inertia, best.inertia):
        return run, ()
    return best, ("The start that was asked for misses the best clusters, so it is not used.",)


def _best_run_like(run: Trace, data: Dataset) -> Trace:
    """The best run on `data`, numbered to agree with a `run` in the other space."""
    survey = Survey(data.points, run.k)
    starts = (survey.best.start, survey.best.centroids, _means(data, run))
    best = min((lloyd(data.points, start) for start in starts), key=lambda each: each.inertia)
    return best.reordered(np.argsort(numbers_like(best.labels, run.labels)))


def _means(data: Dataset, run: Trace) -> Floats:
    """(k, d) of the clusters of a run that may come from the other space."""
    return Cloud(data.points).means(run.labels, run.sizes)


def _side(data: Dataset, run: Trace, variances: Floats, plotted: tuple[int, int]) -> Side:
    return Side(
        data=data,
        run=run,
        shares=variances / variances.sum(),
        match=None if data.truth is None else truth_match(run.labels, data.truth),
        has_borders=data.dimensions == 2 or _assigned_by(list(plotted), data, run) == 1,
    )


def _assigned_by(
    columns: list[int], data: Dataset, run: Trace, rows: Ints | slice = slice(None)
) -> float:
    """The share of rows whose nearest centroid in these columns alone is their own."""
    labels = nearest(data.points[rows][:, columns], run.centroids[:, columns])
    return float((labels == run.labels[rows]).mean())


def _second_column(standardised: Dataset, run: Trace, spreads: Floats) -> int:
    """A narrow one that, with the widest, best tells the standardised clusters apart."""
    widest, rows = int(spreads.argmax()), sample_rows(standardised.n, _SAMPLE)
    columns = np.arange(len(spreads))
    scores = [_assigned_by([widest, each], standardised, run, rows) for each in columns.tolist()]
    tied = [np.unique(each, return_counts=True)[1].max() for each in standardised.values[rows].T]
    is_long = [len(name) > SHORT_NAME for name in standardised.axis_names or standardised.columns]
    return best_of(
        np.array(scores) - np.where(is_long, _WORTH_OF_A_SHORT_NAME, 0),
        (columns != widest) & (spreads > 0),
        _ALIKE * spreads <= spreads[widest],
        np.array(tied) <= _MOST_TIED * len(rows),
        _MUCH_NARROWER * spreads <= spreads[widest],
    )


def _bulk_of_column(data: Dataset, column: int) -> Floats:
    """Each axis has a scale of its own, so each leaves out its own far values."""
    values = data.points[:, [column]]
    low, high = Dataset(values, (data.columns[column],), k=data.k).bulk[:, 0]
    return np.array([low, high] if high > low else [values.min(), values.max()])


def _example_row(data: Dataset, run: Trace, plotted: tuple[int, int], bulk: Floats) -> int:
    """One whose gap in the widest column looks the shorter in the plot, and yet counts for most."""
    rows, columns = sample_rows(data.n, _SAMPLE), list(plotted)
    points, centroids = data.points[rows], run.centroids[run.labels[rows]]
    squares = (points - centroids) ** 2
    widest, whole = squares[:, plotted[0]], squares.sum(1)
    # As shares of the plot's width and height.
    point, centroid = (
        (each[:, columns] - bulk[0]) / np.ptp(bulk, axis=0) for each in (points, centroids)
    )
    across, up = np.abs(point - centroid).T
    is_framed = (np.abs(np.hstack([point, centroid]) - 0.5) <= 0.5).all(1)
    scores = np.minimum(up, 0.45) + np.minimum(across, 0.12)
    is_large = (across > 0.05) & (up > 0.25)
    wishes = (whole > 0, is_framed, 2 * widest > whole, is_large, widest > 0.9 * whole)
    return int(rows[best_of(scores, *wishes)])
