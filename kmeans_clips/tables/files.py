"""A file or standard input as a `Dataset`."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from kmeans_clips.tables.assemble import assemble
from kmeans_clips.tables.body import Body, Chunk
from kmeans_clips.tables.cells import is_gap
from kmeans_clips.tables.columns import SAMPLE_ROWS, Choice, Column, choose
from kmeans_clips.tables.convert import NumberColumn
from kmeans_clips.tables.decimal_mark import settle_decimal_mark
from kmeans_clips.tables.delimited import text_grid
from kmeans_clips.tables.grid import Grid, check_size, filled, quoted
from kmeans_clips.tables.layout import Layout, find_layout
from kmeans_clips.tables.source import decode, load
from kmeans_clips.tables.workbook import is_workbook, workbook_grid
from kmeans_core.arrays import Floats
from kmeans_core.dataset import Dataset
from kmeans_core.errors import InputError


def read_file(
    source: Path | None,
    *,
    columns: Sequence[str] = (),
    truth: str | None = None,
    label: str | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Read delimited text or a workbook, unscaled. A `source` of None is standard input.

    `columns` holds names, positions from 1, ranges such as "1-4", or just "all".
    Raises `InputError` for anything that is wrong with the file or ambiguous in it.
    """
    if decimal not in (None, ".", ","):
        raise InputError(f"--decimal takes . or , and not {quoted(decimal or '')}.")
    grid = _open(source, sheet, decimal, encoding)
    layout = find_layout(grid, header)
    table = _sample_columns(grid, layout)
    choice = choose(grid.name, table, columns, truth, label)
    return _read_body(grid, layout, table, choice, decimal)


def _open(
    source: Path | None, sheet: str | None, decimal: str | None, encoding: str | None
) -> Grid:
    name = "standard input" if source is None else source.name
    raw = load(source)
    if is_workbook(raw):
        return workbook_grid(raw, name, sheet)
    if sheet is not None:
        raise InputError(f"{name} is not a workbook, so it has no sheets. Leave out --sheet.")
    return text_grid(decode(raw, name, encoding), name, decimal)


def _sample_columns(grid: Grid, layout: Layout) -> list[Column]:
    chunks = iter(Body(grid, layout))
    first = next(chunks, None)
    if first is None:
        raise InputError(f"{grid.name} has no rows of numbers.")
    head = Chunk(first.rows[:SAMPLE_ROWS])
    samples = [head.column(index) for index in range(layout.width)]
    headings: Sequence[str | None] = layout.header or (None,) * layout.width
    # A column may start late. An unnamed one at the end is only a trailing separator.
    late = [
        index
        for index, sample in enumerate(samples)
        if all(map(is_gap, sample)) and (headings[index] or index < layout.width - 1)
    ]
    chunk: Chunk | None = first
    while late and chunk is not None:
        for index in late:
            cells = filter(None, chunk.column(index))
            samples[index] = [cell for cell in cells if not is_gap(cell)][:SAMPLE_ROWS]
        late = [index for index in late if not samples[index]]
        chunk = next(chunks, None)
    return [Column(index, headings[index], sample) for index, sample in enumerate(samples)]


def _read_body(
    grid: Grid, layout: Layout, table: list[Column], choice: Choice, decimal: str | None
) -> Dataset:
    notes = [*grid.notes, *layout.notes, *choice.notes]
    chosen = [column.index for column in choice.columns]

    @cache
    def decimal_mark() -> str:
        if decimal is not None:
            return decimal
        others = [c.index for c in table if c.index not in chosen and c.is_numeric]
        mark, mark_notes = settle_decimal_mark(grid, Body(grid, layout), chosen, others)
        notes.extend(mark_notes)
        return mark

    converters = [NumberColumn(grid.name, c.title, decimal_mark) for c in choice.columns]
    body = Body(grid, layout)
    blocks: list[Floats] = []
    truth: list[str] = []
    labels: list[str] = []
    rows = 0
    for chunk in body:
        rows += len(chunk.rows)
        check_size(grid.name, max(rows, grid.least_rows), len(chosen))
        block = np.empty((len(chunk.rows), len(chosen)))
        for at, converter in enumerate(converters):
            block[:, at] = converter.convert(chunk.column(chosen[at]), chunk.row_numbers)
        blocks.append(block)
        if choice.truth is not None:
            truth += chunk.column(choice.truth.index)
        if choice.label is not None:
            labels += chunk.column(choice.label.index)
    values = np.concatenate(blocks)
    blocks.clear()
    notes += body.notes

    if _ends_with_sums(values):
        last = f"row {chunk.row_numbers[-1]} ({quoted(chunk.rows[-1])})"
        labelled = "total" in "".join(chunk.rows[-1]).lower()
        # In a short table it can be chance: (1, 1), (1, 2), (2, 1), (4, 4).
        if labelled or filled(chunk.rows[-1]) < filled(chunk.rows[0]) or len(values) >= 8:
            notes.append(f"Left out {last}, the sum of the rows above it.")
            values, truth, labels = values[:-1], truth[:-1], labels[:-1]
        else:
            notes.append(f"Kept {last}, the sum of the rows above it; delete it if it is a total.")
    return assemble(grid.name, choice, values, truth, labels, notes)


def _ends_with_sums(values: Floats) -> bool:
    stated = ~np.isnan(values[-1])
    if len(values) < 4 or not stated.any():
        return False
    # Rules out nearly every table without a pass over it, and a last row of zeros too.
    if not (np.abs(values[-1]) > np.abs(np.nan_to_num(values[-4:-1])).max(axis=0)).any():
        return False
    with np.errstate(over="ignore", invalid="ignore"):
        sums = np.sum(values[:-1], axis=0, where=~np.isnan(values[:-1]))
        return bool(np.allclose(values[-1, stated], sums[stated], rtol=1e-3, atol=0))
