"""Rows that sum up other rows, rows that only sound as if they did, and --rows."""

import re

import numpy as np
import pytest

from kmeans_core.errors import InputError

FOUR = "name,x,y / A,1,2 / B,2,3 / C,8,9 / D,9,9"
VALUES = [[1, 2], [2, 3], [8, 9], [9, 9]]


def lines(text):
    return text.replace(" / ", "\n") + "\n"


@pytest.mark.parametrize(
    "text",
    [
        "region,x,y / North,1,2 / North,2,3 / North Total,3,5 / South,8,9 / South,9,9"
        " / South Total,17,18 / Grand Total,20,23",
        "a,b,x,y / W,p,1,2 / W,q,2,3 / W,Total,3,5 / S,p,8,9 / S,q,9,9 / S,Total,17,18",
        "name,x,y / North total,3,5 / A,1,2 / B,2,3 / South total,17,18 / C,8,9 / D,9,9",
        "name,x,y / A,1,2 / B,2,3 / ,3,5 / C,8,9 / D,9,9 / ,17,18",
        "name,x,y / A,1,2 / B,2,3 / Average,1.5,2.5 / C,8,9 / D,9,9 / Average,8.5,9",
        "name,x,y / Total,20,23 / A,1,2 / B,2,3 / C,8,9 / D,9,9",
        "id,x,y / 1,1,2 / 2,2,3 / 3,8,9 / 4,9,9 / Total,20,23",
        f"{FOUR} / Average,5,5.75 / Max,9,9",
        f"{FOUR} / N,4,4 / Mean,5,5.8 / Std. dev.,4.08,3.77 / Min,1,2 / Max,9,9",
        f"{FOUR} / Total,20,5.75",
        f"{FOUR} / Total,,23",
    ],
)
def test_summaries_that_the_numbers_bear_out_are_left_out_and_counted(read, text):
    data = read(lines(text))
    assert data.values.tolist() == VALUES
    assert len(data.left_out["summary"]) == data.rows_dropped == text.count(" / ") - 4


@pytest.mark.parametrize(
    ("text", "row"),
    [
        *(
            (f"company,revenue,profit / Shell,380,40 / {name},260,20 / BP,240,27 / Eni,130,14", 3)
            for name in ("Total", "Suma", "Somme")
        ),
        ("state,x,y / AK,1,2 / NY,2,3 / RI,8,9 / SD,9,9", 5),
        (f"{FOUR} / Total,21,25", 6),
        (f"{FOUR} / Max,9,9", 6),
        (f"{FOUR} / Keskiarvo,5,5.75", 6),
        (f"{FOUR} / Mean,5,5.75 / Range,8,7", 7),
        (f"{FOUR} / # E,5,5", 6),
        ("name,x / A,1 / B,7 / Source: survey,2024", 4),
        ("x,y / 1,1 / 1,2 / 2,1 / 4,4", 5),
        ("name,x,y / World,20,23 / A,1,2 / B,2,3 / C,8,9 / D,9,9", 2),
    ],
)
def test_a_row_in_doubt_stops_the_reading_and_both_ways_out_work(read, text, row):
    with pytest.raises(InputError, match=f"Row {row} of table.csv") as error:
        read(lines(text))
    keep, leave = re.findall(r"--rows ([\d,-]+)", str(error.value))
    kept, left = read(lines(text), rows=keep), read(lines(text), rows=leave)
    assert (kept.n, kept.n + kept.rows_dropped) == (left.n + 1, text.count(" / "))
    assert row in left.left_out["not_in_rows"]


@pytest.mark.parametrize(
    "text",
    [
        "state,x,y / AK,1,2 / SD,2,3 / TX,8,9 / WY,9,9",
        "name,x,y / Ann,1,2 / Bob,2,3 / Min,8,9 / Max,9,8",
        "name,x,y / Ann,9,9 / Bob,2,3 / Max,9,9 / Zoe,1,8",
        "film,x,y / Alien,1,2 / Total Recall,2,3 / Mean Girls,8,9 / Up,9,9",
        "rating,x / Average,2 / Good,5 / Poor,1 / Average,3",
        "x,y / 0,0 / 0,1 / 1,0 / 1,1",
        "x / 1 / 2 / 3 / 6 / 7 / 8",
        "x,y / 0,0 / 0,2 / 2,0 / 2,2 / 1,1",
    ],
)
def test_a_label_alone_drops_no_row(read, text):
    assert read(lines(text)).n == text.count(" / ")


def test_a_total_in_any_language_is_found_by_its_sums(read):
    data = read("nimi,x\n" + "Aino,2\nEero,5\n" * 4 + "Yhteensä,28\n", label="nimi")
    assert (data.values.max(), data.names[-1], data.rows_dropped) == (5, "Eero", 1)


def test_a_label_among_the_numbers_needs_the_other_numbers_to_agree(read):
    assert read(lines("x,y / 1,2 / 2,3 / 8,9 / 9,9 / Total,23")).values.tolist() == VALUES
    with pytest.raises(InputError, match="Row 6"):
        read(lines("x,y / 1,2 / 2,3 / 8,9 / 9,9 / Total,5"))


