import pytest

from kmeans_core.errors import InputError

SURVEY_EXPORT = """ResponseId,Q1,Q2
Response ID,How old are you?,How tall are you?
"{""ImportId"":""_recordId""}","{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"
R_a,5.5,6
R_b,7,8
"""


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("country,2019,2020\nChad,5.5,6\nPeru,7,8\n", ("2019", "2020")),
        ("2019,2020\n5.5,6\n7,8\n", ("2019", "2020")),
        ("area,2020\n5.5,6\n7,8\n", ("area", "2020")),
        (",0,1\n0,5.5,6\n1,7,8\n", ("0", "1")),
        ("geo,2005.0,2006.0\nChad,5.5,6\nPeru,7,8\n", ("2005.0", "2006.0")),
        ("Rows,2,\n\ngeo,2005,2006\nChad,5.5,6\nPeru,7,8\n", ("2005", "2006")),
        ("GDP, by year\ngeo,2005,2006\nChad,5.5,6\nPeru,7,8\n", ("2005", "2006")),
        ("Survey, spring\n\nx,y\n5.5,6\n7,8\n", ("x", "y")),
        ("Source,Registry\nRows,2\n\nx,y\n5.5,6\n7,8\n", ("x", "y")),
        ("x,y\nmg/L,km/h\n5.5,6\n7,8\n", ("x", "y")),
        (SURVEY_EXPORT, ("Q1", "Q2")),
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


def test_years_that_a_statistical_office_exported(read):
    text = "geo,2005.0,2006.0\nA,1.5 e,2\nB,:,3\nC,8,9 p\n"
    assert read(text, "2005,2006.0").values.tolist() == [[1.5, 2], [8, 9]]


def test_a_row_of_words_below_a_row_with_a_gap_is_no_header(read):
    with pytest.raises(InputError, match=r"Row 3 .* --rows 2,4-"):
        read("name,a,b\nAnn,5,\nBob,ill,absent\nCy,1,2\nDi,3,4\n")


def test_years_as_data(read):
    assert read("2019,2020\n2001,2005\n1990,1999\n").n == 3
    assert read("2019;5\n2020;7\n2024;1\n").n == 3


def test_a_first_row_that_could_be_either_needs_the_option(read):
    text = "2019,2020\n1700,2400\n900,2100\n"
    with pytest.raises(InputError, match=r"Row 1 .* --header or --no-header"):
        read(text)
    assert read(text, header=True).values.tolist() == [[1700, 2400], [900, 2100]]
    assert read(text, header=False).values[0].tolist() == [2019, 2020]


@pytest.mark.parametrize("separator", ["\n", ",", ", ", " "])
def test_a_bare_list_is_one_column(read, separator):
    assert read(separator.join("123456")).values.tolist() == [[1], [2], [3], [4], [5], [6]]


def test_a_footer_is_found_wherever_a_chunk_ends(read):
    for rows in (8191, 8192, 8221, 8222):
        data = read("x,y\n" + "1.5,2\n" * rows + "\nSource: a survey, spring, 2024\n")
        assert (data.n, data.left_out) == (rows, {"remark": (rows + 3,)})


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


@pytest.mark.parametrize("cells", ["absent,absent", "n/d,n/d", "<0.5,<0.5", "ill,absent", "m,kg"])
@pytest.mark.parametrize("header", ["name,test1,test2", ",test1,test2"])
def test_a_first_row_of_words_is_neither_header_nor_units(read, header, cells):
    text = f"{header}\nAnn,{cells}\nBob,70,60\nCy,80,80\nDi,60,50\n"
    with pytest.raises(InputError, match=r"Row 2 .* in 'test1'.*--rows 3-\."):
        read(text)
    data = read(text, rows="3-")
    assert (data.columns, data.n, data.rows_dropped) == (("test1", "test2"), 3, 1)


@pytest.mark.parametrize(
    "text",
    [
        "gene,0,5,10,30\nA,1.5,2.5,3.1,0.2\nB,2.5,3.5,1.1,0.4\n",
        "town,20,30,40\nA,5,7,9\nB,4,8,1\n",
        ",15,40\nA,5,7\nB,4,8\n",
        "geo,2005.0\nA,1.5\nB,2.5\n",
    ],
)
def test_other_headers_of_numbers_need_the_option(read, text):
    with pytest.raises(InputError, match=r"Row 1 .* --header or --no-header"):
        read(text, "all")
    assert read(text, "all", header=True).n == read(text, "all", rows="2-3").n == 2
