"""From the `language` setting to the messages and number marks that a scene uses."""

import shlex
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.plurals import get_plural

from kmeans_clips.files import read_bytes, user_path
from kmeans_clips.languages import FOLDER, OURS, is_po_file
from kmeans_clips.languages.locales import parse_locale
from kmeans_clips.languages.placeholders import placeholder_fault
from kmeans_clips.languages.plurals import PluralRule
from kmeans_clips.languages.po_file import (
    fault_in,
    forms,
    is_translated,
    messages_of,
    read_po_file,
)
from kmeans_core.errors import InputError, counted
from kmeans_scenes.direction import Language

_NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)  # Today's would change every digest of the language.
Key = tuple[str | None, tuple[str, ...]]  # a message's context, and its English forms


@dataclass(frozen=True)
class Translation:
    language: Language
    note: str = ""  # for the lecturer


@dataclass(frozen=True, eq=False)
class Catalogue:
    """A .po file whose plural rule is known."""

    catalog: Catalog
    locale: Locale
    rule: PluralRule
    messages: dict[Key, Message]


def load_language(choice: str | Path) -> Language:
    return load_translation(choice).language


def load_translation(choice: str | Path) -> Translation:
    """`choice` is a language such as es or fr-CA, or a file that ends in .po."""
    if is_po_file(choice):
        path = user_path(choice)
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a .po file.")
        theirs = read_catalogue(read_bytes(path), str(path))
        return _lecturers(theirs, reference_for(theirs.locale), path)
    locale = parse_locale(str(choice))
    if locale is None or locale.language not in ("en", *OURS):
        raise InputError(
            f"There is no translation into '{choice}'. Choose en, {', '.join(OURS)} or a .po file; "
            "kmeans-clips translation writes one to start from."
        )
    if locale.language == "en":
        return Translation(Language(str(locale)))
    return _ours(reference_for(locale), str(locale))


def reference_for(locale: Locale) -> Catalogue:
    """Ours in that language, or else any of ours, since each lists every message."""
    path = FOLDER / f"{locale.language if locale.language in OURS else OURS[0]}.po"
    return read_catalogue(path.read_bytes(), str(path))


def our_catalogue(language: str) -> Catalog:
    """A copy that may be changed."""
    path = FOLDER / f"{language}.po"
    return read_catalogue.__wrapped__(path.read_bytes(), str(path)).catalog


@lru_cache(maxsize=8)  # By content, so that a preview meets each edit.
def read_catalogue(content: bytes, name: str) -> Catalogue:
    file = read_po_file(content, name)
    catalog, given = file.catalog, file.plural_forms
    assert catalog.locale
    is_given = given and "INTEGER" not in given  # as in a template of gettext's
    rule = PluralRule.parsed(given) if is_given else usual_rule(catalog.locale)
    if rule is None:
        raise InputError(
            f"{name} has a faulty Plural-Forms line. The usual one for its language is "
            f'"Plural-Forms: {usual_rule(catalog.locale).header}\\n".'
        )
    catalog.mime_headers = [("Plural-Forms", rule.header)]
    messages = {key_of(message): message for message in messages_of(catalog)}
    return Catalogue(catalog, catalog.locale, rule, messages)


def usual_rule(locale: Locale) -> PluralRule:
    if locale.language in OURS:
        return reference_for(locale).rule
    rule = PluralRule.parsed(str(get_plural(locale)))
    assert rule
    return rule


def key_of(message: Message) -> Key:
    return message.context, forms(message.id)


def copy_mark(message: Message) -> str:
    """A comment for a copy of our translation. It no longer fits once the copy is edited."""
    return f"Copy of ours: {zlib.crc32(chr(0).join(forms(message.string)).encode()):08x}"


def is_own_work(message: Message) -> bool:
    """An untouched copy gives way to ours, which may have been corrected since."""
    return any(forms(message.string)) and copy_mark(message) not in message.auto_comments


@lru_cache(maxsize=8)
def _ours(ours: Catalogue, locale: str) -> Translation:
    translated = [each for each in ours.messages.values() if is_translated(each)]
    language = Language(
        locale, _compiled(translated, ours), missing=len(ours.messages) - len(translated)
    )
    remarks = _on_missing(language, ours)
    return Translation(language, f"The translation {locale} {remarks[0]}." if remarks else "")


@lru_cache(maxsize=8)
def _lecturers(theirs: Catalogue, ours: Catalogue, path: Path) -> Translation:
    """Their messages, over ours if we have their language, and otherwise over the English."""
    own = {key: each for key, each in theirs.messages.items() if is_own_work(each)}
    current = {key: each for key, each in own.items() if key in ours.messages}
    used = {key: each for key, each in current.items() if not each.fuzzy}
    for message in used.values():
        _check(message, theirs.rule, str(path))
    lacking, fallback = ours.messages.keys() - used.keys(), b""
    if theirs.locale.language == "en":
        lacking = set()
    remarks = []
    if theirs.locale.language in OURS:
        lacking = {key for key in lacking if not is_translated(ours.messages[key])}
        fallback = _ours(ours, theirs.locale.language).language.catalogue
        changed = sum(each.string != ours.messages[key].string for key, each in used.items())
        remarks.append(f"changes {changed:,} of our messages" if changed else "changes nothing yet")
    language = Language(
        str(theirs.locale), _compiled(used.values(), theirs), fallback, len(lacking)
    )
    remarks += _on_missing(language, ours)
    if fuzzy := len(current) - len(used):
        remarks.append(f"has {counted(fuzzy, 'translation')} marked fuzzy, and so not used")
    if gone := len(own) - len(current):
        remarks.append(f"has {counted(gone, 'message')} that we no longer have")
    note = f"{path} {'; it '.join(remarks)}." if remarks else ""
    if gone or (lacking and lacking - theirs.messages.keys()):
        quoted = shlex.quote(str(path))
        note += f" For today’s list of messages, run: kmeans-clips translation {quoted} --update"
    return Translation(language, note)


def _on_missing(language: Language, ours: Catalogue) -> list[str]:
    if not language.missing:
        return []
    return [f"leaves {language.missing:,} of {len(ours.messages):,} messages in English"]


def _check(message: Message, rule: PluralRule, name: str) -> None:
    texts = forms(message.string)
    if message.pluralizable and not (len(texts) == rule.forms and all(texts)):
        given = counted(sum(map(bool, texts)), "plural form")
        fault = f"has {given}, but needs {rule.forms} under “Plural-Forms: {rule.header}”"
    else:
        fault = placeholder_fault(forms(message.id), texts, rule.for_many)
    if fault:
        raise fault_in(message, name, fault)


def _compiled(messages: Iterable[Message], source: Catalogue) -> bytes:
    """Without dates, names or comments, so that only the words decide whether a file is stale."""
    catalog = Catalog(source.locale, creation_date=_NO_DATE, revision_date=_NO_DATE, fuzzy=False)
    catalog.mime_headers = [("Plural-Forms", source.rule.header)]
    for message in messages:
        catalog[message.id] = message
    write_mo(compiled := BytesIO(), catalog)
    return compiled.getvalue()
