"""The `kmeans-clips` command."""

from importlib.util import find_spec
from pkgutil import resolve_name
from typing import Any

import click

from kmeans_clips.catalogue import CLIPS
from kmeans_clips.commands.clip import clip_command
from kmeans_clips.commands.trace import trace
from kmeans_clips.failures import EXPECTED, explained
from kmeans_core.errors import InputError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader, such as `head`, has had enough.
        except EXPECTED as error:
            click.echo(f"Error: {explained(error)}", err=True)
            ctx.exit(2 if isinstance(error, InputError) else 1)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kmeans-clips")
def main() -> None:
    """Lecture videos and GIFs that teach k-means, drawn from real runs on your data.

    Try: kmeans-clips loop -o loop.mp4
    """


for _clip in CLIPS.values():
    main.add_command(clip_command(_clip))
main.add_command(trace)
for _name in ("demo", "lecture", "lab", "init", "build"):
    if find_spec(f"kmeans_clips.commands.{_name}"):
        main.add_command(resolve_name(f"kmeans_clips.commands.{_name}:{_name}"))
