"""`kmeans-clips init`."""

import shlex
from pathlib import Path

import click

from kmeans_clips.commands.options import say


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(path_type=Path))
def init(folder: Path) -> None:
    """Write a small course.toml with its data."""
    from kmeans_clips.course.example import write_example

    written = write_example(folder)
    for path in written:
        click.echo(path)
    where = "" if folder == Path() else f" {shlex.quote(str(written[0]))}"
    say(f"Next: kmeans-clips build{where}")
