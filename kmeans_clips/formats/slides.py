"""`.pptx`: one slide per beat, whose piece of video plays when the slide comes up."""

from pathlib import Path

import numpy as np
from pptx import Presentation
from pptx.util import Emu

from kmeans_clips.formats import mp4
from kmeans_clips.formats.png import stills
from kmeans_clips.production import Production
from kmeans_scenes.timeline import CAPTION_FADE

_WIDTH = Emu(12_192_000)  # PowerPoint's wide slide
_TITLE_ONLY = 5


def write(production: Production, path: Path) -> None:
    (width, height), fps = production.picture()
    beats = production.cut().source
    # A piece opens on its poster, with the caption already there, so that nothing flashes.
    fade = CAPTION_FADE / production.settings.pace
    runs = [np.arange(beat.start + fade, beat.end - 1e-4, 1 / fps).tolist() for beat in beats]
    videos = mp4.record(production, runs)
    posters = stills(production, [times[0] for times in runs])

    deck = Presentation()
    deck.core_properties.title = production.timeline.title
    deck.core_properties.last_modified_by = deck.core_properties.comments = ""
    deck.slide_width = _WIDTH
    deck.slide_height = Emu(max(914_400, min(51_206_400, _WIDTH * height // width)))
    for beat, video, poster in zip(beats, videos, posters, strict=True):
        slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY])
        # The video covers the title, which serves the outline and screen readers.
        slide.shapes.title.text = slide.notes_slide.notes_text_frame.text = beat.caption
        slide.shapes.add_movie(
            str(video), 0, 0, deck.slide_width, deck.slide_height, str(poster), "video/mp4"
        )
        # python-pptx makes a video wait for a click.
        slide.element.xpath(".//p:video//p:cond")[0].set("delay", "0")
    deck.save(str(path))
