"""The reference, from the commands: python scripts/reference_page.py > docs/reference.md"""

from collections.abc import Iterable, Iterator

import click

from kmeans_clips.catalogue import CLIPS
from kmeans_clips.cli import main

_INTRODUCTION = """# Commands and options

In a course file and in Python an option keeps its name, with underscores: `--max-size 1MB` is
`max_size = "1MB"`, and `--no-scale` is `scale = false`. Results go to standard output and notes to
standard error. A mistake in the input or the options ends with status 2; any other failure with 1.
"""


def page() -> str:
    return "\n".join(_lines()) + "\n"


def _lines() -> Iterator[str]:
    shared = _options(main.commands["loop"])
    yield _INTRODUCTION
    yield "## Clips\n\n`kmeans-clips CLIP [DATA] [options] -o FILE`\n"
    yield "DATA is a [file](data.md), `-` for standard input, or [built in](clips.md).\n"
    yield from _table(shared.items())
    for name, command in main.commands.items():
        options = _options(command)
        own = [item for item in options.items() if item not in shared.items()]
        if name in CLIPS and options == shared:
            continue
        usage = " ".join(command.collect_usage_pieces(click.Context(command)))
        yield f"\n## {name}\n\n`kmeans-clips {name} {usage}`\n\n{command.get_short_help_str(200)}"
        if common := [flags for flags, words in options.items() if shared.get(flags) == words]:
            names = ", ".join(f"`{flags.split()[0].rstrip(',')}`" for flags in common)
            yield (
                f"As for a clip: {names}."
                if len(common) < len(shared)
                else "It also takes every option above."
            )
        if own:
            yield ""
            yield from _table(own)


def _options(command: click.Command) -> dict[str, str]:
    options = [each for each in command.params if isinstance(each, click.Option)]
    records = (each.get_help_record(click.Context(command)) for each in options)
    return dict(record for record in records if record)


def _table(rows: Iterable[tuple[str, str]]) -> Iterator[str]:
    yield "| Option | Meaning |\n|---|---|"
    for flags, words in rows:
        yield "| `{}` | {} |".format(flags.replace("|", "\\|"), words.replace("|", "\\|"))


if __name__ == "__main__":
    print(page(), end="")
