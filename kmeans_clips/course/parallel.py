"""Running a build's tasks side by side in one pool."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, as_completed
from contextlib import contextmanager, suppress
from functools import cache, partial

from kmeans_clips.course.item_renderer import ItemRenderer, RenderedItem
from kmeans_clips.course.plan import Plan, Task
from kmeans_clips.loading import reading_report
from kmeans_clips.notes import Say
from kmeans_clips.rendering.cache import RenderCache
from kmeans_clips.rendering.pool import WorkerPool, default_workers
from kmeans_clips.rendering.progress import JobThreads
from kmeans_core.errors import InputError

# One clip searches or joins its segments while the others keep the workers busy.
_THREADS = 3
# A task, and a function that returns what it made or raises why it failed.
Outcome = tuple[Task, Callable[[], RenderedItem]]


@contextmanager
def outcomes(plan: Plan, workers: int | None, say: Say) -> Iterator[Iterator[Outcome]]:
    """Clips as they finish, then lectures and labs, which use the clips' stories."""
    say = cache(say)  # Clips on the same data would repeat each other.
    sizes = (output.look.size for task in plan.tasks for output in task.item.outputs)
    workers = workers or default_workers(sizes)
    # The pool closes first, which ends whatever the threads are waiting for.
    with JobThreads(_THREADS) as threads, WorkerPool(workers) as pool:
        _read_data(plan, say)
        segments = RenderCache(reuses=not plan.force)
        renderer = ItemRenderer(pool, plan, segments, say, threads.cancelled)
        try:
            later = [task for task in plan.tasks if task.item.is_lecture or task.item.is_lab]
            clip_tasks = (task for task in plan.tasks if task not in later)
            clips = {threads.submit(renderer.render, task): task for task in clip_tasks}
            yield _in_turn(clips, later, renderer)
        finally:
            threads.cancel()
            segments.trim()


def _in_turn(
    clips: dict[Future[RenderedItem], Task], later: list[Task], renderer: ItemRenderer
) -> Iterator[Outcome]:
    for future in as_completed(clips):
        yield clips[future], future.result
    for task in later:
        yield task, partial(renderer.render, task)


def _read_data(plan: Plan, say: Say) -> None:
    """All at the outset, so that the lecturer may go on editing while the clips render."""
    for source in (source for task in plan.tasks for source in task.item.sources):
        with suppress(InputError):  # It is raised again when the story is told.
            data = plan.inputs.tables.data(source)
            for line in reading_report(data) if data else ():
                say(line)
