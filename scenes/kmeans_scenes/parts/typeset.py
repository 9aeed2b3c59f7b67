"""Text and maths as outlines, by Typst. Sizes are in ems, with the origin on the baseline."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, lru_cache
from xml.etree import ElementTree

import numpy as np
import svgelements
import typst

from kmeans_core.arrays import Floats
from kmeans_scenes.engine import outlines
from kmeans_scenes.parts.writing import with_maths_isolated
from kmeans_scenes.theme import font_folders
from kmeans_scenes.undrawable import Undrawable

# At this size Inter uses its text cut, which stays legible when the frame is shrunk.
_POINTS = 14
_PAGE = f"""
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(size: {_POINTS}pt, top-edge: "baseline", bottom-edge: "baseline", overhang: false)
"""
# The words go in as a value, so nothing in them is ever markup. Typst's own choice for what Inter
# lacks, such as Hebrew, is a small serif, so two common sans-serif fonts come before it.
_TEXT = f"""{_PAGE}
#let given = sys.inputs
#set text(dir: if given.leftwards == "True" {{ rtl }} else {{ ltr }})
#text(font: (given.font, given.spare, "DejaVu Sans", "Arial"), weight: int(given.weight),
  number-width: if given.tabular == "True" {{ "tabular" }} else {{ auto }}, given.words)
""".encode()
_BASELINE_MARK = "#ff0000"
_IN_NO_FONT = "\U0010ffff"  # Unicode promises never to assign it.
_FIGURE = re.compile("[−+]?[0-9.,]+")
_DIGIT = re.compile("[0-9]")
_DIGIT_OR_OTHERS = re.compile("[0-9]|(?P<others>[^0-9]+)")
_MAY_RUN_LEFTWARDS = re.compile("[\u0590-\u08ff\u2066-\u2069\ufb1d-\ufefc]")
_NOT_TEXT = re.compile("[\ud800-\udfff]")  # what Python makes of bytes that it cannot decode


@dataclass(frozen=True, eq=False)
class Typeset:
    pieces: dict[int, Floats]  # by the blue value of their fill; plain ink is 0
    width: float


@lru_cache(maxsize=512)
def typeset_text(
    words: str, leftwards: bool, weight: int, tabular: bool, font: str, font_files: tuple[str, ...]
) -> Typeset:
    """Raises `Undrawable` rather than show a box or a gap."""
    if broken := _NOT_TEXT.search(words):
        raise Undrawable.in_words(broken[0], words)
    runs_one_way = _FIGURE.fullmatch(words) or not (leftwards or _MAY_RUN_LEFTWARDS.search(words))
    if tabular and runs_one_way and _DIGIT.search(words):
        return _digit_by_digit(words, weight, font, font_files)
    return _at_one_go(words, leftwards, weight, tabular, font, font_files)


@lru_cache(maxsize=512)
def _at_one_go(
    words: str, leftwards: bool, weight: int, tabular: bool, font: str, font_files: tuple[str, ...]
) -> Typeset:
    svg = _text_svg(words, weight, tabular, (font, "Inter"), font_files, leftwards)
    if not words.isascii():
        _check_glyphs(words, svg if font == "Inter" else None, weight, font, font_files)
    return _read(svg)


def _digit_by_digit(words: str, weight: int, font: str, font_files: tuple[str, ...]) -> Typeset:
    """A counter shows other digits in every frame, and Typst takes a millisecond for each text."""

    def typeset(piece: str) -> Typeset:
        return _at_one_go(piece, False, weight, True, font, font_files)

    zero, inks, left = typeset("0"), [], 0.0
    for match in _DIGIT_OR_OTHERS.finditer(words):
        # A font raises a sign that stands by a digit, so zeros hold the digits' places.
        before = bool(match["others"]) and match.start() > 0
        after = bool(match["others"]) and match.end() < len(words)
        piece, cut = typeset("0" * before + match[0] + "0" * after), len(zero.pieces[0])
        ink, shift = piece.pieces[0], (left - zero.width * before, 0)
        inks.append(ink[cut * before : len(ink) - cut * after] + shift)
        left += piece.width - zero.width * (before + after)
    return Typeset({0: outlines.joined(*inks)}, left)


def _text_svg(
    words: str,
    weight: int,
    tabular: bool,
    fonts: tuple[str, str],
    font_files: tuple[str, ...],
    leftwards: bool = False,
) -> ElementTree.Element:
    words = with_maths_isolated(words) if leftwards else words
    inputs = {"words": words, "weight": str(weight), "tabular": str(tabular)}
    inputs |= {"font": fonts[0], "spare": fonts[1], "leftwards": str(leftwards)}
    return _parsed(_compiler(font_files).compile(_TEXT, format="svg", sys_inputs=inputs))


def _check_glyphs(
    words: str, svg: ElementTree.Element | None, weight: int, font: str, font_files: tuple[str, ...]
) -> None:
    """`svg` is of the words with Inter as the first font, if they have been set so already.

    Typst takes the box for a missing character from the first font. That of a theme's font may be
    blank, and so leave no trace. A colour emoji is a picture, which has no outline to draw.
    """

    def with_inter_first(part: str) -> ElementTree.Element:
        return _text_svg(part, weight, False, ("Inter", font), font_files)

    def is_drawn(root: ElementTree.Element) -> bool:
        return not {"", _missing_box(weight, font_files)} & set(_glyphs(root).values())

    if is_drawn(with_inter_first(words) if svg is None else svg):
        return
    # By ever longer beginnings, since an accent may fail only on the letter before it.
    end = bisect_left(
        range(len(words)), True, key=lambda i: not is_drawn(with_inter_first(words[: i + 1]))
    )
    # A variation selector can ask for the colour form of the character before it.
    character = words[: end + 1].rstrip("\ufe0f\u200d")[-1]
    raise Undrawable.in_words(character, words)


@cache
def _missing_box(weight: int, font_files: tuple[str, ...]) -> str:
    svg = _text_svg(_IN_NO_FONT, weight, False, ("Inter", "Inter"), font_files)
    return next(iter(_glyphs(svg).values()), "")


@lru_cache(maxsize=256)
def typeset_maths(source: str) -> Typeset:
    """`source` is Typst maths that we wrote, never a user's text."""
    mark = f'#box(line(length: 0.01pt, stroke: rgb("{_BASELINE_MARK}")))'
    document = f"{_PAGE}\n#box[{mark}$display({source})$]"
    return _read(_parsed(_compiler(()).compile(document.encode(), format="svg")))


