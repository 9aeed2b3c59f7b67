"""Text and maths as outlines, by Typst. Sizes are in ems, with the origin on the baseline."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from xml.etree import ElementTree

import fontpkg_inter
import numpy as np
import svgelements
import typst

from kmeans_core.arrays import Floats
from kmeans_scenes.engine import outlines

# At this size Inter uses its text cut, which stays legible when the frame is shrunk.
_POINTS = 14
_PAGE = f"""
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(size: {_POINTS}pt, top-edge: "baseline", bottom-edge: "baseline", overhang: false)
"""
# The words go in as a value, so nothing in them is ever markup.
_TEXT = f"""{_PAGE}
#let given = sys.inputs
#text(font: (given.font, "Inter"), weight: int(given.weight), number-width:
  if given.tabular == "True" {{ "tabular" }} else {{ auto }}, given.words)
""".encode()
_BASELINE_MARK = "#ff0000"


@dataclass(frozen=True, eq=False)
class Typeset:
    pieces: dict[int, Floats]  # by the blue value of their fill; plain ink is 0
    width: float


@lru_cache(maxsize=512)
def typeset_text(
    words: str, weight: int, tabular: bool, font: str, font_files: tuple[str, ...]
) -> Typeset:
    inputs = {"words": words, "weight": str(weight), "tabular": str(tabular), "font": font}
    return _read(_compiler(font_files).compile(_TEXT, format="svg", sys_inputs=inputs))


@lru_cache(maxsize=256)
def typeset_maths(source: str) -> Typeset:
    """`source` is Typst maths that we wrote, never a user's text."""
    mark = f'#box(line(length: 0.01pt, stroke: rgb("{_BASELINE_MARK}")))'
    document = f"{_PAGE}\n#box[{mark}$display({source})$]"
    return _read(_compiler(()).compile(document.encode(), format="svg"))


@cache
def _compiler(font_files: tuple[str, ...]) -> typst.Compiler:
    folders = [fontpkg_inter.ROOT / "files", *(Path(file).parent for file in font_files)]
    return typst.Compiler(font_paths=folders)


def _read(svg: object) -> Typeset:
    assert isinstance(svg, bytes)
    root = ElementTree.fromstring(svg)
    glyphs = {
        f"#{symbol.get('id')}": symbol[0].get("d", "") for symbol in root.iterfind(".//{*}symbol")
    }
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
