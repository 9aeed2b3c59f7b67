"""Stills of a clip on one sheet, to look at while working on its scene.

    python scripts/contact_sheet.py SHEET.png STILLS CLIP [DATA] [options]

STILLS is `beats` for the still of every beat, a number for that many moments spread over the chosen
beats, `@3.5,7` for those seconds, or `said` for a moment in each sentence of a narrated video,
timed as a voice would usually say it. Stills are 800x450, as in a GIF, unless --size is given.
"""

import sys
import textwrap
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from kmeans_clips.catalogue import CLIPS
from kmeans_clips.commands.clip import clip_command
from kmeans_clips.commands.options import from_options, say
from kmeans_clips.formats.png import stills
from kmeans_clips.rendering.outputs import open_job
from kmeans_clips.rendering.timing import silent_timing
from kmeans_clips.voice.pacing import estimated, usual_seconds


def main(sheet_path: str, which: str, name: str, *arguments: str) -> None:
    clip = CLIPS[name]
    given = clip_command(clip).make_context(name, list(arguments)).params
    wanted = {key: value for key, value in given.items() if key in clip.settings.model_fields}
    settings = from_options(clip.settings, wanted)
    with open_job(clip, settings, [], say, workers=1) as job:
        timing = job.timing()
        language = timing.spec.direction.language
        if which == "said":
            spec = timing.spec.with_direction(voiceovers=estimated(timing.timeline.beats, language))
            timing = silent_timing(job.timeline_of, spec, settings)
        beats = timing.selection().source
        for beat in beats:
            core = "GIF" if beat.core else ""
            print(f"{beat.start:5.1f}{beat.end:6.1f}", core, beat.name, beat.caption)
            if which == "said":
                print(" " * 12, beat.narration)
        labels: list[str] = []
        if which == "beats":
            times = [beat.still for beat in beats]
        elif which == "said":
            said = [
                (beat.start + each.start, each.text) for beat in beats for each in beat.sentences
            ]
            times = [start + 0.6 * usual_seconds(text, language) for start, text in said]
            labels = [textwrap.fill(text, 90) for _, text in said]
        elif which.startswith("@"):
            times = sorted(float(time) for time in which[1:].split(","))
        else:
            times = np.linspace(beats[0].start, beats[-1].end, int(which) + 2)[1:-1].tolist()
        width, height = size = settings.size or (800, 450)
        across = 1 if len(times) == 1 else 2 if len(times) <= 6 else 3
        pitch = height + (54 if labels else 6)
        sheet = Image.new("RGB", (across * (width + 6), -(-len(times) // across) * pitch))
        for i, (time, path) in enumerate(zip(times, stills(job, timing, times, size), strict=True)):
            corner = (i % across * (width + 6), i // across * pitch)
            sheet.paste(Image.open(path), corner)
            ImageDraw.Draw(sheet).text(corner, f"{time:.1f} s", fill="gray")
            if labels:
                ImageDraw.Draw(sheet).text((corner[0], corner[1] + height), labels[i], font_size=19)
    sheet.save(Path(sheet_path))


if __name__ == "__main__":
    main(*sys.argv[1:])
