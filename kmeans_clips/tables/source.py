"""A file's bytes, and those bytes as text."""

import re
import sys
from pathlib import Path

from kmeans_core.errors import InputError

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")


def load(source: Path | None) -> bytes:
    if source is None:
        if sys.stdin is None or sys.stdin.isatty():
            raise InputError("Nothing is piped to standard input. Pipe a table in, or name a file.")
        return sys.stdin.buffer.read()
    try:
        if source.is_dir():
            raise InputError(f"{source} is a folder. Name a table file in it.")
        return source.read_bytes()
    except FileNotFoundError:
        raise InputError(f"There is no file {source}. Check its name and folder.") from None
    except OSError as error:
        raise InputError(f"{source} cannot be read: {error.strerror}.") from None


def decode(raw: bytes, name: str, encoding: str | None) -> str:
    """The text, with Unix line ends."""
    text = _detect(raw) if encoding is None else _decode_as(raw, name, encoding)
    if text is None or _is_binary(text):
        raise InputError(
            f"{name} is not a workbook, nor text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. "
            "Save it as CSV or xlsx, or name its encoding, as in --encoding utf-16-le."
        )
    # NULs pad fixed-width exports, and Ctrl-Z ends DOS files.
    text = text.replace("\ufeff", "").replace("\0", "").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _detect(raw: bytes) -> str | None:
    from charset_normalizer import from_bytes

    # Given more candidates it garbles short Western headers. Its scoring is made for prose, and
    # on tables it rejects good cp1252 or prefers it to good UTF-8: the tiny sample and the high
    # threshold leave validity to decide.
    match = from_bytes(
        raw,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=10.0,
        preemptive_behaviour=False,
    ).best()
    return None if match is None else str(match)


def _decode_as(raw: bytes, name: str, encoding: str) -> str:
    try:
        return raw.decode(encoding)
    except LookupError:
        raise InputError(
            f"--encoding {encoding} is not a known encoding. Try utf-8, cp1252 or shift-jis."
        ) from None
    except UnicodeError:
        raise InputError(
            f"{name} is not in {encoding}. Give another --encoding, or leave it out."
        ) from None


def _is_binary(text: str) -> bool:
    head = text[:4096]
    return head.startswith("%PDF") or len(_CONTROL_CHARACTER.findall(head)) > len(head) / 16
