"""Processor seconds in each stage of a video, in one process: python stages.py CLIP [TABLE K]

CLIP may be `reference`.
"""

import gc
import json
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

from reference_scene import ReferenceScene
from render_reference import reference_story

from kmeans_clips.catalogue import CLIPS
from kmeans_clips.formats import h264
from kmeans_clips.formats.yuv import YuvPicture
from kmeans_clips.rendering.segmenting import segments_of
from kmeans_clips.rendering.selection import BeatSelection
from kmeans_clips.rendering.stories import tell_story
from kmeans_scenes.engine.painter import Painter
from kmeans_scenes.engine.renderer import draw_frames, dry_run, stay_quiet
from kmeans_scenes.theme import DARK

FPS = 60
seconds = Counter()


def count_as(stage, owner, method):
    plain = getattr(owner, method)

    def timed(*arguments):
        start = time.process_time()
        result = plain(*arguments)
        seconds[stage] += time.process_time() - start
        return result

    setattr(owner, method, timed)


def main(name, *table):
    stay_quiet()
    gc.freeze()  # as in a worker
    if name == "reference":
        scene, story = ReferenceScene, reference_story()
    else:
        clip, given = CLIPS[name], dict(zip(("data", "k"), table, strict=False))
        story = tell_story(clip, clip.settings.checked(given), lambda line: None)
        scene = resolve_name(clip.scene).suited_to(story)

    def build(renderer):
        return scene(story, renderer=renderer)

    def viewer(folder):
        tuning = h264.tuning_for(story.data.n)
        for segment in segments:
            yield from h264.write_segment(replace(segment, path=folder / "part.mp4"), FPS, tuning)

    segments = segments_of(BeatSelection(dry_run(build).timeline.beats), FPS)
    count_as("scene", scene, "update_to_time")
    count_as("paint", Painter, "paint")
    count_as("convert", h264, "patch_of")
    count_as("convert", YuvPicture, "update")
    count_as("encode", h264._Video, "_encoded")
    start = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        draw_frames(build, Painter((1920, 1080), DARK.page), viewer(Path(folder)))
    seconds["rest"] = time.process_time() - start - seconds.total()
    seconds["video"] = sum(len(segment.times) for segment in segments) / FPS
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
