"""The page: one file that needs no network, beside the clips that it shows."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from kmeans_clips.page.card import Card
from kmeans_clips.page.snippets import destinations
from kmeans_clips.page.templating import templates
from kmeans_clips.rendering.digests import text_bytes
from kmeans_scenes.words import _

_MARK = b'<meta name="generator" content="kmeans-clips">'


def page_html(title: str, cards: Sequence[Card]) -> str:
    """In the language of the current direction."""
    titles = Counter(card.about.title for card in cards)

    def heading(card: Card) -> str:
        own = card.about.title
        if titles[own] == 1:
            return own
        return _("{title} ({name})").format(title=own, name=card.name)

    template = templates.get_template("index.html")
    page = template.render(title=title, cards=cards, heading=heading, destinations=destinations)
    return page + "\n"


def is_our_page(path: Path) -> bool:
    """Whether the file began as this page, though it may be edited or cut short."""
    content = text_bytes(path)
    return _MARK in content or page_html("", []).encode().startswith(content)
