"""Digests of content, by which clips, segments and the page are known to be stale.

No folder's name or date is part of one, so they hold in any clone.
"""

import ast
import hashlib
import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from types import FunctionType

import numpy as np

_LENGTH = 16
_PACKAGES = ("kmeans_core", "kmeans_scenes", "kmeans_clips")
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef)
_TEXT = (".csv", ".html", ".json", ".srt", ".txt", ".vtt")


def digest(*values: object) -> str:
    """The same for equal contents, which a pickle is not. A path stands for what its file holds."""
    return bytes_digest(json.dumps(_plain(values), sort_keys=True).encode())


def ordered_digest(*values: object) -> str:
    """As `digest`, but the order of a mapping's keys counts too."""
    return bytes_digest(json.dumps(_plain(values)).encode())


def bytes_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:_LENGTH]


def file_digest(path: Path) -> str:
    if is_text(path):
        return bytes_digest(text_bytes(path))
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:_LENGTH]


def is_text(path: Path) -> bool:
    return path.suffix.lower() in _TEXT


def text_bytes(path: Path) -> bytes:
    """With plain line ends, since Git on Windows gives a clone others."""
    return path.read_bytes().replace(b"\r\n", b"\n")


@cache
def code_digest() -> str:
    """Of what the product's code does: its comments and layout do not count."""
    return digest([_statements(source) for source in _sources()])


def source_digest() -> str:
    """Of the code as it is written. Far quicker than `code_digest`, which it determines."""
    return digest(_sources())


@cache
def _sources() -> list[bytes]:
    folders = (Path(str(spec.origin)).parent for spec in map(find_spec, _PACKAGES) if spec)
    in_order = (sorted(folder.rglob("*.py"), key=Path.as_posix) for folder in folders)
    return [text_bytes(path) for paths in in_order for path in paths]


def _statements(source: bytes) -> str:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node):
            del node.body[0]
    return ast.dump(tree)


def _plain(value: object) -> object:
    """As something that JSON can write."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, np.ndarray) and value.dtype != object:
        portable = np.ascontiguousarray(value, "<f8")
        return [value.shape, hashlib.sha256(portable.data).hexdigest()]
    if isinstance(value, list | tuple | np.ndarray):
        return [_plain(each) for each in value]
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, bytes):
        return hashlib.sha256(value).hexdigest()
    if isinstance(value, Path):
        return file_digest(value)
    if isinstance(value, partial):
        return _plain([value.func, value.args, value.keywords])
    if isinstance(value, FunctionType):
        return f"{value.__module__}:{value.__qualname__}"
    if is_dataclass(value):
        compared = (getattr(value, each.name) for each in fields(value) if each.compare)
        return _plain([type(value).__name__, *compared])
    has_no_repr = type(value).__repr__ is object.__repr__
    return _plain(vars(value)) if has_no_repr else repr(value)
