"""What the lecturer is told about skewed columns and lone rows."""

import numpy as np
import pytest

from harness import blobs
from kmeans_clips.catalogue import CLIPS
from kmeans_clips.rendering.stories import tell_story

SKEWED = np.random.default_rng(0).lognormal(0, 1.5, (300, 2))
SLIP = [1, 2, 3, 11, 12, 13, 900]


def said(table=None, **settings):
    lines, clip = [], CLIPS["loop"]
    tell_story(clip, clip.settings.checked({"k": 3, **settings}), lines.append, table)
    return "\n".join(lines)


def test_skewed_columns_are_named_with_the_option():
    notes = said({"miles": SKEWED[:, 0], "age": np.arange(300)})
    assert "miles is heavily skewed" in notes
    assert "Try --log." in notes


@pytest.mark.parametrize(
    ("table", "settings"),
    [
        (SKEWED, {"log": True}),
        (SKEWED - (0, 1), {}),
        (np.vstack([blobs(3)[:, :2] + 20, [20, 6666]]), {}),
        ((SKEWED > 8).astype(float), {}),
    ],
    ids=["taken already", "a negative value", "one slip", "yes or no"],
)
def test_a_logarithm_is_not_suggested_where_it_would_not_help(table, settings):
    assert "--log" not in said(table, **settings)


def test_a_row_that_is_its_own_cluster_is_named():
    assert "cluster of its own: row 7 (x = 900)" in said({"x": SLIP})
    assert "its own: Gus (x = 900)" in said({"x": SLIP, "who": [*"ABCDEF", "Gus"]}, label="who")
    assert "own" not in said({"x": SLIP[:-1]}, k=2)


def test_a_lone_row_has_its_number_in_the_file(tmp_path):
    path = tmp_path / "slip.csv"
    path.write_text("# Made up\nx,y\n1,1\n2,\n2,1\n\n3,2\n11,9\n12,8\n13,9\n900,5\n")
    assert "its own: row 11 (x = 900, y = 5)" in said(data=str(path))
