"""Animations of parts, and ways to arrange them in time.

Prefer these to Manim's FadeIn and AnimationGroup, which copy their mobjects and regroup the scene.
"""

from collections.abc import Callable
from functools import wraps
from itertools import accumulate
from typing import Concatenate, ParamSpec, TypeVar

import numpy as np
from manim import Animation, Mobject
from manim.utils.rate_functions import smootherstep
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.engine.tween import Easing, Schedule, Tween, Update

_Subject = TypeVar("_Subject", bound=Mobject)
_Arguments = ParamSpec("_Arguments")


def animation(
    seconds: float, easing: Easing = smootherstep
) -> Callable[
    [Callable[Concatenate[_Subject, _Arguments], Update]],
    Callable[Concatenate[_Subject, _Arguments], Tween],
]:
    """Turn a method that returns `update(progress)` into one that returns an animation.

    Its body runs when the animation begins, so it sees the state that earlier ones left.
    """

    def decorate(
        prepare: Callable[Concatenate[_Subject, _Arguments], Update],
    ) -> Callable[Concatenate[_Subject, _Arguments], Tween]:
        @wraps(prepare)
        def make(
            subject: _Subject, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
        ) -> Tween:
            tween = Tween(_nothing, subject, seconds=seconds).eased(easing)
            tween.prepare = lambda: prepare(subject, *args, **kwargs)
            return tween

        return make

    return decorate


def between(start: ArrayLike, end: ArrayLike, progress: float) -> Floats:
    """Exactly `start` at 0, exactly `end` at 1, and exactly still where the two are equal."""
    first, last = np.asarray(start, dtype=float), np.asarray(end, dtype=float)
    return last if progress == 1 else first + (last - first) * progress


def phase(progress: float, start: float, end: float) -> float:
    """Eased progress through a stretch of an animation: 0 before it, 1 after it."""
    return float(smootherstep(min(max((progress - start) / (end - start), 0.0), 1.0)))


def together(*animations: Animation) -> Tween:
    """All start at once; each keeps its own length."""
    return staggered(*animations, lag=0)


def staggered(*animations: Animation, lag: float = 0.1) -> Tween:
    """Each starts `lag` seconds after the one before."""
    return Schedule([(i * lag, each) for i, each in enumerate(animations)])


def in_turn(*animations: Animation) -> Tween:
    starts = accumulate((each.run_time for each in animations), initial=0.0)
    return Schedule(list(zip(starts, animations, strict=False)))


def pause(seconds: float) -> Tween:
    """A gap inside `in_turn`."""
    return Tween(_nothing, seconds=seconds)


def appear(*parts: Shape | Part) -> Tween:
    """Fade in from nothing."""

    def update(progress: float) -> None:
        for part in parts:
            set_visibility(part, progress)

    return Tween(update, *parts, seconds=0.5)


def vanish(*parts: Shape | Part) -> Tween:
    """Fade out and leave the scene."""
    return together(*(dim(part, 0).removing() for part in parts)).lasting(0.4)


@animation(0.4)
def dim(part: Shape | Part, visibility: float) -> Update:
    """Fade to a visibility; 1 brings the part back."""
    start = part.visibility
    return lambda progress: set_visibility(part, float(between(start, visibility, progress)))


@animation(0.6)
def draw(shape: Shape, corners: ArrayLike, dashed: bool = False) -> Update:
    """Draw a stroked shape along a path."""
    form = outlines.dashed if dashed else outlines.polyline
    return lambda progress: shape.set_outline(form(outlines.leading(corners, progress)))


@animation(0.8)
def morph(shape: Shape, outline: Floats) -> Update:
    """Move to an outline with as many points."""
    start = shape.outline
    return lambda progress: shape.set_outline(between(start, outline, progress))


def _nothing(progress: float) -> None:
    pass
