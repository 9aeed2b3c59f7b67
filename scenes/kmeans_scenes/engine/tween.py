"""Manim animations that copy nothing and are pure functions of their progress."""

from collections.abc import Callable, Sequence
from typing import Self

from manim import Animation, Mobject, Scene, linear
from manim.utils.rate_functions import smootherstep

Update = Callable[[float], object]
Easing = Callable[[float], float]


class Tween(Animation):
    """Calls `update(progress)`, with eased progress from 0 to exactly 1.

    `mobjects` are what it changes; any that is not in the scene yet is added.
    """

    def __init__(self, update: Update, *mobjects: Mobject, seconds: float = 1.0) -> None:
        super().__init__(None, run_time=seconds, rate_func=smootherstep, introducer=True)
        self._update, self._subjects = update, mobjects
        self._progress: float | None = None
        self.prepare: Callable[[], Update] | None = None  # gives the update when the tween begins

    def lasting(self, seconds: float) -> Self:
        self.run_time = seconds
        return self

    def eased(self, easing: Easing) -> Self:
        self.rate_func = easing
        return self

    def removing(self) -> Self:
        """Take the mobjects out of the scene at the end, unless they are inside a group."""
        self.remover = True
        return self

    def _setup_scene(self, scene: Scene) -> None:
        nested = [subject for subject in self._subjects if subject not in scene.mobjects]
        present = scene.get_mobject_family_members() if nested else []
        if absent := [subject for subject in nested if subject not in present]:
            scene.add(*absent)
        # Manim's own renderer redraws from this mobject upwards.
        if scene.mobjects:
            self.mobject = scene.mobjects[0]  # type: ignore[assignment]

    def begin(self) -> None:
        if self.prepare:
            self._update = self.prepare()
        self._progress = None
        self.interpolate(0)

    def interpolate(self, alpha: float) -> None:
        progress = float(self.rate_func(min(max(alpha, 0.0), 1.0)))
        # Nested schedules ask for the same moment several times over.
        if progress != self._progress:
            self._progress = progress
            self._update(progress)

    def update_mobjects(self, dt: float) -> None:
        """There are no copies to update."""

    def finish(self) -> None:
        self.interpolate(1)

    def clean_up_from_scene(self, scene: Scene) -> None:
        if self.remover:
            scene.remove(*(subject for subject in self._subjects if subject in scene.mobjects))


class Schedule(Tween):
    """Animations that start at given seconds. Each begins from the state that it then finds."""

    def __init__(self, entries: Sequence[tuple[float, Animation]]) -> None:
        self._length = max((start + each.run_time for start, each in entries), default=1e-3)
        super().__init__(self._advance, seconds=self._length)
        self.eased(linear)
        ends = [(start + each.run_time, False, start, each) for start, each in entries]
        starts = [(start, True, start, each) for start, each in entries]
        self._events = sorted(ends + starts, key=lambda event: (round(event[0], 9), event[1]))
        self._running: dict[Animation, float] = {}

    def _setup_scene(self, scene: Scene) -> None:
        self._scene = scene
        self._advance(0)
        super()._setup_scene(scene)

    def _advance(self, progress: float) -> None:
        now = progress * self._length
        # Passing through every event makes the state the same whichever frames were drawn.
        while self._events and self._events[0][0] <= now + 1e-9:
            time, begins, start, animation = self._events.pop(0)
            if begins:
                self._show(time)
                animation._setup_scene(self._scene)
                animation.begin()
                self._running[animation] = start
            else:
                del self._running[animation]
                animation.finish()
                animation.clean_up_from_scene(self._scene)
        self._show(now)

    def _show(self, time: float) -> None:
        for animation, start in self._running.items():
            animation.interpolate((time - start) / animation.run_time)
