"""`kmeans-clips translation`."""

import os
import shlex
from pathlib import Path

import click

from kmeans_clips.commands.options import say
from kmeans_clips.files import check_suffix, check_targets, publish, read_bytes, set_aside
from kmeans_core.errors import InputError


@click.command()
@click.argument("file", metavar="FILE.po", type=click.Path(path_type=Path))
@click.option("--language", metavar="CODE", help="Of a new file, such as de, pt-BR or es.")
@click.option("--update", is_flag=True, help="Give an existing file this release's messages.")
def translation(file: Path, language: str | None, update: bool) -> None:
    """Write a file in which to translate, or to correct our translation."""
    check_suffix(file, [".po"])
    if update and language:
        raise click.UsageError("The file names its language, so --update takes no --language.")
    if update:
        _update(file)
    else:
        _write_new(file, language)
    click.echo(file)


def _write_new(file: Path, language: str | None) -> None:
    from kmeans_clips.languages.lecturers_file import new_file
    from kmeans_clips.languages.locales import parse_locale

    if os.path.lexists(file):
        raise InputError(
            f"{file} exists already, and stays as it is. Name another file, or give only --update "
            "to bring this one up to date."
        )
    if not language:
        raise click.UsageError("Name the file's language, for example --language de.")
    if (locale := parse_locale(language)) is None:
        raise InputError(f"There is no language '{language}'. Give its code, such as de or pt-BR.")
    check_targets([file], None)
    publish({file: new_file(locale)})
    say(f"Edit it in Poedit or any text editor, then give --language {shlex.quote(str(file))}.")


def _update(file: Path) -> None:
    from kmeans_clips.languages.catalogues import read_catalogue
    from kmeans_clips.languages.lecturers_file import updated_file

    file = file.resolve() if file.is_symlink() else file
    check_targets([file], None)
    before = read_bytes(file)
    after = updated_file(read_catalogue(before, str(file)))
    if after == before:
        say(f"{file} is up to date.")
        return
    kept = set_aside(file, "before")
    try:
        publish({file: after})
    except BaseException:
        kept.replace(file)
        raise
    say(f"The file as it was is now {kept}.")
