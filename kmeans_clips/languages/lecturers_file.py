"""The .po file that a lecturer starts from, and bringing one up to date."""

from importlib.metadata import version
from io import BytesIO

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from kmeans_clips.languages.catalogues import (
    Catalogue,
    copy_mark,
    is_own_work,
    key_of,
    reference_for,
    usual_rule,
)
from kmeans_clips.languages.po_file import english, forms, is_translated

_HOW = """\
# What students read in kmeans-clips. Use it with --language and this file's name.
# Write each translation after msgstr, and keep its {placeholders}. An empty one is left to us.
# A "Copy of ours" follows our later corrections, unless you edit it or delete that comment."""


def new_file(locale: Locale) -> bytes:
    """Filled with our translations, if we have the language."""
    catalog = Catalog(locale, header_comment=_HOW, project="kmeans-clips", fuzzy=False)
    catalog.version = version("kmeans-clips")
    catalog.msgid_bugs_address = catalog.last_translator = catalog.language_team = ""
    return updated_file(Catalogue(catalog, locale, usual_rule(locale), {}))


def updated_file(theirs: Catalogue) -> bytes:
    """With today's messages. Their work on any other is kept at the end, as obsolete."""
    ours = reference_for(theirs.locale)
    catalog = Catalog(header_comment=theirs.catalog.header_comment, fuzzy=False)
    catalog.mime_headers = [*theirs.catalog.mime_headers, ("Plural-Forms", theirs.rule.header)]
    earlier = {key_of(each): each for each in theirs.catalog.obsolete.values()} | theirs.messages
    for key, message in ours.messages.items():
        catalog[message.id] = _entry(message, earlier.pop(key, None), ours, theirs)
    for message in earlier.values():
        if is_own_work(message) or message.user_comments:
            catalog.obsolete[english(message), repr(key_of(message))] = message
    write_po(written := BytesIO(), catalog, width=0, include_lineno=False)
    return written.getvalue()


def _entry(
    message: Message, earlier: Message | None, ours: Catalogue, theirs: Catalogue
) -> Message:
    entry = message.clone()
    entry.flags, entry.user_comments = set(), earlier.user_comments if earlier else []
    can_copy = ours.locale.language == theirs.locale.language and is_translated(message)
    if message.pluralizable and ours.rule.forms != theirs.rule.forms:
        can_copy = False
    if earlier and is_own_work(earlier) and not (can_copy and earlier.string == message.string):
        entry.string, entry.flags = earlier.string, earlier.flags
    elif can_copy:
        entry.auto_comments.append(copy_mark(message))
    else:
        entry.string = ("",) * theirs.rule.forms if len(forms(message.id)) > 1 else ""
    return entry
