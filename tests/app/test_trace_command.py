import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from sklearn.cluster import KMeans
from sklearn.preprocessing import StandardScaler

from harness import blobs
from kmeans_clips.cli import main


def run(*arguments, text=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=text, catch_exceptions=False)


def traced(*arguments, text=None):
    return json.loads(run("trace", *arguments, "--json", text=text).stdout)


def test_six_gives_the_documented_json():
    record = traced("six")
    settled = {"labels": [0, 0, 0, 1, 1, 1], "centroids": [[2.0], [9.0]], "inertia": 4.0}
    expected = {
        "format": 1,
        "columns": ["engagement"],
        "scaled": False,
        "n": 6,
        "rows_dropped": 0,
        "k": 2,
        "start": [[4.0], [6.0]],
        "rounds": [
            settled | {"switched": 6, "inertia_assigned": 43.0},
            settled | {"switched": 0, "inertia_assigned": 4.0},
        ],
        "converged": True,
        "inertia": 4.0,
        "sizes": [3, 3],
    }
    assert {key: record[key] for key in expected} == expected


def test_results_go_to_standard_output_and_notes_to_standard_error():
    result = run("trace", "-", "--start", "100;2;9", text="x\n1\n2\n3\nNA\n8\n9\n10\n")
    assert "Empty cluster 1 took point 1." in result.stdout
    assert "Settled after 2 rounds, at inertia 2.5." in result.stdout
    assert result.stderr == "Read 6 rows of x from standard input; dropped 1 row with a gap.\n"


def test_a_file_is_standardised_and_centroids_come_back_in_its_units(tmp_path):
    values = blobs(3)[:, :2] * (1000, 0.01)
    np.savetxt(tmp_path / "a.csv", values, delimiter=",", header="pay,rate", comments="")
    scaler = StandardScaler().fit(values)
    theirs = KMeans(3, n_init=4, random_state=7, tol=0).fit(scaler.transform(values))
    record = traced(tmp_path / "a.csv", "-k", 3, "--seed", 7, "--restarts", 4)
    assert record["scaled"]
    assert record["inertia"] == pytest.approx(theirs.inertia_)
    centroids = scaler.inverse_transform(theirs.cluster_centers_)
    assert np.array(record["rounds"][-1]["centroids"]) == pytest.approx(centroids)
    assert not traced(tmp_path / "a.csv", "-k", 3, "--no-scale")["scaled"]


def test_a_start_is_in_the_files_units():
    record = traced("-", "--start", "2,0;2,1", text="a,b\n0,0\n0,1\n4,0\n4,1\n")
    assert (record["start"], record["inertia"]) == ([[2, 0], [2, 1]], 4)


def test_columns_of_built_in_data_keep_its_true_groups():
    record = traced("iris", "--columns", "3,4", "--restarts", 10)
    assert record["columns"] == ["petal length (cm)", "petal width (cm)"]
    assert record["truth_match"] == pytest.approx(0.96)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("trace - -k 3", "2 distinct points, but 3 clusters"),
        ("trace -", "for example -k 3"),
        ("trace - -k 0", "-k cannot be '0'"),
        ("trace - -k 101", "less than or equal to 100"),
        ("trace - -k two", "-k cannot be 'two'"),
        ("trace - --start 1,2;3,4", "needs 1 number"),
        ("trace - --start 1;x", '"4;6"'),
        ("trace - --start 1;nan", "--start cannot be"),
        ("trace - --start 1;5 -k 3", "2 centroids, but -k is 3"),
        ("trace - --start 1;5 --seed 2", "leave out"),
        ("trace - -k 2 --init best", "'k-means++', 'd2' or 'random'"),
        ("trace - -k 2 --axis-names a,b", "needs 1 name"),
        ("trace custmers", "Built-in data: customers"),
        ("trace ~$marks.xlsx", "~$marks.xlsx"),
        ("loop six", "-o loop.mp4"),
        ("loop six -o a.avi", ".mp4, .gif"),
        ("loop six -o a.mp4 --size 99999x99999", "from 90 to 4096"),
        ("loop six -o a.mp4 --size 801x450", "even"),
        ("loop six -o a.mp4 --fps 100000", "--fps cannot be"),
        ("loop six -o a.mp4 --pace 0", "--pace cannot be"),
        ("loop six -o a.gif --max-size lots", "--max-size cannot be"),
        ("loop six -o a.mp4 --theme blue", "no theme 'blue'"),
        ("loop -k 21 -o a.mp4", "20 clusters at most"),
    ],
)
def test_a_mistake_gets_one_message_and_leaves_no_file(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*arguments.split(), text="1\n1\n1\n5\n5\n5\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.count("Error:") == 1
    assert message in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_help_and_trace_import_nothing_slow():
    program = """
import sys
from kmeans_clips.cli import main
for arguments in (["--help"], ["loop", "--help"], ["trace", "six"]):
    main(arguments, standalone_mode=False)
print({"manim", "sklearn", "scipy", "av", "PIL", "jinja2", "loky"} & set(sys.modules))
"""
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert printed.stdout.splitlines()[-1] == "set()"


def test_the_json_counts_every_row_left_out():
    text = "name,x\nA,1\nB,2\nC,\nD,8\nE,9\nTotal,20\n"
    record = traced("-", "-k", 2, text=text)
    assert (record["n"], record["rows_dropped"]) == (4, 2)
    chosen = traced("-", "-k", 2, "--rows", "2-3,5", text=text)
    assert (chosen["n"], chosen["rows_dropped"]) == (3, 3)


def test_redirected_output_is_utf_8_whatever_the_code_page():
    command = [Path(sys.executable).with_name("kmeans-clips"), "bisector", "--means=-1,0;4,-2"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*command, "--list-beats"], env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "−" in done.stdout.decode()
