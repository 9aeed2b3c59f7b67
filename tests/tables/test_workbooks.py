import pytest

from kmeans_clips.tables import read_file
from kmeans_clips.tables.sheets import sheet_of
from kmeans_core.errors import InputError

TABLE = [["ID#", "x", "y"], [1, 1.234, 5], [2, 850, 7], [5, 2.125, 9]]
VALUES = [[1.234, 5], [850, 7], [2.125, 9]]


def test_stored_numbers_are_never_ambiguous(workbook):
    data = read_file(workbook(data=TABLE))
    assert (data.name, data.columns, data.values.tolist()) == ("book.xlsx", ("x", "y"), VALUES)


def test_numbers_typed_as_text_beside_stored_ones(workbook):
    data = read_file(workbook(data=[*TABLE, [6, "2,5", "4"]]))
    assert data.values.tolist() == [*VALUES, [2.5, 4]]


def test_a_table_away_from_the_corner_keeps_the_sheets_row_numbers(workbook):
    rows = [[], [None, "Report"], [], *([None, *row] for row in TABLE)]
    data = read_file(workbook(data=[*rows, [None, "Total", 853.359, 21]]))
    assert data.values.tolist() == VALUES
    with pytest.raises(InputError, match=r"Row 8 of book\.xlsx has 'abc' in 'y'"):
        read_file(workbook(data=[*rows, [None, 6, 1, "abc"]]))


def test_sheets(workbook):
    path = workbook(About=[["A survey"]], Blank=[], Spring=TABLE, Autumn=[["z"], [4], [6]])
    data = read_file(path)
    assert data.values.tolist() == VALUES
    assert data.notes[0] == "Read sheet 'Spring'; --sheet chooses another ('About', 'Autumn')."
    assert read_file(path, sheet="autumn").columns == read_file(path, sheet="4").columns == ("z",)
    with pytest.raises(InputError, match=r"no sheet 'Winter'.*'Spring', 'Autumn'"):
        read_file(path, sheet="Winter")
    with pytest.raises(InputError, match="'Blank' is empty"):
        read_file(path, sheet="Blank")


def test_the_content_decides_and_not_the_extension(workbook, read):
    assert read(workbook(data=TABLE).read_bytes()).values.tolist() == VALUES


def test_a_damaged_workbook(workbook, read):
    whole = workbook(data=TABLE).read_bytes()
    for damaged in (whole[:300], whole.replace(b"<v>", b"<w>"), b"\xd0\xcf\x11\xe0" + bytes(600)):
        with pytest.raises(InputError, match="damaged workbook"):
            read(damaged)


@pytest.mark.parametrize("mark", ".,")
def test_stored_numbers_are_written_out_with_the_mark_that_was_asked_for(workbook, mark):
    book = workbook(A=[["x", "code"], [-1.5, "v1.5"], [2, None], [None, "v3"]])
    _, decimal_mark, ((places, columns),) = sheet_of(read_file(book, decimal=mark))
    assert (decimal_mark, list(places)) == (mark, [0, 1, -1])
    assert columns == [[f"-1{mark}5", "2", ""], ["v1.5", "", "v3"]]
