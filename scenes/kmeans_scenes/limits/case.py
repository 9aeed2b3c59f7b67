"""The beats that `limits` plays for one data set."""

from contextlib import AbstractContextManager

import numpy as np

from kmeans_core.errors import counted
from kmeans_core.numbers import number, percent
from kmeans_core.search.rivals import Chains, Mixture
from kmeans_core.stories.limits import Case, LimitsStory, Rival
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.limits.case_views import CasePanel, WrongMarks, case_stage
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.motion import appear, in_turn, staggered, vanish
from kmeans_scenes.parts.rival_marks import marks_of
from kmeans_scenes.subtitle import describe

_OPENINGS = {
    "moons": "Anyone can see two moons.",
    "rings": "One ring inside another.",
    "stretched": "Three long, thin groups.",
    "uneven": "One wide group and one tight one.",
}
_MOST_STEPPED_ROUNDS = 9


class CaseBeats(ClipScene[LimitsStory]):
    """The groups, the run, its mistakes and the rivals. `case` is the data set on the stage."""

    case: Case

    @property
    def touring(self) -> bool:
        return len(self.story.cases) > 1

    def subtitle(self) -> str:
        return _described(self.story.cases[0])

    def case_beat(
        self, name: str, caption: str, *, core: bool = False, **facts: object
    ) -> AbstractContextManager[None]:
        """On a tour, names start with the data's, and only the first set makes the GIF."""
        case, run = self.case, self.case.run
        known = {"k": run.k, "rounds": len(run.rounds), "inertia": run.inertia}
        facts = known | {"match": percent(case.match)} | facts
        name = f"{case.lesson}-{name}" if self.touring else name
        core = core and case is self.story.cases[0]
        return self.beat(name, caption, core=core, rest=0.3, **facts)

    def show_groups(self, case: Case) -> None:
        leaving = self.scenery
        self.case, self.stage = case, case_stage(case)
        self.board, self.panel = Board(self.stage, case.run.start), CasePanel(case, self.stage)
        self.marks = Part()
        self.board.points.jump(case.groups)
        caption = _OPENINGS.get(case.lesson or "", "{n} {noun} in {k} known groups.")
        if case.sampled:
            caption = "{k} known groups. The picture and rivals use {sample} rows."
        with self.case_beat("groups", caption, core=True, sample=len(case.rows)):
            if leaving:
                self.play(vanish(*leaving), self.header.subtitle.change(_described(case)))
            self.add(self.stage)
            self.play(self.board.points.scatter().lasting(1.0), appear(self.panel))
            self.play(self.panel.keep_truth())

    @property
    def scenery(self) -> list[Part]:
        """All that shows between the header and the caption."""
        return [m for m in self.mobjects if isinstance(m, Part) and m is not self.header]

    def settle(self) -> None:
        board, run = self.board, self.case.run
        caption = "k-means settles, with no sign of trouble."
        with self.case_beat("settle", caption, core=True):
            self.play(self._to_grey(), board.centroids.drop())
            self.play(board.first_assignment(run.rounds[0]).lasting(0.8))
            self.play(self._later_rounds().lasting(1.9))

    def mark_wrong_points(self) -> None:
        wrong = self.case.wrong
        self.rims = WrongMarks(self.stage, wrong[self.stage.rows])
        caption = "But it puts {wrong} in the wrong group."
        with self.case_beat("wrong", caption, core=True, wrong=counted(int(wrong.sum()), "point")):
            self.play(self.board.points.spotlight(wrong), appear(self.rims))
            self.play(self.panel.own.reveal())

    def try_weaker_rivals(self) -> None:
        """On the user's data, the rivals that did less well go by in one beat."""
        weaker = self.case.rivals[:-1]
        if self.case.lesson:
            for rival in weaker:
                self.try_rival(rival)
            return
        first, second = (f"{each.answer.name} gets {percent(each.match)}" for each in weaker)
        with self.case_beat("rivals", "{first}; {second}.", core=True, first=first, second=second):
            for rival in weaker:
                colouring = self.board.points.recolour(rival.labels)
                self.play(colouring, self.panel.rivals[rival].reveal())
                self.wait(0.6)

    def try_rival(self, rival: Rival) -> None:
        earlier, self.marks = self.marks, marks_of(self.stage, self.case, rival)
        name = rival.answer.name.split()[-1].lower()
        facts = {"rival_match": percent(rival.match)}
        if isinstance(rival.answer, Chains):
            facts["radius"] = number(rival.answer.radius)
        with self.case_beat(name, self._rival_caption(rival), core=True, **facts):
            self.play(vanish(earlier), self._to_grey())
            revealing = self.marks.reveal(self.board.points)
            self.play(staggered(revealing, self.panel.rivals[rival].reveal(), lag=1.9))

    def _rival_caption(self, rival: Rival) -> str:
        if rival.match <= rival.chance:
            return f"{rival.answer.name} gets {{rival_match}}, no better than chance."
        if isinstance(rival.answer, Mixture):
            return "A Gaussian mixture gives each cluster its own shape: {rival_match}."
        if not isinstance(rival.answer, Chains):
            return "Spectral clustering cuts a web of neighbours: {rival_match}."
        if (rival.answer.labels < 0).mean() > 0.01:
            return "DBSCAN matches {rival_match}, and leaves grey strays as noise."
        return "DBSCAN follows chains of close neighbours: {rival_match}."

    def _to_grey(self) -> Tween:
        return self.board.points.recolour(np.full(self.case.data.n, -1)).lasting(0.5)

    def _later_rounds(self) -> Tween:
        board, rounds = self.board, self.case.run.rounds
        if len(rounds) > _MOST_STEPPED_ROUNDS:
            return board.fast_forward(rounds, trail=False)
        steps = []
        for i, each in enumerate(rounds[1:]):
            pair = in_turn(board.update(rounds[i], trail=False), board.assignment(each, False))
            steps.append(pair.lasting(0.7**i))
        return in_turn(*steps, board.centroids.pulse().lasting(0.6))


def _described(case: Case) -> str:
    size, *rest = describe(case.data, case.run.k).split(" · ")
    if case.sampled:
        size = f"{case.data.n:,} {case.data.noun} (sample of {len(case.rows):,})"
    return " · ".join([size, *rest])
