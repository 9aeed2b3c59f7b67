"""Running a build's jobs side by side in one studio."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from functools import cache, partial

from kmeans_clips.course.making import Made, Maker
from kmeans_clips.course.plan import Job, Plan
from kmeans_clips.loading import reading_report
from kmeans_clips.rendering import Say
from kmeans_clips.studio import Studio, default_workers
from kmeans_core.errors import InputError

# One clip searches or joins its pieces while the others keep the workers busy.
_THREADS = 3
# A job, and a function that returns what it made or raises why it failed.
Outcome = tuple[Job, Callable[[], Made]]


@contextmanager
def outcomes(plan: Plan, workers: int | None, say: Say) -> Iterator[Iterator[Outcome]]:
    """Clips as they finish, then lectures."""
    say = cache(say)  # Clips on the same data would repeat each other.
    sizes = (output.look.size for job in plan.jobs for output in job.item.outputs)
    workers = workers or default_workers(sizes)
    # The studio closes first, which ends whatever the threads are waiting for.
    with ThreadPoolExecutor(_THREADS) as threads, Studio(workers) as studio:
        _read_data(plan, say)
        maker = Maker(studio, plan, say)
        try:
            clips = {threads.submit(maker.make, j): j for j in plan.jobs if not j.item.is_lecture}
            yield _in_turn(clips, [job for job in plan.jobs if job.item.is_lecture], maker)
        finally:
            maker.stopped.set()
            threads.shutdown(wait=False, cancel_futures=True)


def _in_turn(
    clips: dict[Future[Made], Job], lectures: list[Job], maker: Maker
) -> Iterator[Outcome]:
    for future in as_completed(clips):
        yield clips[future], future.result
    for job in lectures:
        yield job, partial(maker.make, job)


def _read_data(plan: Plan, say: Say) -> None:
    """All at the outset, so that the lecturer may go on editing while the clips render."""
    for source in (source for job in plan.jobs for source in job.item.sources):
        with suppress(InputError):  # It is raised again when the story is told.
            data = plan.inputs.data(source)
            for line in reading_report(data) if data else ():
                say(line)
