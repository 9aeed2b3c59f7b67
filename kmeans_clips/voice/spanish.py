"""What eSpeak misreads in Spanish, spelt so that it says it well."""

import re

from kmeans_clips.voice.rules import OPERATOR, WHOLE_NUMBER, Rule

# Singulars are listed, because a verb can end as a noun does: "el centroide 1 gana".
_MASCULINE = (
    r"(?:punto|grupo|centroide|paso|inicio|arranque|intento|cambio|cliente|caso|promedio|enlace"
    r"|capítulo|nombre|candidato)s?"
    r"|cl[uú]ster(?:e?s)?|(?:color|valor|par)(?:es)?|píxel(?:es)?|(?!menos\b)\w{3,}os"
)
_FEMININE = (
    r"(?:fila|columna|ronda|distancia|media|manera|vuelta|pareja|celda)s?|vez|veces"
    r"|flor(?:es)?|(?:variable|clase)s?|\w+[cs]i(?:ón|ones)|\w+dad(?:es)?"
    r"|(?!mientras\b)\w{3,}(?<!em|am)as"
)
_HUNDREDS = "dosc tresc cuatroc quin seisc setec ochoc novec"  # before -ientos or -ientas


def _before_a_noun(count: int, is_feminine: bool) -> str:
    """From 1 to 999: eSpeak would say "uno punto" and "doscientos filas"."""
    hundreds, rest = divmod(count, 100)
    words = []
    if hundreds == 1:
        words.append("ciento" if rest else "cien")
    elif hundreds:
        words.append(_HUNDREDS.split()[hundreds - 2] + ("ientas" if is_feminine else "ientos"))
    one = "una" if is_feminine else "un"
    if rest == 1:
        words.append(one)
    elif rest == 21:
        words.append("veintiuna" if is_feminine else "veintiún")
    elif rest > 21 and rest % 10 == 1:
        words.append(f"{rest - 1} y {one}")
    elif rest:
        words.append(str(rest))
    return " ".join(words)


def _agreeing(match: re.Match[str]) -> str:
    thousands, rest = divmod(int(match[0]), 1000)
    after = match.string[match.end() :]
    is_feminine = bool(re.match(rf"\s(?:{_FEMININE})\b", after))
    has_noun = is_feminine or re.match(rf"\s(?:{_MASCULINE})\b", after)
    if match[0] == "1" and re.match(r"\s\w+s\b", after):  # It is a label: "con k = 1 todos…".
        return "1"
    # "Mil" counts as a noun too: veintiún mil.
    if not has_noun and (thousands % 10 != 1 or thousands == 1):
        return match[0]
    words = []
    if thousands:
        words.append("mil" if thousands == 1 else f"{_before_a_noun(thousands, is_feminine)} mil")
    if rest:
        words.append(_before_a_noun(rest, is_feminine) if has_noun else str(rest))
    return " ".join(words)


def _decimals(match: re.Match[str]) -> str:
    mark = "punto" if match[1] == "." else "coma"
    return f" {mark} {'cero ' * len(match[2])}"


WORDS: list[Rule] = [
    (r"\b[Kk]-means", "ka mins"),
    (r"\bLloyd\b", "Loid"),
    (r"\b[Ss]cikit-learn\b", "sáikit lern"),
    (r"\bDBSCAN\b", "dé bé escán"),
    (r"\bACP\b", "a cé pé"),
    (r"\b([Cc])lust(?=ers?\b|ering\b)", r"\1lúst"),
    (r"\b([Kk])ernel\b", r"\1érnel"),
    (r"\bbytes\b", "baits"),
    (r"\b[Nn]\.?º", "número "),
    # The letter of an axis, not "and".
    (rf"(?:(?<=\d)|(?<={OPERATOR} )|(?<=\bx e )|(?<=\beje )|(?<=\(x, ))y\b", " i griega"),
    (rf"\by(?={OPERATOR}| {OPERATOR} |[²³.?:)])", "i griega"),
    (rf"{WHOLE_NUMBER}[1-9]\d{{0,5}}(?![\d–/])", _agreeing),
    (r"(?:(?<=\d)|(?<=mil))([.,])(0*)(?=\d)", _decimals),
]
