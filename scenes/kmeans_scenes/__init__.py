"""Manim scenes and their parts. They draw a story, and never cluster."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def scene_on_demand(package: str) -> Callable[[str], Any]:
    """The `__getattr__` of a clip's package, which then needs Manim only for its scene.

    A lecture reads each clip's `lecture` module in the main process, where Manim is not loaded.
    """

    def attribute(name: str) -> Any:
        if not name.endswith("Scene"):
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.scene"), name)

    return attribute
