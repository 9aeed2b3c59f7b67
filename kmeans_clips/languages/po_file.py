"""Reading a .po file, as strictly as a file that is edited by hand needs.

Babel's reader drops a letter where a quote is missing, ignores the second of two translations,
and refuses some lines that Poedit writes.
"""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from babel.messages import Catalog, Message

from kmeans_clips.languages.locales import parse_locale
from kmeans_core.errors import InputError

_LINE = re.compile(r'(msgctxt|msgid_plural|msgid|msgstr(?:\[\d\])?)?\s*"([^"\\]*(?:\\.[^"\\]*)*)"')
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", '"': '"', "\\": "\\"}
_NOT_ONE = "is not a .po file. The command kmeans-clips translation writes one to start from."


@dataclass(frozen=True)
class PoFile:
    catalog: Catalog  # with its locale, and its plural messages with as many forms as were given
    plural_forms: str  # as the header gives them, not yet checked


@dataclass
class _Entry:
    line: int = 0
    is_obsolete: bool = False
    comments: list[str] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)  # by keyword

    @property
    def translations(self) -> list[str]:
        return [self.texts[key] for key in sorted(self.texts) if key.startswith("msgstr")]


def read_po_file(content: bytes, name: str) -> PoFile:
    catalog, header = Catalog(fuzzy=False, header_comment=""), dict[str, str]()
    for entry in _entries(_decoded(content, name), name):
        message = _message(entry, name)
        if entry.is_obsolete:
            key = (english(message), message.context) if message.context else english(message)
            catalog.obsolete[key] = message
        elif message.id:
            _add(catalog, message, name)
        else:
            pairs = (line.partition(":") for line in entry.translations[0].split("\n"))
            header |= {key.strip().lower(): value.strip() for key, _, value in pairs}
            catalog.header_comment = "\n".join(entry.comments)
    if not header and not len(catalog):
        raise InputError(f"{name} {_NOT_ONE}")
    catalog.locale = parse_locale(header.pop("language", ""))
    if catalog.locale is None:
        raise InputError(
            f'{name} names no known language. Its header needs a line like "Language: de\\n".'
        )
    plural_forms = header.pop("plural-forms", "")
    header.pop("content-type", None)  # Whatever we write is in UTF-8.
    for pair in header.items():
        with suppress(ValueError):  # A date in another form does no harm.
            catalog.mime_headers = [pair]
    return PoFile(catalog, plural_forms)


def messages_of(catalog: Catalog) -> Iterator[Message]:
    """Without the header, which is stored as a message."""
    return (message for message in catalog if message.id)


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Of a message or its translation: one, or one for each plural form."""
    return (text or "",) if isinstance(text, str | None) else tuple(text)


def english(message: Message) -> str:
    return forms(message.id)[0]


def is_translated(message: Message) -> bool:
    return not message.fuzzy and all(forms(message.string))


def fault_in(message: Message, name: str, fault: str) -> InputError:
    quoted = " ".join(english(message).split())
    return InputError(f"{name}, line {message.lineno}: the translation of “{quoted}” {fault}.")


def _decoded(content: bytes, name: str) -> str:
    """An editor changes the encoding and not the header, so the header is the last resort."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in content:
        raise InputError(f"{name} {_NOT_ONE}")
    else:
        declared = re.search(rb"charset=([\w-]+)", content)
        encodings = ["utf-8", *([declared[1].decode()] if declared else [])]
    for encoding in encodings:
        with suppress(UnicodeError, LookupError):
            return content.decode(encoding).replace("\ufeff", "")
    raise InputError(f"{name} is not in UTF-8, nor in its header's charset. Save it as UTF-8.")


def _entries(text: str, name: str) -> Iterator[_Entry]:
    entry, keyword = _Entry(), ""
    for number, written in enumerate(re.split(r"\r\n?|\n", text), 1):
        is_obsolete = written.lstrip().startswith("#~")
        line = written.strip().removeprefix("#~").lstrip()
        if not line or line.startswith("#|"):
            continue
        match = _LINE.fullmatch(line)
        if not match and is_obsolete:
            continue
        opens = line[0] == "#" or (match and match[1] in ("msgctxt", "msgid"))
        if opens and keyword.startswith("msgstr"):
            yield entry
            entry, keyword = _Entry(), ""
        if line[0] == "#":
            entry.comments.append(line)
            continue
        if not match and "msgid" not in text:
            raise InputError(f"{name} {_NOT_ONE}")
        if not match or not (match[1] or keyword):
            raise InputError(
                f"{name}, line {number}: cannot read “{line[:60]}”. Write a text in straight "
                'quotes, as in msgstr "Punkt", and a quote within it as \\".'
            )
        if match[1] in entry.texts:
            raise InputError(f"{name}, line {number}: each msgid needs one msgstr after it.")
        keyword = match[1] or keyword
        entry.texts[keyword] = entry.texts.get(keyword, "") + _unescaped(match[2])
        if match[1] == "msgid" or not entry.line:
            entry.line, entry.is_obsolete = number, is_obsolete
    if entry.texts:
        yield entry


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[0]), text)


def _message(entry: _Entry, name: str) -> Message:
    texts, translations = entry.texts, entry.translations
    if "msgid" not in texts or not translations:
        raise InputError(f"{name}, line {entry.line}: each msgid needs one msgstr after it.")

    def comments(mark: str) -> list[str]:
        return [line[2:].strip() for line in entry.comments if line[1:2] == mark]

    is_plural = "msgid_plural" in texts
    message = Message(
        (texts["msgid"], texts["msgid_plural"]) if is_plural else texts["msgid"],
        tuple(translations) if is_plural else translations[0],
        locations=[(file, 0) for line in comments(":") for file in line.split()],
        auto_comments=comments("."),
        user_comments=[line[1:].strip() for line in entry.comments if line[1:2] not in (*":.,",)],
        lineno=entry.line,
        context=texts.get("msgctxt"),
    )
    # Babel's own flags would make Poedit refuse a translation that rightly leaves out {noun}.
    message.flags = {"fuzzy"} if any("fuzzy" in line for line in comments(",")) else set()
    return message


def _add(catalog: Catalog, message: Message, name: str) -> None:
    if earlier := catalog.get(english(message), message.context):
        if not any(forms(message.string)) or earlier.string == message.string:
            return
        if any(forms(earlier.string)):
            raise fault_in(message, name, f"differs from that on line {earlier.lineno}. Keep one")
        catalog.delete(english(message), message.context)
    catalog[message.id] = message
