"""From settings to a data set and a request."""

from dataclasses import replace
from pathlib import Path

from kmeans_clips.files import user_path
from kmeans_clips.notes import errors_with_options
from kmeans_clips.settings import DataSettings, RunSettings
from kmeans_clips.start_rows import start_values
from kmeans_core.data.builtin import BUILT_IN
from kmeans_core.data.dataset import Dataset, Reason
from kmeans_core.data.skew import skewed_columns
from kmeans_core.errors import InputError, counted
from kmeans_core.search.request import Request
from kmeans_scenes.terms import plural_of

_LEFT_OUT: dict[Reason, str] = {
    "heading": "units or column names",
    "remark": "a comment or footnote",
    "summary": "a total or other summary, as the numbers show",
    "no_group": "no true group",
    "not_in_rows": "not among --rows",
}


def source_file(settings: DataSettings) -> Path | None:
    """The file that the settings name, if it is one. `./iris` is a file; `iris` is built in."""
    if settings.data is None or settings.data in (*BUILT_IN, "-"):
        return None
    return user_path(settings.data)


@errors_with_options()
def load_data(settings: DataSettings, table: object = None) -> Dataset:
    """`table`, an array or a data frame, takes the place of `settings.data`."""
    built_in = table is None and settings.data in BUILT_IN
    if settings.rows and (built_in or table is not None):
        raise InputError("--rows numbers the rows of a file. Leave it out for this data.")
    data = _built_in(settings) if built_in else _read(settings, table)
    if settings.axis_names and len(settings.axis_names) != data.dimensions:
        raise InputError(
            f"--axis-names needs {counted(data.dimensions, 'name')}, one for each column, "
            f"not {len(settings.axis_names)}."
        )
    if settings.noun:
        singular, *plural = settings.noun
        named = replace(data, singular=singular, noun=plural[0] if plural else plural_of(singular))
        data = named.with_row_numbers(data.row_numbers)
    scaled = data.scaled if built_in else data.dimensions > 1
    return replace(
        data,
        scaled=scaled if settings.scale is None else settings.scale,
        log=settings.log,
        axis_names=tuple(name.strip() for name in settings.axis_names) or None,
        show_axes=data.show_axes or bool(settings.axis_names),
    ).with_row_numbers(data.row_numbers)


@errors_with_options()
def make_request(settings: RunSettings, data: Dataset) -> Request:
    start = None if settings.start is None else start_values(settings.start, data)
    k = settings.k
    if k is None and start is None and data.k is None:
        k = len(settings.names) or None
    request = Request.checked(data, k, settings.init, settings.seed, settings.restarts, start)
    if settings.names and len(settings.names) != request.k:
        raise InputError(
            f"--names needs {counted(request.k, 'name')}, one for each cluster, not "
            f"{len(settings.names)}. An empty one, as in A,,C, leaves a cluster unnamed."
        )
    return request


def reading_report(data: Dataset) -> list[str]:
    """What was read, so that a misreading shows before a class sees it."""
    gaps = len(data.left_out.get("gap", ()))
    dropped = f"; dropped {counted(gaps, 'row')} with a gap" if gaps else ""
    names = list(data.columns)
    if data.log:
        pairs = zip(names, data.log_of_one_plus, strict=True)
        names = [f"log(1 + {name})" if has_zero else f"log({name})" for name, has_zero in pairs]
    if len(names) > 16:
        names[14:] = [f"and {len(names) - 14} more"]
    scaling = " (standardised)" if data.scaled else ""
    read = f"Read {counted(data.n, 'row')} of {', '.join(names)} from {data.name}"
    lines = [f"{read}{scaling}{dropped}.", *data.notes]
    for reason, explanation in _LEFT_OUT.items():
        if rows := data.left_out.get(reason):
            more = f" and {len(rows) - 5:,} more" if rows[5:] else ""
            listed = f"{'rows' if rows[1:] else 'row'} {', '.join(map(str, rows[:5]))}{more}"
            lines.append(f"Left out {listed}: {explanation}.")
    return lines + _advice_on_skew(data)


def _advice_on_skew(data: Dataset) -> list[str]:
    skewed = [] if data.is_built_in else skewed_columns(data)
    # A logarithm is taken of every column, so a few among many are not reason enough.
    if 4 * len(skewed) < data.dimensions:
        return []
    more = f" and {len(skewed) - 3} more" if skewed[3:] else ""
    return [
        f"{', '.join(skewed[:3])}{more} {'are' if skewed[1:] else 'is'} heavily skewed, so a few "
        "large values steer the clusters. Try --log."
    ]


def _read(settings: DataSettings, table: object) -> Dataset:
    from kmeans_clips.tables import read_file, read_object

    columns, truth, label = settings.columns, settings.truth, settings.label
    if table is not None:
        return read_object(table, columns=columns, truth=truth, label=label)
    path = source_file(settings)
    if path and not path.exists() and not path.suffix and len(path.parts) == 1:
        raise InputError(f"There is no file '{path}'. Built-in data: {', '.join(BUILT_IN)}.")
    return read_file(
        path,
        columns=columns,
        rows=settings.rows,
        truth=truth,
        label=label,
        sheet=settings.sheet,
        header=settings.header,
        separator=settings.separator,
        decimal=settings.decimal,
        encoding=settings.encoding,
    )


def _built_in(settings: DataSettings) -> Dataset:
    data = BUILT_IN[str(settings.data)]()
    if settings.truth or settings.label:
        raise InputError(
            f"'{data.name}' is built in and brings its true groups: leave out --truth and --label."
        )
    if not settings.columns:
        return data
    from kmeans_clips.tables import read_object

    table = dict(zip(data.columns, data.values.T, strict=True))
    chosen = read_object(table, columns=settings.columns)
    return replace(data, values=chosen.values, columns=chosen.columns, table=chosen.table)
