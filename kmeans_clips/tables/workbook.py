"""A spreadsheet as rows of cells: finds the sheet."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any

from kmeans_clips.tables.cells import Kind, kind_of, text_of
from kmeans_clips.tables.grid import Grid, Row, quoted
from kmeans_core.errors import InputError

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx, xlsb and ods; xls
_HEAD_ROWS = 50


def workbook_grid(raw: bytes, name: str, wanted: str | None) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(BytesIO(raw))
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        titles = visible if wanted is None else [_find_sheet(book.sheet_names, wanted, name)]
        sheets = [book.get_sheet_by_name(title, load_merged_cells=False) for title in titles]
    except PasswordError:
        raise InputError(f"{name} is locked by a password. Save a copy without one.") from None
    except (CalamineError, OSError):
        raise InputError(
            f"{name} is a damaged workbook, or another kind of document or archive. "
            "Open it and save the table again as xlsx or CSV."
        ) from None
    sheets = [sheet for sheet in sheets if sheet.start is not None]
    if not sheets:
        raise InputError(f"{name} is empty." if wanted is None else f"Sheet '{wanted}' is empty.")
    # The first sheet that is more than a cover page with a few figures on it.
    counts = [_rows_with_numbers(sheet) for sheet in sheets]
    chosen = next(s for s, count in zip(sheets, counts, strict=True) if count >= max(counts) / 3)
    others = ", ".join(quoted(sheet.name) for sheet in sheets if sheet is not chosen)
    note = f"Read sheet {quoted(chosen.name)}; --sheet chooses another ({others})."
    return Grid(name, lambda: _rows(chosen), None, (note,) if others else ())


def _find_sheet(titles: list[str], wanted: str, name: str) -> str:
    for title in titles:
        if title.strip().casefold() == wanted.strip().casefold():
            return title
    if wanted.isdecimal() and 1 <= int(wanted) <= len(titles):
        return titles[int(wanted) - 1]
    choices = ", ".join(map(quoted, titles))
    raise InputError(f"{name} has no sheet {quoted(wanted)}. Give --sheet one of: {choices}.")


def _rows(sheet: Any) -> Iterator[Row]:
    return (list(map(text_of, row)) for row in sheet.iter_rows())


def _rows_with_numbers(sheet: Any) -> int:
    head = islice(filter(any, _rows(sheet)), _HEAD_ROWS)
    return sum(any(kind_of(cell) is Kind.NUMBER for cell in row) for row in head)
