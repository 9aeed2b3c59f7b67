"""`.pptx`: one slide per beat, whose video plays when the slide comes up."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np
from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.presentation import Presentation as Deck
from pptx.text.text import TextFrame
from pptx.util import Emu

from kmeans_clips.formats import mp4
from kmeans_clips.formats.png import frames
from kmeans_clips.languages.locales import is_right_to_left, language_tag
from kmeans_clips.rendering.job import RenderJob
from kmeans_clips.rendering.segments import Segment
from kmeans_scenes.timeline import CAPTION_FADE
from kmeans_scenes.words import _

SUFFIXES = (".pptx",)
HAS_SOUND = False

_WIDTH = Emu(12_192_000)  # PowerPoint's wide slide
_TITLE_ONLY = 5


def write(job: RenderJob, path: Path) -> None:
    (width, height), fps = job.size_and_fps()
    timing = job.timing(HAS_SOUND)
    title, beats = timing.timeline.title, timing.selection().source
    # A video opens on its poster, with the caption already there, so that nothing flashes.
    fade = CAPTION_FADE / job.settings.pace
    segment_times = [
        np.arange(beat.start + fade, beat.end - 1e-4, 1 / fps).tolist() for beat in beats
    ]
    videos = mp4.videos(job, timing, [Segment(times) for times in segment_times])
    posters = frames(job, timing, [times[0] for times in segment_times])

    deck = Presentation()
    locale = job.direction.language.locale
    deck.core_properties.title, deck.core_properties.language = title, language_tag(locale)
    deck.core_properties.last_modified_by = deck.core_properties.comments = ""
    _resize(deck, _WIDTH, Emu(max(914_400, min(51_206_400, _WIDTH * height // width))))
    for beat, video, poster in zip(beats, videos, posters, strict=True):
        slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY])
        # The video covers the title, which serves the outline and screen readers.
        _fill(slide.shapes.title.text_frame, beat.caption, locale)
        _fill(slide.notes_slide.notes_text_frame, beat.narration or beat.caption, locale)
        movie = slide.shapes.add_movie(
            str(video.path), 0, 0, deck.slide_width, deck.slide_height, str(poster), "video/mp4"
        )
        movie.element.xpath(".//p:cNvPr")[0].set("descr", _alt_text(beat.caption or title))
        # python-pptx makes a video wait for a click.
        slide.element.xpath(".//p:video//p:cond")[0].set("delay", "0")
    _list_the_notes_master(deck)
    deck.save(dated := BytesIO())
    # Without today's date on each part, the same slides are the same file.
    with ZipFile(dated) as source, ZipFile(path, "w") as undated:
        for name in source.namelist():
            undated.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)


def _fill(frame: TextFrame, words: str, locale: str) -> None:
    """The tags are for the spelling check and screen readers."""
    frame.text = words
    for paragraph in frame.paragraphs:
        if is_right_to_left(locale):
            paragraph._p.get_or_add_pPr().set("rtl", "1")
        for run in paragraph.runs:
            run.font._element.set("lang", language_tag(locale))


def _alt_text(caption: str) -> str:
    words = _("Animation: {caption}").format(caption=caption)
    return "".join(letter if letter.isprintable() else " " for letter in words)


def _resize(deck: Deck, width: Emu, height: Emu) -> None:
    """The template is 4:3, so its master and layouts are stretched along with the slides."""
    across, down = width / (deck.slide_width or width), height / (deck.slide_height or height)
    for page in (deck.slide_master, *deck.slide_layouts):
        for box in page.element.xpath(".//p:sp/p:spPr/a:xfrm"):
            box.x, box.cx = round(box.x * across), round(box.cx * across)
            box.y, box.cy = round(box.y * down), round(box.cy * down)
    deck.slide_width, deck.slide_height = width, height
    deck.element.sldSz.attrib.pop("type", None)


def _list_the_notes_master(deck: Deck) -> None:
    """python-pptx adds the part but does not list it, and Keynote refuses such a file."""
    link = deck.part.relate_to(deck.part.notes_master_part, RELATIONSHIP_TYPE.NOTES_MASTER)
    listing = f'<p:notesMasterIdLst {nsdecls("p", "r")}><p:notesMasterId r:id="{link}"/>'
    deck.element.sldMasterIdLst.addnext(parse_xml(f"{listing}</p:notesMasterIdLst>"))
