"""From the `language` setting to the messages and number marks that a scene uses."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

from kmeans_clips.files import read_bytes, user_path
from kmeans_clips.languages.placeholders import placeholder_fault
from kmeans_core.errors import InputError
from kmeans_scenes.direction import Language

FOLDER = Path(__file__).parent
OURS = ("es", "fr")
_NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)  # Today's would change every digest of the language.


def load_language(choice: str | Path) -> Language:
    """`choice` is a language such as es or fr-CA, or a file that ends in .po."""
    if str(choice).lower().endswith(".po"):
        path = user_path(choice)
        return _lecturers(read_bytes(path), path)
    locale = parse_locale(str(choice))
    if locale is None or locale.language not in ("en", *OURS):
        raise InputError(
            f"There is no translation into '{choice}'. Choose en, {', '.join(OURS)} or a .po file; "
            "kmeans-clips translation writes one to start from."
        )
    return Language(str(locale), _compiled_ours(locale.language))


def parse_locale(name: str) -> Locale | None:
    try:
        return Locale.parse(name.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return None


def our_catalogue(language: str) -> Catalog:
    """Each of ours lists every message that a student can meet."""
    return read_po(BytesIO((FOLDER / f"{language}.po").read_bytes()))


def messages_of(catalog: Catalog) -> Iterator[Message]:
    """Without the header, which is stored as a message."""
    return (message for message in catalog if message.id)


def is_translated(message: Message) -> bool:
    return not message.fuzzy and all(forms(message.string))


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Of a message or its translation: one, or one for each plural form."""
    return (text or "",) if isinstance(text, str | None) else tuple(text)


@cache
def _compiled_ours(language: str) -> bytes:
    return _compiled(our_catalogue(language)) if language in OURS else b""


@lru_cache(maxsize=4)
def _lecturers(content: bytes, path: Path) -> Language:
    """Their messages, over ours if we have their language, and otherwise over the English."""
    theirs = _read(content, path)
    assert theirs.locale
    language, missing = theirs.locale.language, 0
    for message in messages_of(our_catalogue(OURS[0])):
        english = forms(message.id)
        own = theirs.get(english[0], message.context)
        if not own or not is_translated(own):
            missing += 1
        elif fault := placeholder_fault(english, forms(own.string)):
            raise InputError(
                f"{path}, line {own.lineno}: the translation of “{english[0]}” {fault}."
            )
    is_complete = language in ("en", *OURS)
    return Language(
        str(theirs.locale),
        _compiled(theirs),
        fallback=_compiled_ours(language),
        missing=0 if is_complete else missing,
    )


def _read(content: bytes, path: Path) -> Catalog:
    from kmeans_clips.decoding import decode

    try:
        catalog = read_po(decode(content, str(path), None).splitlines(), abort_invalid=True)
    except (PoFileError, ValueError, LookupError) as error:
        raise InputError(f"{path} cannot be read as a .po file: {error}.") from None
    if catalog.locale is None:
        raise InputError(
            f'{path} names no known language. Its header needs a line like "Language: de\\n".'
        )
    return catalog


def _compiled(catalog: Catalog) -> bytes:
    """Only what is translated, so that any other message keeps English's plural rule."""
    for message in [each for each in messages_of(catalog) if not is_translated(each)]:
        catalog.delete(forms(message.id)[0], message.context)
    catalog.creation_date = catalog.revision_date = _NO_DATE
    write_mo(compiled := BytesIO(), catalog)
    return compiled.getvalue()
