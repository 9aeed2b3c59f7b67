"""The formats by suffix.

Their declarations are read from the source, because importing the modules would load PyAV, Typst
and python-pptx, which takes longer than a whole build that has nothing to do.
"""

import ast
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kmeans_clips.rendering.job import RenderJob

# In the order in which messages list them.
_MODULES = (
    "mp4",
    "gif",
    "png",
    "handout",
    "slides",
    "subtitles",
    "script",
    "storyboard",
    "answer_key",
)


@dataclass(frozen=True)
class Format:
    module: str
    suffixes: tuple[str, ...]
    has_sound: bool

    def write(self, job: "RenderJob", path: Path) -> None:
        import_module(f"{__package__}.{self.module}").write(job, path)


def _declared_in(module: str) -> Format:
    statements = ast.parse(Path(__file__).with_stem(module).read_bytes()).body
    values = {ast.unparse(s.targets[0]): s.value for s in statements if isinstance(s, ast.Assign)}
    suffixes, has_sound = (ast.literal_eval(values[name]) for name in ("SUFFIXES", "HAS_SOUND"))
    return Format(module, suffixes, has_sound)


FORMATS = {suffix: each for each in map(_declared_in, _MODULES) for suffix in each.suffixes}
