"""Where the sentences of a course's own narration end."""

import re
import unicodedata

# French leaves a space inside its quotation marks. Chinese leaves none between sentences.
_GAP = re.compile(r"[.?!](?:\s?»|[”\"])?\s+(?=[¿¡«“\"]*\s?(\w))|[。？！।]\s*")


def split_sentences(text: str) -> list[str]:
    """In doubt, two sentences stay together, and the voice still pauses between them."""
    text = unicodedata.normalize("NFC", text)
    ends = [gap.end() for gap in _GAP.finditer(text) if _ends_a_sentence(gap)]
    pieces = (text[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True))
    return [piece.strip() for piece in pieces if piece.strip()]


def _ends_a_sentence(gap: re.Match[str]) -> bool:
    if gap[1] is None or gap.string[gap.end()] in "¿¡":
        return True
    if gap[1].islower() or gap[1].isdigit():
        return False
    # A full stop after less than three small letters may end an abbreviation, as in Sra. Ruiz.
    before = gap.string[: gap.start()][-3:]
    return gap[0][0] != "." or (len(before) == 3 and before.isalpha() and before == before.lower())
