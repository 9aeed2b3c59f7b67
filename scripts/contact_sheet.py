"""Stills of a clip on one sheet, to look at while working on its scene.

    python scripts/contact_sheet.py SHEET.png STILLS CLIP [DATA] [options]

STILLS is `beats` for the still of every beat, a number for that many moments spread over the chosen
beats, or `@3.5,7` for those seconds. Stills are 800x450, as in a GIF, unless --size says otherwise.
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from kmeans_clips.catalogue import CLIPS
from kmeans_clips.commands.clip import clip_command
from kmeans_clips.commands.options import from_options, say
from kmeans_clips.formats.png import stills
from kmeans_clips.rendering.outputs import open_job


def main(sheet_path: str, which: str, name: str, *arguments: str) -> None:
    clip = CLIPS[name]
    given = clip_command(clip).make_context(name, list(arguments)).params
    wanted = {key: value for key, value in given.items() if key in clip.settings.model_fields}
    settings = from_options(clip.settings, wanted)
    with open_job(clip, settings, [], say, workers=1) as job:
        timing = job.timing()
        beats = timing.selection().source
        for beat in beats:
            core = "GIF" if beat.core else ""
            print(f"{beat.start:5.1f}{beat.end:6.1f}", core, beat.name, beat.caption)
        if which == "beats":
            times = [beat.still for beat in beats]
        elif which.startswith("@"):
            times = sorted(float(time) for time in which[1:].split(","))
        else:
            times = np.linspace(beats[0].start, beats[-1].end, int(which) + 2)[1:-1].tolist()
        width, height = size = settings.size or (800, 450)
        across = 1 if len(times) == 1 else 2 if len(times) <= 6 else 3
        sheet = Image.new("RGB", (across * (width + 6), -(-len(times) // across) * (height + 6)))
        for i, (time, path) in enumerate(zip(times, stills(job, timing, times, size), strict=True)):
            corner = (i % across * (width + 6), i // across * (height + 6))
            sheet.paste(Image.open(path), corner)
            ImageDraw.Draw(sheet).text(corner, f"{time:.1f} s", fill="gray")
    sheet.save(Path(sheet_path))


if __name__ == "__main__":
    main(*sys.argv[1:])
