"""Text to paste into another page. None of it holds a script."""

import re
from dataclasses import dataclass

from kmeans_clips.page.card import Card, Download
from kmeans_clips.page.templating import templates
from kmeans_scenes.words import _

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>&$~^|@{}]")


@dataclass(frozen=True)
class Snippet:
    label: str
    text: str
    is_relative: bool


@dataclass(frozen=True)
class Destination:
    name: str
    advice: str
    snippets: list[Snippet]


def destinations(card: Card) -> list[Destination]:
    lab = card.file(".html")
    return _for_lab(card, lab) if lab else _for_clip(card)


def _for_lab(card: Card, lab: Download) -> list[Destination]:
    link = _snippet(_("Link"), f"[{_markdown_text(card.about.title)}]({lab.address})", lab)
    frame = templates.get_template("lab-snippet.html").render(about=card.about, lab=lab)
    html = [_snippet(_("Lab"), frame, lab)]
    return [
        Destination(_("HTML"), _("Paste it anywhere in the body of your page."), html),
        Destination(
            _("Quarto"),
            _("Paste it into a .qmd file that renders to HTML or slides."),
            _as_raw_blocks(html),
        ),
        _moodle_and_canvas(html),
        Destination(
            _("GitHub and Markdown"),
            _("A README cannot hold a frame, so link to where the lab is served."),
            [link],
        ),
    ]


def _for_clip(card: Card) -> list[Destination]:
    gif, video = card.file(".gif"), card.file(".mp4")
    html = []
    if video:
        html.append(_snippet(_("Video"), _video(card, video), video))
    if gif:
        html.append(_snippet(_("GIF"), _gif(card, gif), gif))
    found = [
        Destination(
            _("GitHub and Markdown"),
            _("GitHub plays a GIF in a README, but no video from an address."),
            _markdown(card, gif, video),
        ),
        Destination(_("HTML"), _("Paste it anywhere in the body of your page."), html),
        Destination(
            _("Quarto"),
            _(
                "Paste it into a .qmd file that renders to HTML or slides. Its links list the "
                "poster and captions as resources, which a website project then copies."
            ),
            _as_raw_blocks(html),
        ),
        _moodle_and_canvas(html),
    ]
    return [each for each in found if each.snippets]


def _moodle_and_canvas(html: list[Snippet]) -> Destination:
    advice = _("Paste it into the editor’s HTML view: Source code in Moodle, </> in Canvas.")
    return Destination(_("Moodle and Canvas"), advice, html)


def _as_raw_blocks(html: list[Snippet]) -> list[Snippet]:
    return [Snippet(s.label, f"```{{=html}}\n{s.text}\n```", s.is_relative) for s in html]


def _snippet(label: str, text: str, file: Download) -> Snippet:
    return Snippet(label, text, file.url is None)


def _markdown(card: Card, gif: Download | None, video: Download | None) -> list[Snippet]:
    found = []
    if gif:
        image = f"![{_markdown_text(card.about.gif_alt)}]({gif.address})"
        found.append(_snippet(_("GIF"), image, gif))
    if video:
        words = _markdown_text(_("Video: {title}").format(title=card.about.title))
        poster = _linkable(video, card.file(".png"))
        shown = f"![{words}]({poster.address})" if poster else words
        found.append(_snippet(_("Link to the video"), f"[{shown}]({video.address})", video))
    return found


def _video(card: Card, video: Download) -> str:
    poster, captions = (_linkable(video, card.file(suffix)) for suffix in (".png", ".vtt"))
    template = templates.get_template("video-snippet.html")
    return template.render(about=card.about, video=video, poster=poster, captions=captions)


def _gif(card: Card, gif: Download) -> str:
    return templates.get_template("gif-snippet.html").render(about=card.about, gif=gif)


def _linkable(video: Download, file: Download | None) -> Download | None:
    """A file without an address would be a broken link next to a video that has one."""
    return file if file and (file.url or not video.url) else None


def _markdown_text(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", " ".join(text.split()))