@pytest.mark.parametrize("seed", range(40))
def test_ordinary_rows_are_never_taken_for_summaries(read, seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(9, 60), rng.integers(1, 4)
    values = rng.choice([rng.lognormal(3, 1.5, shape), rng.normal(2, 1, shape)]).round(seed % 3)
    rows = "".join(f"p{at}," + ",".join(map(str, row)) + "\n" for at, row in enumerate(values))
    data = read("name," + ",".join("abc"[: shape[1]]) + "\n" + rows, "all")
    assert data.values.tolist() == values.tolist()


def test_named_rows_are_the_data_whatever_they_look_like(read):
    text = lines(f"Report /  / {FOUR} / Total,20,23 / Source: ours")
    assert read(text, rows="4-8").values.tolist() == [*VALUES, [20, 23]]
    data = read(text, rows=[7, "4-5", 5])
    assert (data.columns, data.values.tolist()) == (("x", "y"), [[1, 2], [2, 3], [9, 9]])
    assert data.left_out == {"not_in_rows": (6, 8, 9)}


def test_named_rows_take_the_header_of_their_own_table(read):
    text = lines(f"{FOUR} /  / town,age,pay,rent / P,30,7,1 / Q,40,9,2")
    assert read(text, "all", rows="8-").columns == ("age", "pay", "rent")
    assert read(text, rows="3-5").columns == ("x", "y")
    far_down = read("x,y\n" + "1.5,2\n" * 1000 + "7,8\n", rows="1002")
    assert (far_down.columns, far_down.values.tolist()) == (("x", "y"), [[7, 8]])
    headless = read("1.5,2\n3,4\n5,1\n", rows="2-3")
    assert (headless.columns[0], headless.rows_dropped) == ("column 1", 1)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("5-2", "cannot have '5-2'"),
        ("0-3", "cannot have"),
        ("two", "like 2-5,7"),
        ("2-9", "has no row 9"),
        ("9-", "no rows of numbers"),
        ("1-5", "Row 1 .* not a number"),
    ],
)
def test_wrong_rows(read, rows, message):
    with pytest.raises(InputError, match=message):
        read(lines(FOUR), rows=rows)


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("town,1990,2020 / A,1500,2500 / B,25000,30000 / C,80000,90000 / D,9000,12000", 1),
        ("name,2023 / A,1500 / B,2500 / C,1800 / D,900", 1),
        ("student,1,2,3 / Ann,7,8,9 / Bob,5,6,4 / Cy,9,9,8 / Di,3,4,2", 1),
        ("Ann,absent,absent / Bob,70,60 / Cy,80,80 / Di,60,50", 1),
        ("n,x / A,10 / B,20 / Average,15 / C,80 / D,90 / Average,85 / E,4 / F,6 / Average,7", 10),
        ("name,mark,grade / Ann,30,Low / Bob,70,High / Cy,50,Average / Di,90,High / Ed,20,Low", 4),
        ("firm,x,y / Shell,5,3 / BP,3,4 / Total,4,4 / Eni,5,1 / Exxon,1,1 / Chevron,2,2", 4),
        ("film,rating / Up,8 / Heat,6 / Mean Girls,7 / Jaws,9 / Cats,2", 4),
        ("name,x / A,5 / ,5 / B,2 / C,8 / D,9 / E,1", 3),
        ("part,x,y / N,1,2 / N,2,3 / North Total,4,5 / S,8,9 / S,9,9 / W,3,3", 4),
        ("name,x,y / Total (all regions),25,30 / A,1,2 / B,2,3 / C,8,9 / D,9,9", 2),
        ("name,x,y / A,10,20 / B,20,30 / C,80,90 / D,90,70 / Max mark,100,100", 6),
        ("name,children / a,0 / b,0 / c,1 / d,0 / e,0 / f,1 / g,0 / h,0 / i,0 / j,2", 11),
        ('name,pay / A,"$1,200" / B,"$1,300" / C,$9.500 / D,$950', 4),
        ("name,price / A,£1.20 / B,50 p / C,£2.50", 3),
        ("@relation r / @attribute h numeric / @attribute w numeric / @data / 1,500,50 / 2,5", 5),
    ],
)
def test_what_chance_or_a_slip_could_explain_stops_the_reading(read, text, row):
    with pytest.raises(InputError, match=rf"(Row|Line) {row} of"):
        read(text.replace(" / ", "\n"), columns="all")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("name,x,y / A,10,20 / B,20,30 / C,80,90 / D,90,70 / Variance,1666.7,1091.7", 4),
        ("region,city,x,y / W,a,1,2 / W,b,2,3 / W,,3,5 / S,c,8,9 / S,d,9,9 / S,,17,18", 4),
        ("name,x,y,smoker / A,1,2,Y / B,3,4,Y / C,1,2,N / D,3,4,N / E,0,9,Y", 5),
    ],
)
def test_the_numbers_settle_these(read, text, rows):
    assert read(text.replace(" / ", "\n")).n == rows
