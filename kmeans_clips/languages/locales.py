"""What a language is called in a .po file, a page and a video."""

import re

from babel import Locale, UnknownLocaleError
from babel.core import get_global

_SCRIPTS = {"latin": "Latn", "cyrillic": "Cyrl"}
# Babel lists a language's ISO 639-2/T code last, but for these: mostly the codes of libraries.
_OTHER_CODES = (
    "alb arm baq bur chi cze dut fre geo ger gre ice mac mao may per prp rum slo tib twi wel"
)


def parse_locale(name: str) -> Locale | None:
    """Of es, es-MX, or gettext's forms such as pt_BR.UTF-8 and sr@latin."""
    name, _, modifier = name.partition("@")
    language, *rest = re.split("[-_]", name.partition(".")[0].strip())
    script = [_SCRIPTS[modifier]] if modifier in _SCRIPTS else []
    try:
        return Locale.parse("_".join([language, *script, *rest]))
    except (ValueError, UnknownLocaleError):
        return None


def language_tag(locale: str) -> str:
    """As HTML and PowerPoint write it: pt-BR for the locale pt_BR."""
    return locale.replace("_", "-")


def is_right_to_left(locale: str) -> bool:
    return Locale.parse(locale).text_direction == "rtl"


def track_code(locale: str) -> str:
    """The three letters that an MP4 takes: deu for de."""
    language = locale.partition("_")[0]
    codes = [
        code
        for code, meaning in get_global("language_aliases").items()
        if meaning == language and len(code) == 3 and code not in _OTHER_CODES.split()
    ]
    if len(language) == 3:
        return language
    return codes[-1] if codes else "und"
