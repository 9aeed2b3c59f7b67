"""The page: one file that needs no network, beside the clips that it shows."""

from collections.abc import Sequence
from pathlib import Path

from kmeans_clips.page.card import Card
from kmeans_clips.page.snippets import destinations
from kmeans_clips.page.templating import templates

_MARK = b'<meta name="generator" content="kmeans-clips">'


def page_html(title: str, cards: Sequence[Card]) -> str:
    template = templates.get_template("index.html")
    return template.render(title=title, cards=cards, destinations=destinations) + "\n"


def is_our_page(path: Path) -> bool:
    """Whether the file began as this page, though it may be edited or cut short."""
    content = path.read_bytes()
    return _MARK in content or page_html("", []).encode().startswith(content)
