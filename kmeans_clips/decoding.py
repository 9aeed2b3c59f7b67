"""A file's bytes as text."""

import re

from kmeans_core.errors import InputError

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode(raw: bytes, name: str, encoding: str | None) -> str:
    """The text, with Unix line ends."""
    text = _detect(raw) if encoding is None else _decode_as(raw, name, encoding)
    if _is_binary(raw[:4096].decode("latin-1") if text is None else text[:4096]):
        # Every other byte of Latin text in UTF-16 is zero.
        way_out = ", or add --encoding utf-16-le" if not any(raw[1:64:2]) and raw[0] else ""
        raise InputError(f"{name} is not a workbook, nor text. Save it as CSV or xlsx{way_out}.")
    if text is None:
        raise InputError(
            f"{name} is not in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8, or name its "
            "encoding, as in --encoding shift-jis."
        )
    # NULs pad fixed-width exports, and Ctrl-Z ends DOS files.
    text = text.replace("\ufeff", "").replace("\0", "").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _detect(raw: bytes) -> str | None:
    from charset_normalizer import from_bytes

    # Given more candidates it garbles short Western headers. Its scoring is made for prose, and
    # on tables it rejects good cp1252 or prefers it to good UTF-8: the tiny sample and the high
    # threshold leave validity to decide.
    allowed = ["utf_8", "utf_16", "cp1252"]
    match = from_bytes(
        raw, steps=1, chunk_size=1, threshold=10, cp_isolation=allowed, preemptive_behaviour=False
    ).best()
    return None if match is None else str(match)


def _decode_as(raw: bytes, name: str, encoding: str) -> str:
    try:
        return raw.decode(encoding)
    except LookupError:
        raise InputError(f"{encoding} is not a known encoding. Try --encoding cp1252.") from None
    except UnicodeError:
        raise InputError(f"{name} is not in {encoding}. Change or leave out --encoding.") from None


def _is_binary(head: str) -> bool:
    signed = head.startswith(("%PDF", "PAR1", "$FL2", "$FL3"))  # PDF, Parquet and SPSS.
    return signed or len(_CONTROL_CHARACTER.findall(head)) > len(head) / 16
