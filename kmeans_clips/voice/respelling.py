"""English words that a voice misreads or slurs, spelt so that it says them well."""

import re

_MISREAD = {
    r"\b[Ee]igen": "eye-gun-",
    r"\b[Kk]-means": "kay means",
    r"\bDBSCAN\b": "dee bee scan",
    r"\bscikit-": "sigh kit ",
    # The letter of a point or an answer, not the article.
    r"(?<=[a-z,] )A\b|\bA(?= (measures|joins|switches|is|and)\b|[.,:?])": "eigh",
}
RULES = {"piper": _MISREAD, "kokoro": _MISREAD}


def respelt(words: str, engine: str) -> str:
    for pattern, replacement in RULES[engine].items():
        words = re.sub(pattern, replacement, words)
    return words
