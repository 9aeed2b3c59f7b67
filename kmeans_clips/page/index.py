"""The page: one file that needs no network, beside the clips that it shows."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from kmeans_clips.page.card import Card
from kmeans_clips.page.snippets import destinations
from kmeans_clips.page.templating import language_attributes, templates
from kmeans_clips.rendering.digests import text_bytes
from kmeans_scenes.direction import Direction, directed, direction
from kmeans_scenes.words import _

_MARK = b'<meta name="generator" content="kmeans-clips">'


class _Shown(NamedTuple):
    anchor: str
    heading: str
    tags: Markup  # of its language, where that is not the page's
    article: Markup


def page_html(title: str, cards: Sequence[Card]) -> str:
    """In the language of the current direction, but for cards that have their own."""
    page_language = direction().language
    titles = Counter(card.about.title for card in cards)

    def heading(card: Card) -> str:
        own = card.about.title
        if titles[own] == 1:
            return own
        return _("{title} ({name})").format(title=own, name=card.name)

    def shown(card: Card) -> _Shown:
        language = card.language or page_language
        with directed(Direction(language=language)):
            tags = Markup() if language.locale == page_language.locale else language_attributes()
            article = templates.get_template("card.html").render(
                card=card, heading=heading(card), tags=tags, destinations=destinations
            )
            return _Shown(card.anchor, heading(card), tags, Markup(article))

    template = templates.get_template("index.html")
    return template.render(title=title, cards=list(map(shown, cards))) + "\n"


def is_our_page(path: Path) -> bool:
    """Whether the file began as this page, though it may be edited or cut short."""
    content = text_bytes(path)
    return _MARK in content or page_html("", []).encode().startswith(content)
