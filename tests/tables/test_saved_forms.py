"""One table, saved in the ways that people save it."""

import csv
import io
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kmeans_clips.loading import reading_report
from kmeans_clips.tables import read_file
from kmeans_core.errors import InputError

HEADER = "name,height,weight\n"
BODY = "Ann,1.5,60\nBob,1.75,82.5\nCy,1.6,-7\nDee,2,90\n"
CLEAN = HEADER + BODY
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
VALUES = [[1.5, 60], [1.75, 82.5], [1.6, -7], [2, 90]]
COMMENT_NOTE = "Left out row 5: a comment or footnote."

FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "spaces and decimal commas": EUROPEAN.replace(";", " "),
    "quoted decimal commas": '"' + EUROPEAN.strip().replace(";", '","').replace("\n", '"\n"') + '"',
    "spaces": CLEAN.replace(",", " "),
    "aligned, with a space in a name": CLEAN.replace(",", "   ").replace("Ann", "Ann Lee"),
    "padded": CLEAN.replace(",", " , "),
    "one doubled tab": CLEAN.replace(",", "\t").replace("Bob\t", "Bob\t\t"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "Mac line ends": CLEAN.replace("\n", "\r"),
    "blank rows": "\n\n" + CLEAN.replace("Bob", "\n  \n,,\nBob") + ",,\n\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators below the header": HEADER + BODY.replace("\n", ",\n"),
    "sep line": "sep=;\n" + EUROPEAN,
    "title": "Class of 2024\n\n" + CLEAN,
    "padded title": "Class list,,\n" + CLEAN,
    "title with a year, and spaces": "Class 2024\n" + CLEAN.replace(",", " "),
    "export details": "Source,Registry\nRows,4\nYear,2024\n\n" + CLEAN,
    "comments": "# 4 rows, 3 columns\n" + CLEAN.replace("Cy", "# checked, 2024\nCy"),
    "group names above": ",Body,Body\n" + CLEAN,
    "units": HEADER + ",m,kg\n" + BODY,
    "units in brackets": HEADER + "(text),(m),(kg)\n" + BODY,
    "dashes for units": HEADER + ",-,-\n" + BODY,
    "total": CLEAN + "Total,6.85,225.5\n",
    "total without a label": CLEAN + ",6.85,225.5\n",
    "total with a longer label": CLEAN + "Total (all),6.85,225.5\n",
    "subtotal": CLEAN.replace("Cy", "Subtotal,3.25,142.5\nCy"),
    "mean and footnote": CLEAN + "Mean,1.71,56.4\n\nSource: the registry\n",
    "two files joined": CLEAN.replace("Cy", HEADER + "Cy"),
    "line break in a cell": CLEAN.replace("Bob", '"Bob,\nJr"'),
    "R's row names": '"height" "weight"\n' + BODY.replace(",", " "),
    "numpy's header": "# height weight\n1.5 60\n1.75 82.5\n1.6 -7\n2 90\n",
    "Markdown": "```\n|name|height|weight|\n|---|---|---|\n"
    + "".join(f"|{line.replace(',', ' | ')}|\n" for line in BODY.split())
    + "```\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(read, form):
    data = read(FORMS[form])
    assert data.values.tolist() == VALUES
    assert data.columns == ("height", "weight")
    assert (data.name, data.left_out.get("gap"), data.scaled) == ("table.csv", None, False)


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize("mark", [".", ","])
@pytest.mark.parametrize("title", ["", "Our class of 2024\n"])
def test_no_header(read, separator, mark, title):
    separator = separator if separator != mark else "|"
    data = read(title + BODY.translate({ord(","): separator, ord("."): mark}))
    assert data.values.tolist() == VALUES
    assert data.columns == ("column 2", "column 3")


@pytest.mark.parametrize(
    ("form", "notes", "dropped"),
    [
        ("clean", [], 0),
        ("title", ["Left out 'Class of 2024' above the table."], 0),
        ("units", ["Left out row 2: units or column names."], 1),
        ("total", ["Left out row 6: a total or other summary, as the numbers show."], 1),
        ("comments", ["Left out '# 4 rows, 3 columns' above the table.", COMMENT_NOTE], 1),
    ],
)
def test_what_is_left_out_is_noted_and_counted(read, form, notes, dropped):
    data = read(FORMS[form])
    assert (reading_report(data)[1:], data.rows_dropped) == (notes, dropped)


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("title", ["Größe", "Año (€)", "é", "µm² °C", "R&D <5%", "a // b #c"])
def test_encodings(read, codec, title):
    mark = "\ufeff" if codec == "utf-16-be" else ""
    data = read(f"{mark}{title};y\r\n1,5;2\r\n3;4\r\n".encode(codec))
    assert data.columns == (title, "y")
    assert data.values.tolist() == [[1.5, 2], [3, 4]]


@pytest.mark.parametrize("title", ["身長", "Рост", "Ύψος", "😀✅", "Ñ¿¡§¶", "½±×÷", "ÀÉ", "Šíř"])
def test_utf_8_in_any_script(read, title):
    assert read(f"{title},y\n1,2\n3,5\n").columns == (title, "y")


def test_an_accent_far_down_a_windows_file(read):
    data = read(("name,x\n" + "Ann,7\n" * 20_000 + "Zoë,3\n").encode("cp1252"), label="name")
    assert data.names[-1] == "Zoë"


def test_other_encodings_by_name(read):
    assert read("身長,y\n1,2\n".encode("shift-jis"), encoding="shift-jis").columns == ("身長", "y")
    with pytest.raises(InputError, match="--encoding utf-16-le"):
        read(CLEAN.encode("utf-16-le"))
    assert read(CLEAN.encode("utf-16-le"), encoding="utf-16-le").values.tolist() == VALUES


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(EUROPEAN.encode("utf-16"))))
    data = read_file(None)
    assert (data.name, data.values.tolist()) == ("standard input", VALUES)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    rows=st.integers(1, 4).flatmap(
        lambda width: st.lists(
            st.lists(st.integers(-99_999, 99_999), min_size=width, max_size=width),
            min_size=2,
            max_size=3,
        )
    ),
    separator=st.sampled_from(",;\t| "),
    mark=st.sampled_from(".,"),
    named=st.booleans(),
)
def test_what_csv_writes_is_read_back(tmp_path_factory, rows, separator, mark, named):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", newline="") as file:
        writer = csv.writer(file, delimiter=separator)
        writer.writerows([["a", "b", "c", "d"][: len(rows[0])]] if named else [])
        writer.writerows([f"{n / 100:.2f}".replace(".", mark) for n in row] for row in rows)
    bare_pairs = len(rows[0]) == 1 and mark == "," and not named
    data = read_file(path, columns=["all"], decimal="," if bare_pairs else None)
    assert data.values.tolist() == [[n / 100 for n in row] for row in rows]


def test_arff(read):
    text = "% Made up\n@relation r\n@attribute 'h cm' numeric\n@attribute w real\n"
    text += "@attribute kind {a,b}\n@data\n150,50.125,a\n152,?,a\n185,85,b\n%\n"
    data = read(text, truth="kind")
    assert (data.columns, data.values.tolist()) == (("h cm", "w"), [[150, 50.125], [185, 85]])
    assert (data.truth.tolist(), data.rows_dropped) == ([0, 1], 1)


def test_a_path_may_be_a_string(tmp_path):
    (tmp_path / "shop.csv").write_text(CLEAN)
    assert read_file(str(tmp_path / "shop.csv")).values.tolist() == VALUES
