import shlex

import pytest

from kmeans_core.errors import InputError

SHOP = (
    'CustomerID,Genre,Income (k$),"Score, final",Age\n'
    "0001,Male,15,39,19\n0002,Female,16,81,21\n0007,male ,17,6,20\n"
)


@pytest.mark.parametrize(
    ("columns", "first_row"),
    [
        ("AGE, income (K$)", [19, 15]),
        ("5,3", [19, 15]),
        ("3-5", [15, 39, 19]),
        ("all", [15, 39, 19]),
        ("age,Score, final", [19, 39]),
        ("CustomerID,column 5", [1, 19]),
    ],
)
def test_ways_to_choose(read, columns, first_row):
    assert read(SHOP, columns).values[0].tolist() == first_row


def test_the_line_to_paste_works(read):
    with pytest.raises(InputError, match=r"(?s)3 columns of numbers.*5  Age") as error:
        read(SHOP)
    option, value = shlex.split(str(error.value).splitlines()[-1])
    assert option == "--columns"
    assert read(SHOP, value).columns == ("Income (k$)", "Score, final")


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("agee", "no column 'agee'. Did you mean 'Age'"),
        ("0", "no column '0'"),
        ("3-9", "no column '9'"),
        ("5-3", "backwards"),
        ("age,5", "'Age' twice"),
        ("genre", "'Genre' holds text such as 'Male'"),
    ],
)
def test_wrong_choices(read, columns, message):
    with pytest.raises(InputError, match=message):
        read(SHOP, columns)


def test_names_that_clash(read):
    with pytest.raises(InputError, match="position instead: 1 or 2"):
        read("x,x\n1,2\n5,3\n", "x")
    assert read("x,X\n1,2\n5,3\n", "X").values.tolist() == [[2], [3]]
    with pytest.raises(InputError, match="name of one column and the position of another"):
        read("0;1\n7;2\n5;3\n", "1", header=True)


def test_a_range_of_years(read):
    data = read("land,2019,2020,2021\nChad,1,2,3\nPeru,4,5,9\n", "2020-2021")
    assert data.values.tolist() == [[2, 3], [5, 9]]


@pytest.mark.parametrize(
    ("heading", "ids"),
    [
        ("", "3 9 4 7 8"),
        ("ID#", "3 9 4 7 8"),
        ("user_id", "3 3 4 7 8"),
        ("No", "1 2 3 4 5"),
        ("ID", "3 9 4.5 7 8"),
    ],
)
def test_ids_are_skipped_with_a_note(read, heading, ids):
    data = read(f"{heading},paid,acid\n" + "".join(f"{n},4,6\n" for n in ids.split()))
    assert data.columns == ("paid", "acid")
    assert "looks like an ID" in data.notes[0]


def test_counting_numbers_can_be_data(read):
    assert read("1\n2\n3\n4\n").n == 4
    assert read("name,mark\na,1\nb,2\nc,3\nd,4\ne,5\n").columns == ("mark",)
    assert read("x,y\n1,7\n2,3\n3,9\n4,1\n5,2\n").columns == ("x", "y")


def test_a_column_that_starts_late_is_found(read):
    data = read("x,y\n" + "1.5,\n" * 9000 + "2,3\n")
    assert (data.values.tolist(), data.rows_dropped) == ([[2, 3]], 9000)


def test_a_column_of_near_numbers_is_skipped_with_a_note(read):
    notes = read("x,plot\n5,2 acres\n3,7 acres\n").notes
    assert notes == ("Skipped 'plot', which has text such as '2 acres'.",)


def test_truth_and_label_follow_the_rows_that_are_kept(read):
    text = "tag,x,y,group\n70,1,2,5\n31,,4,6\n52,5,6,7\n93,7,8,\n14,9,1,5.0\n"
    data = read(text, truth="GROUP", label="1")
    assert data.values.tolist() == [[1, 2], [5, 6], [9, 1]]
    assert data.truth.tolist() == [0, 1, 0]
    assert (data.names, data.rows_dropped) == (("70", "52", "14"), 2)


def test_groups_ignore_case_and_spaces(read):
    assert read(SHOP, "age", truth="genre").truth.tolist() == [0, 1, 0]


def test_a_name_or_a_count_alone_makes_no_id(read):
    assert read("district,Yes,No\nA,10,20\nB,30,5\nC,7,9\n", "all").columns == ("Yes", "No")
    assert read("index,x\n100,2\n104,7\n103,1\n").columns == ("index", "x")
    hours = read("hours,mark\n" + "".join(f"{h},{h * h % 7}\n" for h in range(1, 7)))
    assert hours.columns == ("hours", "mark")
    assert "Kept 'hours'" in hours.notes[0]


def test_a_count_without_a_name_needs_the_option(read):
    with pytest.raises(InputError, match="--columns 1,2 to keep it, or --columns 2 to leave"):
        read("".join(f"{n},{n * n % 7}.5\n" for n in range(1, 7)))


@pytest.mark.parametrize(("yes", "no"), [("True", "False"), ("TRUE", "FALSE"), ("yes", "no")])
def test_true_and_false_are_numbers_when_named(read, yes, no):
    text = f"age,smoker\n20,{yes}\n22,{no}\n60,\n61,{yes}\n"
    assert read(text, "age,smoker").values.tolist() == [[20, 1], [22, 0], [61, 1]]
    unnamed = read(text, "all")
    assert unnamed.columns == ("age",)
    assert "Skipped 'smoker'; name it in --columns" in unnamed.notes[0]


@pytest.mark.parametrize("other", ["EU", "Europe"])
def test_a_group_called_na_needs_the_option(read, other):
    text = f"region,x\nNA,1\nNA,2\n{other},8\n{other},9\n"
    with pytest.raises(InputError, match=r"Row 2 .*'NA'.* add --rows 2-5\. .* --rows 4-5"):
        read(text, truth="region")
    assert read(text, truth="region", rows="2-5").truth.tolist() == [0, 0, 1, 1]


def test_na_is_no_group_where_the_file_writes_its_gaps_so(read):
    data = read("sex,x\nmale,1\nNA,2\nNA,NA\nfemale,9\n", truth="sex")
    assert data.left_out == {"gap": (4,), "no_group": (3,)}
    assert read("class,x\n1,1\nNA,2\n2,9\n", truth="class").n == 2
