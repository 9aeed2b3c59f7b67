import pytest

from kmeans_core.errors import InputError


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("country,2019,2020\nChad,5.5,6\nPeru,7,8\n", ("2019", "2020")),
        ("2019,2020\n5.5,6\n7,8\n", ("2019", "2020")),
        ("area,2020\n5.5,6\n7,8\n", ("area", "2020")),
        (",0,1\n0,5.5,6\n1,7,8\n", ("0", "1")),
        ("Na,K\n5.5,6\n7,8\n", ("Na", "K")),
        ("Mean weight  Mean age\n5.5  6\n7    8\n", ("Mean weight", "Mean age")),
        ("Survey 2024\nx y\n5.5 6\n7 8\n", ("x", "y")),
        ("Survey of spring 2024\n5.5 6\n7 8\n", ("column 1", "column 2")),
        ("Person,,Exam\nname,age,score\nAnn,5.5,6\nBob,7,8\n", ("age", "score")),
    ],
)
def test_headers(read, text, columns):
    data = read(text)
    assert (data.columns, data.values.tolist()) == (columns, [[5.5, 6], [7, 8]])


def test_rows_above_a_repeated_header_are_kept(read):
    assert read("name,x\nAnn,1\nBob,5\n\nname,x\nCy,3\n").values.tolist() == [[1], [5], [3]]


def test_years_as_data(read):
    assert read("2019,2020\n2001,2005\n1990,1999\n").n == 3
    assert read("2019,5\n2020,7\n2024,1\n").n == 3


def test_a_first_row_that_could_be_either_needs_the_option(read):
    text = "2019,2020\n1700,2400\n900,2100\n"
    with pytest.raises(InputError, match=r"Row 1 .* --header or --no-header"):
        read(text)
    assert read(text, header=True).values.tolist() == [[1700, 2400], [900, 2100]]
    assert read(text, header=False).values[0].tolist() == [2019, 2020]


@pytest.mark.parametrize("separator", ["\n", ",", ", ", " "])
def test_a_bare_list_is_one_column(read, separator):
    assert read(separator.join("123456")).values.tolist() == [[1], [2], [3], [4], [5], [6]]


def test_a_last_row_that_adds_up_by_chance_is_kept(read):
    assert read("x,y\n0,0\n0,1\n1,0\n1,1\n").notes == ()
    data = read("x,y\n1,1\n1,2\n2,1\n4,4\n")
    assert data.n == 4
    assert data.notes[0].startswith("Kept row 5")


def test_a_total_in_any_language_is_found_by_its_sums(read):
    data = read("nimi,x\n" + "Aino,2\nEero,5\n" * 4 + "Yhteensä,28\n", label="nimi")
    assert (data.values.max(), data.names[-1], data.rows_dropped) == (5, "Eero", 0)


def test_a_rating_called_average_is_data(read):
    assert read("rating,x\nAverage,2\nGood,5\nAverage,3\n").n == 3


def test_a_footer_is_found_wherever_a_chunk_ends(read):
    for rows in (8191, 8192, 8221, 8222):
        data = read("x,y\n" + "1.5,2\n" * rows + "\nSource: a survey, spring, 2024\n")
        assert (data.n, data.rows_dropped) == (rows, 0)


def test_a_short_row_has_gaps_at_its_end(read):
    data = read("x,y\n1.5,2\n3\n5,6\n")
    assert (data.values.tolist(), data.rows_dropped) == ([[1.5, 2], [5, 6]], 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,2\n1,200,3\n5,6\n", "Row 3 of table.csv has 3 cells where the table has 2"),
        ("x y z\n1 2 3\n4 6\n7 8 9\n", "Row 3 of table.csv has 2 cells"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "names 2 columns, but the rows below have 4"),
        ("x,y\n7,5,2\n3,5,4\n", "names 2 columns, but the rows below have 3"),
        ('x,name\n1,Ann\n2,"Bob\n3,Cy\n', "Row 3 of table.csv has a quotation mark"),
    ],
)
def test_cells_that_could_land_in_the_wrong_column_are_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text, "1")
