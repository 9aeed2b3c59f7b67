"""A story's figures in a caption or a spoken sentence. Imports no Manim."""

import re
from collections.abc import Mapping

from kmeans_core.errors import InputError
from kmeans_core.numbers import number, whole


def written(facts: Mapping[str, object]) -> dict[str, str]:
    return {key: _as_text(value) for key, value in facts.items()}


def filled(template: str, facts: Mapping[str, str], what: str) -> str:
    """`what` names the template in an error, since a course may have written it."""

    def fill(match: re.Match[str]) -> str:
        if match[1] not in facts:
            known = ", ".join(f"{{{name}}}" for name in facts)
            raise InputError(f"The {what} has no {match[0]}. It may use {known}.")
        return facts[match[1]]

    return re.sub(r"\{([A-Za-z_]\w*)\}", fill, template)


def _as_text(value: object) -> str:
    if isinstance(value, int):
        return whole(value)
    return number(value) if isinstance(value, float) else str(value)
