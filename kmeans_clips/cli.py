"""The `kmeans-clips` command."""

import atexit
import gc
import io
import signal
import sys
from typing import Any

import click

from kmeans_clips.catalogue import CLIPS
from kmeans_clips.commands.build import build
from kmeans_clips.commands.clip import clip_command
from kmeans_clips.commands.demo import demo
from kmeans_clips.commands.init import init
from kmeans_clips.commands.lab import lab
from kmeans_clips.commands.lecture import lecture
from kmeans_clips.commands.preview import preview
from kmeans_clips.commands.trace import trace
from kmeans_clips.commands.translation import translation
from kmeans_clips.failures import EXPECTED, explained
from kmeans_core.errors import InputError


class _Commands(click.Group):
    def __call__(self, *arguments: Any, **options: Any) -> Any:
        # The collector would search the libraries for garbage as they load, and again at the exit.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        # Being told to stop, as by a time limit, tidies up as Ctrl-C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        # Windows gives redirected output a code page that lacks the signs in our captions.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
        return super().__call__(*arguments, **options)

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
for _command in (trace, demo, lecture, lab, init, build, preview, translation):
    main.add_command(_command)
