"""Text to paste into another page. None of it holds a script."""

import re
from dataclasses import dataclass

from kmeans_clips.page.card import Card, Download
from kmeans_clips.page.templating import templates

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
    gif, video = card.file(".gif"), card.file(".mp4")
    html = [
        *([_snippet("Video", _video(card, video), video)] if video else []),
        *([_snippet("GIF", _gif(card, gif), gif)] if gif else []),
    ]
    quarto = [Snippet(s.label, f"```{{=html}}\n{s.text}\n```", s.is_relative) for s in html]
    found = [
        Destination(
            "GitHub and Markdown",
            "GitHub plays a GIF in a README, but no video from an address.",
            _markdown(card, gif, video),
        ),
        Destination("HTML", "Paste it anywhere in the body of your page.", html),
        Destination(
            "Quarto",
            "Paste it into a .qmd file that renders to HTML or slides. Its links list the poster "
            "and captions as resources, which a website project then copies.",
            quarto,
        ),
        Destination(
            "Moodle and Canvas",
            "Paste it into the editor’s HTML view: Source code in Moodle, </> in Canvas.",
            html,
        ),
    ]
    return [each for each in found if each.snippets]


def _snippet(label: str, text: str, file: Download) -> Snippet:
    return Snippet(label, text, file.url is None)


def _markdown(card: Card, gif: Download | None, video: Download | None) -> list[Snippet]:
    found = []
    if gif:
        found.append(_snippet("GIF", f"![{_escaped(card.about.gif_alt)}]({gif.address})", gif))
    if video:
        words = _escaped(f"Video: {card.about.title}")
        poster = _beside(video, card.file(".png"))
        shown = f"![{words}]({poster.address})" if poster else words
        found.append(_snippet("Link to the video", f"[{shown}]({video.address})", video))
    return found


def _video(card: Card, video: Download) -> str:
    poster, captions = (_beside(video, card.file(suffix)) for suffix in (".png", ".vtt"))
    template = templates.get_template("video-snippet.html")
    return template.render(about=card.about, video=video, poster=poster, captions=captions)


def _gif(card: Card, gif: Download) -> str:
    return templates.get_template("gif-snippet.html").render(about=card.about, gif=gif)


def _beside(video: Download, file: Download | None) -> Download | None:
    """A file without an address would be a broken link next to a video that has one."""
    return file if file and (file.url or not video.url) else None


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", " ".join(text.split()))
