"""`-o rows.csv`, and the table and notes that `trace` prints."""

import csv
import datetime
import json
import re
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from sklearn.cluster import KMeans
from sklearn.preprocessing import StandardScaler

import kmeans_clips
from harness import blobs
from kmeans_clips.cli import main
from kmeans_core.stories import trace as trace_story


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(arguments, text=None):
    return CliRunner().invoke(main, arguments.split(), input=text, catch_exceptions=False)


def rows(delimiter=","):
    with open("key.csv", encoding="utf-8", newline="") as file:  # noqa: PTH123
        assert file.read(1) == "\ufeff"
        return list(csv.reader(file, delimiter=delimiter))


def key_of(text, options="", delimiter=","):
    result = run(f"loop - -k 2 -o key.csv {options}", text)
    assert result.exit_code == 0, result.stderr
    return rows(delimiter)


def as_text(values):
    header = ",".join(f"v{j}" for j in range(values.shape[1]))
    return "\n".join([header, *(",".join(map(str, row)) for row in values.tolist())])


def test_clusters_are_the_clips_and_distances_are_scikit_learns():
    values = blobs(3) * 100
    story = kmeans_clips.render("loop", values, columns="all", k=3, output="key.csv").story
    points = StandardScaler().fit_transform(values)
    theirs = KMeans(3, init=story.run.start, n_init=1, tol=0).fit(points)
    header, *body = rows()
    assert header[-2:] == ["cluster", "distance to centroid (in standard deviations)"]
    figures = np.array(body, dtype=float)
    assert np.array_equal(figures[:, :-2], values)
    assert np.array_equal(figures[:, -2], theirs.labels_ + 1)
    assert figures[:, -1] == pytest.approx(theirs.transform(points).min(1), rel=1e-6)


def test_every_row_of_data_stays_as_it_was_written():
    text = 'Marks\n\nwho,x,Cluster\n"Zoë, A",09.0,a\nBo,NA,b\nCy,1,c\nDi,$2,d\nEd,8,e\nTotal,20,\n'
    assert key_of(text, "--names Low,High") == [
        ["who", "x", "Cluster", "new cluster", "new cluster name", "new distance to centroid"],
        ["Zoë, A", "09.0", "a", "2", "High", "0.5"],
        ["Bo", "NA", "b", "", "", ""],
        ["Cy", "1", "c", "1", "Low", "0.5"],
        ["Di", "$2", "d", "1", "Low", "0.5"],
        ["Ed", "8", "e", "2", "High", "0.5"],
        ["Total", "20", "", "", "", ""],
    ]
    assert [row[3] for row in key_of(text, "--rows 4,6")[1:]] == ["2", "", "1", "", "", ""]


def test_the_separator_goes_with_the_decimal_mark():
    assert key_of("n;x\na;-1,5\nb;-0,5\nc;9\n", delimiter=";")[1] == ["a", "-1,5", "1", "0,5"]
    assert key_of("n;x\na;-1.5\nb;-0.5\nc;9\n")[1] == ["a", "-1.5", "1", "0.5"]
    assert key_of("n;x\na;1\nb;2\nc;9\n", delimiter=";")[1] == ["a", "1", "1", "0,5"]


def test_text_never_becomes_a_formula_and_numbers_stay_numbers():
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=A1", "-USD5", "＝1", "-1\n+A1", "-E5"]
    plain = ["-3", "-1.5e-3", "+4", "-$5", "-5%", "-1,200.50", "-", "a=b"]
    table = {"=x": list(range(17)), "note": formulas + plain}
    kmeans_clips.render("loop", table, columns="1", names=["=A", "-B"], output="key.csv")
    header, *body = rows()
    assert header[0] == "'=x"
    assert [row[1] for row in body] == [f"'{cell}" for cell in formulas] + plain
    assert {row[3] for row in body} == {"'=A", "'-B"}


def test_dates_gaps_and_short_floats_are_written_as_a_person_would():
    table = {
        "x": np.array([0.1, np.nan, 5], np.float32),
        "day": np.array([datetime.date(2024, 1, 5), None, None], "datetime64[ns]"),
    }
    kmeans_clips.render("loop", table, columns="x", k=2, output="key.csv")
    assert [row[:3] for row in rows()[1:3]] == [["0.1", "2024-01-05 00:00:00", "1"], ["", "", ""]]


def test_a_flat_view_has_its_own_key_and_says_so():
    result = run("voronoi iris -o key.csv")
    header, *body = rows()
    assert header[4:] == ["species", "cluster", "distance to centroid in the flat view"]
    assert [int(row[5]) - 1 for row in body] == list(
        kmeans_clips.tell("voronoi", "iris").run.labels
    )
    assert "flat view of the 4 columns" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("trap -o a.mp4 -o key.csv", "These do: loop"),
        ("kernel -o key.csv", "These do: loop"),
        ("trace six -o key.xlsx", "end its name in .csv"),
        ("trace mine.csv -k 2 -o ./mine.csv", "is the data file"),
        ("loop mine.csv -k 2 -o mine.csv", "is the data file"),
    ],
)
def test_a_refusal_writes_nothing(arguments, message, tmp_path):
    (tmp_path / "mine.csv").write_text("x\n1\n2\n")
    result = run(arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["x\n1\n2\n"]


def test_a_key_starts_no_worker_and_spares_a_file_on_standard_input(tmp_path):
    program = """
from kmeans_clips.cli import main
from kmeans_clips.rendering import pool
del pool.WorkerPool.__enter__
main("loop six -o key.csv".split(), standalone_mode=False)
main("trace - -k 2 -o mine.csv".split())
"""
    (mine := tmp_path / "mine.csv").write_text("x\n1\n2\n")
    with mine.open() as given:
        done = subprocess.run([sys.executable, "-c", program], stdin=given, capture_output=True)
    assert b"is the data file" in done.stderr
    assert (len(rows()), mine.read_text()) == (7, "x\n1\n2\n")


def test_trace_prints_centroids_under_their_columns():
    text = "pay,rate\n91000,0.51234\n89001,0.5\n12000,0.012\n13000,0.011\n14000,0.011\n"
    printed = run("trace - --names Poor,Rich --noun person,people", text).stdout
    assert printed.splitlines()[-3:] == [
        "Cluster  Name  People     pay   rate",
        "1        Poor       3  13,000  0.011",
        "2        Rich       2  90,000  0.506",
    ]


@pytest.mark.parametrize("k", [3, 60])
def test_sixty_columns_fit_a_terminal(k):
    text = as_text(np.random.default_rng(0).normal(size=(70, 60)))
    printed = run(f"trace - --columns all -k {k}", text).stdout
    assert max(map(len, printed.splitlines()[1:])) <= 100
    assert set(re.findall(r"v\d+", printed)) == {f"v{j}" for j in range(60)}


@pytest.mark.parametrize("small", [0, 10**6])
def test_a_lower_ending_is_noted_with_options_that_give_the_clips_key(small, monkeypatch):
    monkeypatch.setattr(trace_story, "_SMALL", small)
    noted = run("trace customers --start 20,20;21,21;22,22;23,23;100,50").stderr
    assert "A quick search finds a lower ending" in noted
    options = noted.rpartition("To get that run: ")[2]
    again = run(f"trace customers {options} -o key.csv --json")
    traced = rows()
    run("loop customers -o key.csv")
    assert traced == rows()
    assert "To get that run" not in again.stderr
    assert f"at inertia {json.loads(again.stdout)['inertia']:.8g}," in noted
