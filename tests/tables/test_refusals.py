import gzip
import random
import subprocess
import sys
from contextlib import suppress

import pytest

from kmeans_clips.tables import read_file
from kmeans_core.data.dataset import MAX_COLUMNS, MAX_ROWS
from kmeans_core.errors import InputError


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"", {}, "is empty"),
        (b"\xef\xbb\xbf \r\n\r\n", {}, "is empty"),
        ("x,y\n", {}, "no rows of numbers"),
        ("x,y\n1.5,\n,2\n", {}, "Every row .* has a gap"),
        ("id,name\n1,Ann\n2,Bob\n", {}, "no column of numbers"),
        ('[{"x": 1, "y": 2}]', {}, "looks like JSON"),
        ("(1,2)\n(3,4)\n", {}, "looks like JSON, code"),
        ("point\n(1,2)\n(3,4)\n", {}, "no rows of numbers"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", {}, "not a workbook, nor text"),
        (gzip.compress(b"x,y\n1,2\n", mtime=0), {}, "not a workbook, nor text"),
        ("x\n1\n", {"encoding": "klingon"}, "not a known encoding"),
        ("é\n1\n", {"encoding": "ascii"}, "is not in ascii"),
        ("x\n1\n", {"sheet": "data"}, "Leave out --sheet"),
        ("身長、体重\n1\n".encode("shift-jis"), {}, "--encoding shift-jis"),
        ("@relation r\n@attribute s string\n@data\nx\n", {}, "cannot be read as ARFF"),
        ("@relation r\n@attribute h numeric\n", {}, "cannot be read as ARFF"),
        ("x\n1\n", {"separator": "comma"}, "--separator takes"),
        ("x\n1\n", {"decimal": ";"}, "--decimal takes"),
    ],
)
def test_what_is_no_table(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, **options)


@pytest.mark.parametrize(
    "start", [b"$FL2@(#) IBM SPSS STATISTICS", b"PAR1", b"\xff\xd8\xff\xe0\0\x10JFIF", b"GIF89a"]
)
def test_a_binary_file_gets_no_advice_about_encodings(read, start):
    with pytest.raises(InputError, match=r"nor text\. Save it as CSV or xlsx\.$"):
        read(start + random.Random(0).randbytes(3000))


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(InputError, match=r"no file .*nothing\.csv"):
        read_file(tmp_path / "nothing.csv")
    with pytest.raises(InputError, match="is a folder"):
        read_file(tmp_path)


def test_limits(read):
    with pytest.raises(InputError, match=f"more than {MAX_ROWS:,} rows"):
        read("1\n" * (MAX_ROWS + 1000))
    wide = (",".join(["1.5"] * (MAX_COLUMNS + 1)) + "\n") * 2
    with pytest.raises(InputError, match=f"the limit is {MAX_COLUMNS}"):
        read(wide, "all")
    assert read(wide, "1,501").values.tolist() == [[1.5, 1.5], [1.5, 1.5]]


def test_too_many_values_are_refused_before_they_are_read(read, monkeypatch):
    monkeypatch.setattr("kmeans_clips.tables.grid.MAX_VALUES", 30_000)
    text = "a,b,c\n" + "1.5,7,2\n3.5,1,8\n" * 7000
    with pytest.raises(InputError, match="more than 10,000 rows, the limit for 3 columns"):
        read(text.replace("3.5,1,8\n", "3.5,1,8\n" * 3000 + "1,oops,3\n", 1), "all")
    assert read(text, "a,b").n == 14_000


def test_a_jumble_is_read_or_refused_but_never_crashes(read):
    pieces = ["1", "25", "2020", "1.234", "x", "NA", "Total", "kg", "# ", '"', "-", " ", "  "]
    pieces += [",", ",", ";", "\t", "\n", "\n", "\n"]
    chance = random.Random(0)
    for _ in range(500):
        with suppress(InputError):
            text = "".join(chance.choices(pieces, k=chance.randint(1, 25)))
            header, rows = chance.choice([None, True, False]), chance.choice(["", "", "2-", "1,3"])
            read(text, chance.choice(["", "all", "1"]), header=header, rows=rows)


def test_importing_loads_no_file_libraries():
    code = "import sys, kmeans_clips.tables; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"python_calamine", "charset_normalizer"} & set(loaded)
