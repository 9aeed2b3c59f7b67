"""A language in which text that was not marked for translation stands out."""

import re
from string import ascii_letters

from babel.support import NullTranslations

from kmeans_scenes.direction import Direction, Language

_CYRILLIC = str.maketrans(ascii_letters, "абвгдежзиклмнопрстуфхцчшэя" * 2)


class Pseudo(NullTranslations):
    """Writes messages in Cyrillic letters, so that any Latin word left over was not marked."""

    def gettext(self, message):
        pieces = re.split(r"(\{\w+\}|<[^>]*>)", message)
        return "".join(p if i % 2 else p.translate(_CYRILLIC) for i, p in enumerate(pieces))

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, sense, message):
        return self.gettext(message)


class PseudoLanguage(Language):
    translations = Pseudo()


# French has a decimal comma, so a point between digits did not go through Babel.
PSEUDO = Direction(language=PseudoLanguage("fr"))

# Hidden text counts too, and the attributes that a browser shows or reads out.
_TEXTS_IN_PAGE = """() => [...document.querySelectorAll(":not(script, style, code)")].flatMap(
  (each) => [
    ...[...each.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
    ...["alt", "title", "aria-label"].map((name) => each.getAttribute(name) ?? ""),
  ],
)"""


def unmarked_in_page(page):
    """A browser tab's texts that have a Latin word or a decimal point. One letter is a symbol."""
    texts = page.evaluate(_TEXTS_IN_PAGE)
    return {text.strip() for text in texts if re.search(r"[A-Za-z]{2}|\d\.\d", text)}
