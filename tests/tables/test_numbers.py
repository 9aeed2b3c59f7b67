import pytest

from kmeans_core.errors import InputError


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1 234,5", 1234.5),
        ("1\u202f234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("12,34,567", 1234567),
        ("1.234.567", 1234567),
        ("-$1,200.50", -1200.5),
        ("(1,200.50)", -1200.5),
        ("12,5 €", 12.5),
        ("12.5%", 12.5),
        ("12.5 kg", 12.5),
        ("−3", -3),
        ("3.5-", -3.5),
        ("1,5E-3", 0.0015),
        ("１２", 12),
        (".5", 0.5),
        ("1700000001", 1_700_000_001),
    ],
)
def test_spellings(read, cell, value):
    assert read(f"name;x\nAnn;{cell}\nBob;{cell}\n").values.tolist() == [[value], [value]]


@pytest.mark.parametrize(
    "gap", ["", " ", "NA", "n/a", "NaN", "null", "?", "-", ":", "#DIV/0!", "#N/A"]
)
@pytest.mark.parametrize("at", [0, 1, 2])
@pytest.mark.parametrize("header", ["x,y,note\n", ""])
def test_a_gap_drops_its_row_only_in_a_chosen_column(read, gap, at, header):
    rows = [f"1.5,2,{gap}", "3,4,fine"]
    rows.insert(at, f"{gap},9,fine")
    data = read(header + "\n".join(rows))
    assert (data.values.tolist(), data.rows_dropped) == ([[1.5, 2], [3, 4]], 1)


@pytest.mark.parametrize("word", ["abc", "12o", "inf", "1e999", "2024_01", "10²", "<5", "1.2.3"])
@pytest.mark.parametrize("at", [0, 1, 3])
def test_a_stray_word_is_an_error_that_names_its_row(read, word, at):
    rows = ["5,2", "3,4", "7,1"]
    rows.insert(at, f"6,{word}")
    with pytest.raises(InputError, match=f"Row {at + 3} of table.csv has '{word}' in 'y'"):
        read("\nx,y\n" + "\n".join(rows))


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("x\nabc\n2\n3\n", 2),
        ("x\n1\nabc\n3\n", 3),
        ("x\n1\n3\nabc\n", 4),
        ("1\nabc\n3\n", 2),
        ("name,x\nAnn,abc\nBob,2\nCy,3\n", 2),
        ("name,x\nAnn,1\nBob,abc\nCy,3\n", 3),
        ("name,x\n\nAnn,1\n\nBob,abc\n\nCy,3\n", 5),
        ("Ann,1\nBob,abc\nCy,3\n", 2),
        ("x,y\n" + "1.5,2\n" * 20_000 + "abc,3\n", 20_002),
    ],
    ids=range(9),
)
def test_a_stray_word_is_not_taken_for_a_header_or_a_footnote(read, text, row):
    with pytest.raises(InputError, match=f"Row {row} of table.csv has 'abc'"):
        read(text)


def test_a_column_with_a_stray_word_still_counts_as_numbers(read):
    with pytest.raises(InputError, match="3 columns of numbers"):
        read("a,b,c\n1,5,7\n2,oops,3\n")


@pytest.mark.parametrize(
    ("text", "with_point", "with_comma"),
    [
        ("x;y\n1.234;5\n2.500;7\n", [1.234, 2.5], [1234, 2500]),
        ("x\ty\n1,234\t5\n2,500\t7\n", [1234, 2500], [1.234, 2.5]),
        ("x\n1.234\n850\n", [1.234, 850], [1234, 850]),
    ],
)
def test_a_mark_that_could_be_thousands_needs_the_option(read, text, with_point, with_comma):
    with pytest.raises(InputError, match=r"Row 2 .* --decimal \. .* --decimal ,"):
        read(text)
    assert read(text, decimal=".").values[:, 0].tolist() == with_point
    assert read(text, decimal=",").values[:, 0].tolist() == with_comma


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ('name,price\nA,"1,200"\nB,"1,300"\nC,"9,500"\nD,950\nE,"1,25"\n', 6),
        ('name,price\nA,"1,200"\nB,"1,300"\nC,"9,500"\nD,"3,4"\nE,"1,25"\n', 5),
        ("name;Umsatz;Kunden\nA;1.200;3.400\nB;950;2.100\nC;12.500;800\nD;13.1;900\n", 5),
        ("x;y\n1.234;5\n2.345;7,5\n", 3),
        ("x;y\n" + "1.234;5\n" * 200 + "2,5;7\n3,5;7\n", 202),
    ],
    ids=range(5),
)
def test_an_odd_cell_never_decides_how_others_are_read(read, text, row):
    with pytest.raises(InputError, match=f"Row {row} of table.csv .* --decimal"):
        read(text)


def test_other_cells_settle_the_mark(read):
    assert read("x;y\n1.234;5,5\n2.500;7,5\n", "x").values.tolist() == [[1234], [2500]]
    assert read("x;y\n3,333;5\n3,6;7\n1,8;7\n2,283;1\n").values[0].tolist() == [3.333, 5]
    assert read("x,y\n1.234,5\n2,7\n").values.tolist() == [[1.234, 5], [2, 7]]
    assert read('x,y\n"1,234",5\n2,7\n').values.tolist() == [[1234, 5], [2, 7]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x;y\n1,5;2,5\n3.5;4\n", "Row 3 .* decimal comma"),
        ("x,y\n5%,2\n0.07,4\n", "Row 3 .* one unit"),
        ("x,y\n5 kg,2\n700 g,4\n", "Row 3 .* one unit"),
        ("x,y\n$5,2\n€7,4\n", "Row 3 .* one unit"),
    ],
)
def test_mixed_conventions_are_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_one_comma_five(read):
    pairs = "1,5\n2,25\n3,5\n"
    one, two = [[1.5], [2.25], [3.5]], [[1, 5], [2, 25], [3, 5]]
    assert read("x\n" + pairs).values.tolist() == one
    assert read("x,y\n" + pairs).values.tolist() == two
    assert read(pairs, decimal=",").values.tolist() == one
    assert read(pairs, separator="none").values.tolist() == one
    assert read(pairs, decimal=".").values.tolist() == two
    assert read(pairs, separator=",").values.tolist() == two
    assert read(pairs + "4,20\n").values.tolist() == [*two, [4, 20]]
    for text in (pairs, pairs + "4\n", pairs + "4,05\n4,20\n", "Weight, kg\n" + pairs):
        with pytest.raises(InputError, match=r"Row [12] .*'1,5'.*--separator none"):
            read(text)


def test_a_space_that_could_mark_thousands_needs_the_option(read):
    text = "Annual income\n12 500\n48 300\n"
    with pytest.raises(InputError, match=r"Row 2 .*--separator none .* --separator space"):
        read(text)
    assert read(text, separator="none").values.tolist() == [[12_500], [48_300]]
    assert read(text, separator="space").values.tolist() == [[12, 500], [48, 300]]
