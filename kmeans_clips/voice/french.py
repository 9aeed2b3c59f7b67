"""What eSpeak misreads in French, spelt so that it says it well."""

import re

from kmeans_clips.voice.rules import OPERATOR, WHOLE_NUMBER, Rule

_FEMININE = (
    r"(?:ligne|colonne|classe|étape|distance|moyenne|façon|paire|cellule|fleur|couleur|valeur"
    r"|variable|donnée|\w+[st]ion)s?|fois"
)


def _feminine(match: re.Match[str]) -> str:
    """eSpeak would say "un fleur". Eleven, 71 and 91 end in "onze"."""
    count = int(match[0])
    # Before a plural, a 1 does not count it: "N + 1 itérations".
    is_apart = count == 1 and re.match(r"\s(?!fois)\w+s\b", match.string[match.end() :])
    if is_apart or count % 100 in (11, 71, 91):
        return match[0]
    if count % 100 == 81:
        return f"{count - 81 or ''} quatre-vin une"
    return f"{count - 1 or ''} {'une' if count % 100 == 1 else 'et une'}"


WORDS: list[Rule] = [
    (r"\b[Kk]-means", "ka-minnz"),
    (r"\bLloyd\b", "Loïde"),
    (r"\b[Ss]cikit-learn\b", "saïkite leurne"),
    (r"\bDBSCAN\b", "dé bé scanne"),
    (r"\bACP\b", "a cé pé"),
    (r"\bPCA\b", "pé cé a"),
    (r"\b[Cc]luster(?=s?\b)", "cleusteur"),
    (r"\b[Cc]lustering\b", "cleusteurigne"),
    (r"\bn_init\b", "n inite"),
    (r"\b[Nn](?:°|\.?º)", "numéro "),
    (r"\b1(?:re|ère)\b", "première"),
    (r"(?<=\d)e\b", "ième"),
    # The letter of an axis, not the pronoun, which always has a verb after it.
    (rf"(?:(?<=\d)|(?<={OPERATOR} )|(?<=\bx et )|(?<=\baxe )|(?<=\bdes ))y\b", " i grec"),
    (rf"(?<!-)\by(?=\s?{OPERATOR}|[²³]|\s?[.,?:)])", "i grec"),
    # The s is heard in a sum, and not in "plus proche".
    (r"\+|\bplus(?= (?:\d|[kxy]\b(?! a)|mu\b))", " plusse "),
    (r"(?<=minnz )plus plus\b", "plusse plusse"),
    (rf"{WHOLE_NUMBER}\d*1(?=\s(?:{_FEMININE})\b)", _feminine),
    # A lecturer may type 0.125, which eSpeak takes for a number of thousands.
    (r"(?<=\d)\.(?=\d)", ","),
]
