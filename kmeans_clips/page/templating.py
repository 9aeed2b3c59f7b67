"""Jinja for the course page and the lab. Whatever is put into a template is escaped.

A template fills a message as Python does, with `_("Files of {title}").format(title=...)`. The
result is plain text, so a translation is escaped too.
"""

from base64 import b64encode
from importlib.resources import files

from babel import Locale
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from kmeans_clips.languages.locales import is_right_to_left, language_tag
from kmeans_core.numbers import fixed, whole
from kmeans_scenes.direction import direction
from kmeans_scenes.words import _, ngettext, pgettext


def environment(package: str, folder: str) -> Environment:
    """Its templates follow the direction that is current when they are rendered."""
    jinja = Environment(
        loader=PackageLoader(package, folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    jinja.install_gettext_callables(_, ngettext, pgettext=pgettext)  # type: ignore[attr-defined]
    jinja.globals.update(
        font=_font,
        language_tag=_language_tag,
        language_name=_language_name,
        language_attributes=language_attributes,
    )
    return jinja


def _font() -> str:
    return b64encode((files("kmeans_clips") / "lab/assets/inter.woff2").read_bytes()).decode()


def language_attributes() -> Markup:
    """For an element in the current language, after a space."""
    side = "rtl" if is_right_to_left(direction().language.locale) else "ltr"
    return Markup(' lang="{}" dir="{}"').format(_language_tag(), side)


def _snippet_attributes() -> Markup:
    """The page that it is pasted into may be in another language."""
    return Markup() if direction().language.is_english else language_attributes()


def _language_tag() -> str:
    return language_tag(direction().language.locale)


def _language_name() -> str:
    """In the language itself, as a player's menu of captions lists it."""
    return Locale.parse(direction().language.locale).get_display_name() or _language_tag()


def _clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def _file_size(size: int) -> str:
    if size >= 999_500:
        return _("{size} MB").format(size=fixed(size / 1e6, 1))
    return _("{size} kB").format(size=whole(max(1, round(size / 1e3))))


templates = environment("kmeans_clips.page", "templates")
templates.globals["snippet_attributes"] = _snippet_attributes
templates.filters["clock"] = _clock
templates.filters["file_size"] = _file_size
templates.filters["one_line"] = lambda text: " ".join(text.split())
