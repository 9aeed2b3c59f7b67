"""The lecturer's word for a row, and names for the clusters."""

import re

import numpy as np
import pytest

from harness import SHAPES, tell, walk
from kmeans_clips.catalogue import CLIPS
from kmeans_core.errors import InputError

ON_THE_USERS_ROWS = [name for name, clip in CLIPS.items() if "noun" in clip.settings.model_fields]
NOT_ROWS = re.compile("meet at one point|twelve points|Four other points|made-up")


@pytest.mark.parametrize("clip", ON_THE_USERS_ROWS)
def test_the_noun_replaces_points(clip):
    data = {"limits": "moons", "scaling": "wine"}.get(clip, "customers")
    played, faults, words = walk(clip, tell(clip, data=data, noun="person,people"))
    words |= {beat.caption for beat in played.beats}
    assert faults == []
    assert any("people" in each for each in words)
    left = [each for each in words if re.search(r"\b(points?|persons)\b", each, re.IGNORECASE)]
    assert [each for each in left if not NOT_ROWS.search(each)] == []


def test_the_noun_takes_its_article_and_plural():
    words = walk("loop", tell("loop", noun="economy"))[2]
    assert "An economy measures its distance to every centroid…" in words
    assert "300 economies, and no groups yet." in words


def test_a_name_goes_only_to_the_cluster_that_was_named():
    names = ("A", "B", "C", "D", "E")
    named, trap = tell("loop", names=names), tell("trap", names=names)
    assert named.cluster_names() == names
    given = [trap.cluster_names(run) for run in trap.runs[:2]]
    assert sorted(sum(map(bool, each)) for each in given) == [2, 5]
    for run, its_names in zip(trap.runs, given, strict=False):
        for j, name in enumerate(its_names):
            if name:
                assert np.mean(named.run.labels[run.labels == j] == names.index(name)) > 0.9


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"names": "A,B"}, "needs 4 names"),
        ({"names": "A,B,a,C"}, "a name of its own"),
        ({"noun": "a,b,c"}, "person,people"),
    ],
)
def test_mistakes_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        tell("loop", SHAPES["one column"][0], k=4, **settings)
