"""`.pdf`: a handout with one page per beat, its caption and narration set as real text."""

import json
from pathlib import Path

import typst
from babel import Locale

from kmeans_clips.formats.png import stills
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.rendering.timing import silent_timing
from kmeans_scenes.theme import font_folders

SUFFIXES = (".pdf",)
HAS_SOUND = False

# Words arrive as data, never as markup. The band of the frame that holds captions is cut off.
# The picture shrinks to leave room for a long text. The theme's font supplies other scripts.
_DOCUMENT = b"""
#let given = json(bytes(sys.inputs.handout))
#set document(title: given.title)
#set page(paper: "a4", flipped: true, margin: (x: 18mm, top: 12mm, bottom: 14mm),
  footer: context align(right,
    text(size: 11pt, fill: luma(90), counter(page).display("1 / 1", both: true))))
#set text(font: ("Inter", given.font), size: 20pt, lang: given.language, region: given.region)
#for beat in given.beats {
  pagebreak(weak: true)
  let words = {
    block(above: 7mm, width: 100%, align(center, beat.caption))
    block(above: 7mm, width: 100%, inset: (x: 20mm),
      text(size: 13pt, fill: luma(50), beat.narration))
  }
  context {
    let room = 176mm - measure(words, width: 261mm).height
    let scale = calc.clamp(room / 133mm, 0.6, 1)
    align(center, block(width: scale * 261mm, height: scale * 133mm, clip: true, radius: 2mm,
      place(image(beat.still, width: 100%, height: scale * 146.8mm, alt: beat.caption))))
  }
  words
}
"""


def write(job: RenderJob, path: Path) -> None:
    size = (960, 540) if job.settings.draft else (1920, 1080)
    # A page has its own shape and layout, whatever the video's.
    spec = job.spec.with_direction(captions=False, bare=False, proportion=size[1] / size[0])
    timing = silent_timing(job.timeline_of, spec, job.settings)
    beats = timing.selection().source
    pictures = stills(job, timing, [beat.still for beat in beats], size)
    pages = [
        {
            "still": picture.name,
            "caption": beat.caption,
            "narration": "" if beat.source == "caption" else beat.narration,
        }
        for beat, picture in zip(beats, pictures, strict=True)
    ]
    theme, locale = job.direction.theme, Locale.parse(job.direction.language.locale)
    fonts = font_folders(theme.font_files)
    compiler = typst.Compiler(root=pictures[0].parent, font_paths=fonts)
    region = locale.territory or ""
    handout = json.dumps(
        {
            "title": timing.timeline.title,
            "language": locale.language,
            "region": region if region.isalpha() else None,  # Typst refuses the 419 of es-419.
            "font": theme.font,
            "beats": pages,
        }
    )
    pdf = compiler.compile(_DOCUMENT, format="pdf", sys_inputs={"handout": handout}, timestamp=0)
    assert isinstance(pdf, bytes)
    path.write_bytes(pdf)
