"""A clip takes every position from its layout."""

from dataclasses import fields

import numpy as np
import pytest

from harness import scene_class, story_of, tell
from kmeans_clips.catalogue import CLIPS
from kmeans_scenes.engine.renderer import dry_run, on_screen
from kmeans_scenes.parts.layout import WIDE, Layout

SHIFT = (52, 32)  # Points on a number line pile up in steps of 26 pixels.
MOVED = Layout(*(getattr(WIDE, each.name).moved(*SHIFT) for each in fields(Layout)))
CASES = {name: lambda name=name: story_of(name) for name in CLIPS}
CASES |= {
    "loop six": lambda: story_of("loop", "six"),
    "voronoi six": lambda: story_of("voronoi", "six"),
    "quiz theory": lambda: tell("quiz", questions="theory"),
}


def pictures(scene, story, chosen):
    """After each animation: its time, and the kind and the corners of each shape on screen."""
    found = []

    class Watched(scene):
        layout = chosen

        def play(self, *animations, **options):
            super().play(*animations, **options)
            shapes = [
                (getattr(s, "words", type(s).__name__), s.box.bounds)
                for s in on_screen(self)
                if s.visibility
            ]
            found.append((self.time, shapes))

    dry_run(lambda renderer: Watched(story, renderer=renderer))
    return found


def strays(scene, story):
    found = {}
    both = zip(pictures(scene, story, WIDE), pictures(scene, story, MOVED), strict=True)
    for (time, before), (_, after) in both:
        for (name, old), (_, new) in zip(before, after, strict=True):
            if not np.allclose(np.subtract(new, old), SHIFT * 2, atol=1):
                found.setdefault(name, f"{name} at {time:.1f} s, at {np.round(old).tolist()}")
    return list(found.values())


@pytest.mark.parametrize("case", CASES)
def test_everything_moves_with_the_layout(case):
    story = CASES[case]()
    assert strays(scene_class(case.split()[0], story), story) == []
