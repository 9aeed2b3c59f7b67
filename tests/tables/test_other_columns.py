"""The columns that a data set does not cluster."""

import pickle
from dataclasses import replace

import numpy as np

from kmeans_clips.loading import load_data
from kmeans_clips.rendering.digests import digest
from kmeans_clips.settings import DataSettings
from kmeans_clips.tables import read_file, read_object

TABLE = """\
ID;x;y;age;kind;dose;town;pay;pay
7;1,5;2;30,5;1;3;Ulm;1;5
3;;4;40;1;4;Ulm;9;6
9;2,5;7;;2;<5;Hof;4;9
4;4,5;1;20,25;2;6;Hof;2;7
"""


def read(tmp_path):
    (tmp_path / "a.csv").write_text(TABLE)
    return read_file(tmp_path / "a.csv", columns=["x", "y"], truth="kind")


def test_they_are_the_other_measurements_of_the_rows_that_were_kept(tmp_path):
    np.testing.assert_equal(
        read(tmp_path).other_columns(),
        {"age": [30.5, np.nan, 20.25], "pay (column 8)": [1, 4, 2], "pay (column 9)": [5, 9, 7]},
    )


def test_objects_and_built_in_data_have_them_too():
    table = {"x": [1, None, 3], "age": [5.5, 9, None], "name": list("abc")}
    np.testing.assert_equal(
        read_object(table, columns=["x"]).other_columns(), {"age": [5.5, np.nan]}
    )
    iris = load_data(DataSettings(data="iris"))
    petals = load_data(DataSettings(data="iris", columns=("3", "4")))
    assert iris.other_columns() == {}
    np.testing.assert_equal(list(petals.other_columns().values()), list(iris.values.T[:2]))


def test_the_table_reaches_neither_a_worker_nor_a_digest(tmp_path):
    data = read(tmp_path)
    assert b"Ulm" not in pickle.dumps(data)
    assert pickle.loads(pickle.dumps(data)).other_columns() == {}
    assert digest(data) == digest(replace(data, table=None))
