"""Each clip still looks as it did."""

import numpy as np
import pytest
from PIL import Image

import stills
from kmeans_clips.catalogue import CLIPS
from kmeans_scenes.parts.curve import InertiaCurve


@pytest.mark.parametrize("clip", CLIPS)
def test_a_clip_matches_its_stored_still(clip):
    assert stills.alike(stills.still(clip), stills.stored(clip)), "If so meant, run: make stills"


def test_other_anti_aliasing_passes(monkeypatch):
    size = stills.SIZE
    monkeypatch.setattr(stills, "SIZE", (3 * size[0], 3 * size[1]))
    smoothed = np.array(Image.fromarray(stills.still("loop")).reduce(3))
    assert (smoothed != stills.stored("loop")).any(2).mean() > 0.03
    assert stills.alike(smoothed, stills.stored("loop"))


def test_a_missing_curve_fails(monkeypatch):
    jump = InertiaCurve.jump

    def without_its_line(curve, reached):
        jump(curve, reached)
        curve._line.clear_points()

    monkeypatch.setattr(InertiaCurve, "jump", without_its_line)
    assert not stills.alike(stills.still("loop"), stills.stored("loop"))
