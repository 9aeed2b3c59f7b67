"""The picture can be read on awkward tables and on every screen, also in mid-motion."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from harness import blobs, frames, scene_class, tell, timeline, walk
from kmeans_scenes.direction import Direction
from kmeans_scenes.engine.renderer import draw_frames
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.points import Points


def _tables():
    rng = np.random.default_rng(0)
    groups = blobs(5, each=60)[:, :2]
    answers = np.array([(1, 1), (2, 5), (5, 1), (5, 5), (3, 3)])[rng.choice(5, 900)]
    return {
        "skewed": (np.exp(groups / 2 + rng.normal(0, 0.5, groups.shape)), 4),
        "tied": ((answers + rng.choice([-1, 0, 0, 0, 1], answers.shape)).clip(1, 5), 4),
        "outlier": (np.vstack([groups, (400, 3)]), 6),
        "many clusters": (blobs(15, each=40)[:, :2], 15),
    }


TABLES = _tables()
SCREENS = {
    "wide": Direction(),
    "square": Direction(proportion=1),
    "upright": Direction(proportion=16 / 9),
    "bare": Direction(bare=True, captions=False),
}
# A centroid that a hand carries across the data must pass over it.
CARRIED = {"climb", "release", "drag"}
CLIPS = ("loop", "voronoi", "trap", "seeding")
# Every table in the wide frame, and each other screen with one table for each clip.
CASES = [(clip, table, "wide") for clip in CLIPS for table in TABLES]
CASES += [
    (clip, list(TABLES)[(i + j) % len(TABLES)], screen)
    for i, clip in enumerate(CLIPS)
    for j, screen in enumerate(list(SCREENS)[1:])
]


@cache
def story_on(clip, table):
    values, k = TABLES[table]
    return tell(clip, values, k=k)


class NoPainter:
    def show(self, frame):
        pass

    def paint(self, mobjects):
        return None


def moments(clip, story, direction):
    """Two in the course of each beat and its still: (time, is the still, the scene's parts)."""
    beats, found, scenes = timeline(clip, story, direction).beats, [], []

    def build(renderer):
        scenes.append(scene_class(clip, story)(story, direction, renderer=renderer))
        return scenes[0]

    def viewer():
        for beat in beats:
            for share in (0.4, 0.7, 1):
                yield (time := beat.start + share * (beat.still - beat.start))
                found.extend(
                    f"{beat.name} at {time:.1f} s: {fault}"
                    for fault in mark_faults(scenes[0], share == 1, beat.name in CARRIED)
                )

    draw_frames(build, NoPainter(), viewer())
    return found


def showing(scene, kind):
    return [
        each
        for each in scene.get_mobject_family_members()
        if isinstance(each, kind) and each.visibility > 0.95
    ]


def mark_faults(scene, is_still, is_carried):
    for points in showing(scene, Points):
        stage = points._stage
        low, high = np.quantile(stage.place(stage.data.points), [0.05, 0.95], axis=0)
        if ((high - low) / (stage.box.width, stage.box.height)).max() < 0.5:
            yield "the middle 90% of the points span under half of the stage"
        if (stage.box.clamp(points.pixels) != points.pixels).any():
            yield "a point is off the stage"
        centroids = [each for each in showing(scene, Centroids) if each._stage is stage]
        badges = [b for each in centroids for b in each.badges if b.visibility > 0.5 and b.radius]
        if not badges:
            continue
        at, radii = np.array([b.at for b in badges]), np.array([b.radius for b in badges])
        if (stage.box.clamp(at) != at).any():
            yield "a badge is off the stage"
        covered = (cdist(points.pixels, at) < radii).any(1)
        for label in np.unique(points.labels[points.labels >= 0]):
            own = covered[points.labels == label]
            if len(own) >= 20 and own.mean() >= 0.2 and not is_carried:
                yield f"badges cover {own.mean():.0%} of cluster {label + 1}"
        # On its way between two clear places, a badge may pass another.
        for a, b in combinations(badges if is_still else (), 2):
            if np.hypot(*(a.at - b.at)) < a.radius + b.radius - 1:
                yield "two badges overlap"


@pytest.mark.parametrize(("clip", "table", "screen"), CASES)
def test_marks_hide_nothing_and_words_are_clear(clip, table, screen):
    story = story_on(clip, table)
    assert moments(clip, story, SCREENS[screen]) + walk(clip, story, SCREENS[screen])[1] == []


@pytest.mark.parametrize("clip", CLIPS)
def test_an_upright_frame_is_filled(clip):
    story = story_on(clip, "tied")
    (frame,) = frames(clip, story, [8], (180, 320), SCREENS["upright"])
    inked = np.flatnonzero((frame != frame[0, 0]).any((1, 2)))
    assert inked[0] < 20 and inked[-1] > 300
