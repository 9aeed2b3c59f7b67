"""`kmeans-clips build`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from kmeans_clips.commands.options import jobs_option, say

if TYPE_CHECKING:
    from kmeans_clips.course.model import Course


@click.command(params=[jobs_option()], short_help="Render what is missing or out of date.")
@click.argument("words", nargs=-1, metavar="[course.toml] [NAME]...")
@click.option("--check", is_flag=True, help="Render nothing; exit with 1 if anything is stale.")
@click.option("--force", is_flag=True, help="Render even what is up to date.")
def build(words: tuple[str, ...], check: bool, force: bool, jobs: int | None) -> None:
    """Render what is missing or out of date in a course, into out/ beside its file.

    Give the names of clips, lectures or labs to build those alone. `kmeans-clips init` writes an
    example.
    """
    from kmeans_clips.course.course_file import DEFAULT_NAME, read_course

    if check and force:
        raise click.UsageError("--check renders nothing, so it cannot go with --force.")
    file, first = Path(DEFAULT_NAME), Path(words[0] if words else DEFAULT_NAME)
    if first.suffix.lower() == ".toml" or (first / DEFAULT_NAME).is_file():
        file, words = first / DEFAULT_NAME if first.is_dir() else first, words[1:]
    course = read_course(file)
    status = _check(course, words) if check else build_and_report(course, words, force, jobs)
    raise SystemExit(status)


def build_and_report(
    course: "Course", names: tuple[str, ...], force: bool, jobs: int | None
) -> int:
    """Returns the exit status."""
    from kmeans_clips.course.build import build

    result = build(course, names, force=force, workers=jobs, say=say, wrote=click.echo)
    if not result.written and not result.failures:
        say(_up_to_date(names))
    if result.page and not result.failures:
        say(f"Open {result.page} to watch the clips and copy them into your own pages.")
    return result.status


def _check(course: "Course", names: tuple[str, ...]) -> int:
    from kmeans_clips.course.build import failure_lines
    from kmeans_clips.course.plan import Plan

    plan = Plan(course, names)
    stale = [f"{task.item.name}: {'; '.join(task.reasons)}." for task in plan.tasks]
    if not (stale or names or plan.failures) and plan.new_page():
        stale.append(f"{course.out / plan.page_file}: missing or out of date.")
    for line in stale:
        click.echo(line)
    say(*failure_lines(plan.failures))
    if not stale and not plan.failures:
        say(_up_to_date(names))
    if plan.failures:
        return 2
    return 1 if stale else 0


def _up_to_date(names: tuple[str, ...]) -> str:
    return f"Up to date: {', '.join(names)}." if names else "Everything is up to date."
