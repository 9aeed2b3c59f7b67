"""Loading Manim without the large libraries that it imports for things that our clips never do."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Any

# For rotations, graphs and code listings. They take half of the time in which Manim loads.
SELDOM_USED = ("scipy.spatial.transform", "networkx", "bs4")


@contextmanager
def seldom_used_imported_late() -> Iterator[None]:
    """What is imported from those libraries in here is loaded only when it is used."""
    stand_ins: dict[str, Any] = {
        name: _StandIn(name) for name in SELDOM_USED if name not in sys.modules
    }
    sys.modules.update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            del sys.modules[name]


class _StandIn:
    """For a module, class or function with this dotted name."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> "_StandIn":
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        return _StandIn(f"{self._name}.{attribute}")

    def __call__(self, *arguments: object, **options: object) -> object:
        return resolve_name(self._name)(*arguments, **options)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, resolve_name(self._name))
