"""A file or standard input as a `Dataset`."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import dropwhile, islice
from pathlib import Path

import numpy as np

from kmeans_clips.decoding import decode
from kmeans_clips.files import read_bytes
from kmeans_clips.tables.arff import ARFF_OPENING, arff_grid
from kmeans_clips.tables.assemble import Cells, assemble, groups_or_gaps
from kmeans_clips.tables.body import Body
from kmeans_clips.tables.cells import is_gap
from kmeans_clips.tables.columns import SAMPLE_ROWS, Choice, Column, choose
from kmeans_clips.tables.convert import NumberColumn
from kmeans_clips.tables.decimal_mark import settle_decimal_mark, usual_decimal_mark
from kmeans_clips.tables.delimited import text_grid
from kmeans_clips.tables.grid import Grid, check_size, quoted
from kmeans_clips.tables.layout import Layout, find_layout
from kmeans_clips.tables.row_ranges import RowRanges, rows_option
from kmeans_clips.tables.summaries import Label, find_summaries, labels_in
from kmeans_clips.tables.whole import WholeTable
from kmeans_clips.tables.workbook import WORKBOOK_SIGNATURES, workbook_grid
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import InputError


def read_file(
    source: str | os.PathLike[str] | None,
    *,
    columns: Sequence[str] = (),
    rows: str | Iterable[int | str] = (),
    truth: str | None = None,
    label: str | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Read delimited text, ARFF or a workbook, unscaled. A `source` of None is standard input.

    `columns` holds names, positions from 1, ranges such as "1-4", or just "all".
    Raises `InputError` for anything that is wrong with the file or ambiguous in it.
    """
    if decimal not in (None, ".", ","):
        raise InputError(f"--decimal takes . or , and not {quoted(decimal or '')}.")
    rows = rows if isinstance(rows, str) else ",".join(map(str, rows))
    wanted = RowRanges(rows) if rows else None
    path = None if source is None else Path(source)
    name, raw = path.name if path else "standard input", read_bytes(path)
    if raw.startswith(WORKBOOK_SIGNATURES):
        grid = workbook_grid(raw, name, sheet)
    elif sheet is not None:
        raise InputError(f"{name} is not a workbook, so it has no sheets. Leave out --sheet.")
    elif ARFF_OPENING.match(text := decode(raw, name, encoding), endpos=100_000):
        grid, header = arff_grid(text, name), True
    else:
        grid = text_grid(text, name, separator, decimal)
    del raw
    layout = find_layout(grid, header, wanted)
    body = Body(grid, layout, wanted)
    table = _sample_columns(layout, body)
    choice = choose(name, table, columns, truth, label)
    data = _read_body(grid, body, table, choice, decimal)

    def mark_of(column: Column) -> str:
        rest = [other.index for other in table if other.is_numeric and other is not column]
        return decimal or settle_decimal_mark(grid, body, [column.index], rest)

    def usual_mark() -> str:
        return decimal or usual_decimal_mark(grid, table)

    every_row = partial(body.chunks, unwanted_too=True)
    whole = WholeTable(table, choice, every_row, data.row_numbers, mark_of, usual_mark)
    notes = (*grid.notes, *layout.notes, *data.notes, *body.notes)
    return replace(data, notes=notes, table=whole).with_row_numbers(data.row_numbers)


def _sample_columns(layout: Layout, body: Body) -> list[Column]:
    headings: Sequence[str | None] = layout.header or (None,) * layout.width
    samples: list[list[str]] = [[] for _ in headings]
    for _, columns in body.chunks():
        for at, cells in enumerate(columns):
            if not samples[at] and not all(map(is_gap, set(cells))):
                samples[at] = list(islice(dropwhile(is_gap, cells), SAMPLE_ROWS))
        # A column may start late. An unnamed one at the end is only a trailing separator.
        if all(samples[:-1]) and (samples[-1] or not headings[-1]):
            break
    return [Column(at, headings[at], sample) for at, sample in enumerate(samples)]


def _read_body(
    grid: Grid, body: Body, table: list[Column], choice: Choice, decimal: str | None
) -> Dataset:
    chosen = [column.index for column in choice.columns]
    rest = [column.index for column in table if column.is_numeric and column.index not in chosen]
    mark = cache(lambda: decimal or settle_decimal_mark(grid, body, chosen, rest))
    blocks, numbers, groups, names = [], list[int](), list[str](), list[str]()

    def without(*rows: int, last: int | None = None) -> str:
        return rows_option(numbers[0], last, set(rows).union(*body.left_out.values()))

    converters = [NumberColumn(grid.name, column, mark, without) for column in choice.columns]
    may_label = [c.index for c in table if not body.wanted and (c.index == 0 or not c.is_numeric)]
    labels: dict[int, Label] = {}
    for rows, cells in body.chunks():
        groups += cells[choice.truth.index] if choice.truth else []
        names += cells[choice.label.index] if choice.label else []
        for index in may_label:
            for at, found in labels_in(cells[index], index, index in chosen):
                if found.insists or len(numbers) + at not in labels:
                    labels[len(numbers) + at] = found
                cells[index][at] = ""  # So that a label among numbers is not an error yet.
        numbers += rows
        check_size(grid.name, max(len(numbers), 0 if body.wanted else grid.least_rows), len(chosen))
        pairs = zip(converters, chosen, strict=True)
        blocks.append(np.column_stack([each.convert(cells[at], rows) for each, at in pairs]))
    if not blocks:
        raise InputError(f"{grid.name} has no rows of numbers.")
    values = np.concatenate(blocks)
    blocks.clear()

    summaries, doubts = ([], []) if body.wanted else find_summaries(values, labels)
    body.left_out["summary"] = {numbers[at] for at in summaries}
    groups, unsure = groups_or_gaps(groups, table)
    if not body.wanted and (rows := [numbers[at] for at in doubts or unsure]):
        text = labels.get(doubts[0], [""])[0] if doubts else groups[unsure[0]]
        either = (
            "data or a summary of other rows" if doubts else "in a group of that name, or in none"
        )
        raise InputError(
            f"Row {rows[0]} of {grid.name}{f' ({quoted(text)})' if text else ''} could be {either}"
            f"{f', as could {len(rows) - 1:,} more' if rows[1:] else ''}. If it is data, add "
            f"{without(last=numbers[-1])}. If not, add {without(*rows, last=numbers[-1])}."
        )
    return assemble(grid.name, choice, Cells(numbers, values, groups, names), body.left_out)
