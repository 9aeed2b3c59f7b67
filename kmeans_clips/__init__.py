"""The application: settings, tables, writers, the course build, pages and commands."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kmeans_clips.api import InputError, Rendered, render, tell  # type: ignore[attr-defined]

__all__ = ["InputError", "Rendered", "render", "tell"]


def __getattr__(name: str) -> object:
    # On first use, because the commands and their workers need none of it.
    if name in __all__:
        return getattr(import_module("kmeans_clips.api"), name)
    raise AttributeError(f"module 'kmeans_clips' has no attribute {name!r}")
