"""A command's options, made from its settings model."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from kmeans_clips.settings import Settings

_Model = TypeVar("_Model", bound=Settings)


def jobs_option() -> click.Option:
    return click.Option(
        ["--jobs"],
        type=click.IntRange(1, 64),
        metavar="N",
        help="Worker processes. Default: one for each core, as memory allows.",
    )


def output_option(meaning: str) -> click.Option:
    kind = click.Path(path_type=Path)
    flags = ["-o", "--output", "targets"]
    return click.Option(
        flags, multiple=True, type=kind, metavar="FILE", help=f"{meaning} May repeat."
    )


def parameters(model: type[Settings]) -> list[click.Parameter]:
    """Values stay text and absent ones None: the model does the parsing and has the defaults."""
    found: list[click.Parameter] = []
    for name, field in model.model_fields.items():
        flag, extra = spelled(name), field.json_schema_extra
        if name == "data":
            found.append(click.Argument([name], required=False))
        elif field.annotation in (bool, bool | None):
            flags = flag if field.default is False else f"{flag}/--no-{flag[2:]}"
            found.append(click.Option([flags], is_flag=True, default=None, help=field.description))
        elif isinstance(extra, dict):
            metavar = str(extra["metavar"])
            found.append(click.Option([flag], metavar=metavar, help=field.description))
    return found


def from_options(model: type[_Model], given: Mapping[str, Any]) -> _Model:
    return model.checked(given, spelled)


def spelled(name: str) -> str:
    return f"-{name}" if len(name) == 1 else f"--{name.replace('_', '-')}"


def say(*lines: str) -> None:
    """Notes go to standard error; only results go to standard output."""
    for line in lines:
        click.echo(line, err=True)
