"""`quiz`: three questions. One that the data cannot carry is asked about built-in data."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from kmeans_core.data.builtin import customers
from kmeans_core.errors import NothingToShow
from kmeans_core.search.request import Request
from kmeans_core.search.traps import find_trap
from kmeans_core.stories.loop import teaching_run
from kmeans_core.stories.quiz.questions import Border, LikeliestPick, NextRound, Stuck
from kmeans_core.stories.story import Story

_Question = TypeVar("_Question")


@dataclass(frozen=True, eq=False, kw_only=True)
class QuizStory(Story):
    """`runs` has the run that `loop` shows, then the good and the unlucky one if on this data."""

    stuck: Stuck


@dataclass(frozen=True, eq=False, kw_only=True)
class IntroQuiz(QuizStory):
    next_round: NextRound
    pick: LikeliestPick


@dataclass(frozen=True, eq=False, kw_only=True)
class TheoryQuiz(QuizStory):
    border: Border


def tell(request: Request, questions: Literal["intro", "theory"] = "intro") -> QuizStory:
    if request.k == 1:
        raise NothingToShow("With one cluster there is nothing to ask. Use `k` 2 or more.")
    # Students judge these distances by eye, so the picture has to be the data.
    request = request.flattened()
    data = request.data
    run, notes = teaching_run(request)
    stuck = _here_or_built_in(_stuck, request)
    runs = (run, stuck.trap.good, stuck.trap.unlucky) if stuck.data is data else (run,)
    if stuck.data is not data:
        notes += (f"No trap was found in {data.name}, so that question uses built-in data.",)
    if questions == "theory":
        border = Border.on_a_grid(run)
        return TheoryQuiz(data=data, runs=runs, notes=notes, stuck=stuck, border=border)
    pick = _here_or_built_in(lambda r: LikeliestPick.about(r.data, r.k, r.seed), request)
    if pick.data is not data:
        notes += ("Too few points lie apart, so the k-means++ question uses built-in data.",)
    next_round = NextRound.about(data, run)
    return IntroQuiz(
        data=data, runs=runs, notes=notes, stuck=stuck, next_round=next_round, pick=pick
    )


def _stuck(request: Request) -> Stuck:
    # The options name the first question's run; this one is always searched for.
    search = replace(
        request, init=None, seed=None, restarts=1, start=None, earlier=request.earlier[1:]
    )
    return Stuck.about(request.data, find_trap(replace(search, palette=request.numbering)))


def _here_or_built_in(ask: Callable[[Request], _Question], request: Request) -> _Question:
    try:
        return ask(request)
    except NothingToShow:
        return ask(Request.checked(customers()))