@cache
def _compiler(font_files: tuple[str, ...]) -> typst.Compiler:
    return typst.Compiler(font_paths=font_folders(font_files))


def _parsed(svg: object) -> ElementTree.Element:
    assert isinstance(svg, bytes)
    return ElementTree.fromstring(svg)


def _glyphs(root: ElementTree.Element) -> dict[str, str]:
    """The path of each glyph, by its link. One that is a picture has an empty path."""
    return {
        f"#{symbol.get('id')}": symbol[0].get("d", "") for symbol in root.iterfind(".//{*}symbol")
    }


def _read(root: ElementTree.Element) -> Typeset:
    glyphs = _glyphs(root)
    found: dict[str, list[Floats]] = {}
    for colour, outline in _ink(root, glyphs):
        found.setdefault(colour, []).append(outline)
    mark = found.pop(_BASELINE_MARK, None)
    origin = (0, mark[0][:, 1].mean() if mark else 0)
    pieces = {
        int(colour[-2:], 16): (outlines.joined(*parts) - origin) / _POINTS
        for colour, parts in found.items()
    }
    return Typeset(pieces, float(root.attrib["viewBox"].split()[2]) / _POINTS)


def _ink(element: ElementTree.Element, glyphs: dict[str, str]) -> list[tuple[str, Floats]]:
    """Each glyph and rule below an element, with its colour, in the parent's coordinates."""
    tag, given = element.tag.rpartition("}")[2], element.attrib
    if tag == "use":
        glyph = _path(glyphs.get(given["{http://www.w3.org/1999/xlink}href"], ""))
        shift = np.array([given.get("x", 0), given.get("y", 0)], dtype=float)
        found = [(given.get("fill", "#000000"), glyph + shift)]
    elif tag == "path" and "stroke" in given:
        found = [(given["stroke"], _rule(_path(given["d"]), float(given["stroke-width"])))]
    elif tag == "path":
        found = [(given["fill"], _path(given["d"]))]
    else:
        children = element if tag in ("svg", "g") else ()
        found = [each for child in children for each in _ink(child, glyphs)]
    if "transform" not in given:
        return found
    m = svgelements.Matrix(given["transform"])
    turn, shift = np.array([[m.a, m.b], [m.c, m.d]]), np.array([m.e, m.f])
    return [(colour, outline @ turn + shift) for colour, outline in found]


def _rule(line: Floats, thickness: float) -> Floats:
    """A fraction bar or a strike as a filled shape, so that it scales with the glyphs."""
    start, end = line[0], line[-1]
    side = (end - start)[::-1] * (1, -1) * thickness / 2 / np.linalg.norm(end - start)
    return outlines.polygon([start - side, end - side, end + side, start + side])


@cache
def _path(description: str) -> Floats:
    curves = []
    for piece in svgelements.Path(description):
        if isinstance(piece, svgelements.Move):
            continue
        start, end = complex(piece.start), complex(piece.end)
        if isinstance(piece, svgelements.CubicBezier):
            handles = complex(piece.control1), complex(piece.control2)
        else:
            quadratic = isinstance(piece, svgelements.QuadraticBezier)
            control = complex(piece.control) if quadratic else (start + end) / 2
            handles = (start + 2 * control) / 3, (end + 2 * control) / 3
        curves += [start, *handles, end]
    return np.array(curves, dtype=complex).view(float).reshape(-1, 2)
