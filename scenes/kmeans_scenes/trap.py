"""`trap`: two starts, two answers."""

import numpy as np

from kmeans_core.stories.trap import TrapStory
from kmeans_core.wording import number, percent
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts import outlines
from kmeans_scenes.parts.lane import Lane
from kmeans_scenes.parts.lasso import Lassos
from kmeans_scenes.parts.layout import BODY
from kmeans_scenes.parts.marks import boxes_round
from kmeans_scenes.parts.motion import appear, dim, in_turn, pause, together, vanish
from kmeans_scenes.parts.shape import Part
from kmeans_scenes.parts.spokes import Spokes
from kmeans_scenes.trap_escape import UNLUCKY, Escape

_COUNTS = {1: "one", 2: "two", 3: "three", 4: "four"}


class TrapScene(ClipScene[TrapStory]):
    title = "Where you start matters"

    def construct(self) -> None:
        self.show_the_data_twice()
        self.drop_both_starts()
        self.run_in_step()
        self.compare()
        self.mark_what_went_wrong()
        if self.story.matched:
            self.match_the_true_groups()
        self.run_another_round()
        if self.story.carry:
            self.carry_a_centroid_out(Escape(self.story.carry, self.good, self.unlucky))
        else:
            self.name_the_trap()
        self.conclude()

    def setup(self) -> None:
        super().setup()
        data, pair = self.story.data, self.story.runs[:2]
        self.good, self.unlucky = self.lanes = [
            Lane(data, run, pair, box, name)
            for run, box, name in zip(pair, BODY.columns(2), ("Start A", "Start B"), strict=True)
        ]
        self.marks: list[Part] = []

    def facts(self) -> dict[str, object]:
        story, figures = self.story, self.good.figures
        inertias = {"good": figures(story.good.inertia), "unlucky": figures(story.unlucky.inertia)}
        return super().facts() | inertias

    def show_the_data_twice(self) -> None:
        self.add(*(lane.stage for lane in self.lanes))
        with self.beat("points", "The same {n} {noun}, twice."):
            self.play(*(lane.board.points.scatter() for lane in self.lanes))
            self.play(appear(*self.lanes))

    def drop_both_starts(self) -> None:
        with self.beat("starts", "Same data, two different starts.", core=True, rest=0.2):
            self.play(together(*(lane.board.centroids.drop() for lane in self.lanes)))

    def run_in_step(self) -> None:
        longest = max(len(lane.run.rounds) for lane in self.lanes)
        fall = all(lane.run.inertia < lane.run.half_steps[0] for lane in self.lanes)
        course = "both inertias only fall" if fall else "neither inertia ever rises"
        with self.beat("run", f"The loop runs, and {course}.", core=True, rest=0.1):
            both = together(*(lane.running(longest) for lane in self.lanes))
            curves = appear(*(lane.curve for lane in self.lanes))
            self.play(curves, both.lasting(min(both.run_time, 5.8 if self.story.carry else 8.5)))

    def compare(self) -> None:
        good, unlucky, ratio = self.good, self.unlucky, self.story.ratio
        if ratio < 2:
            excess = f"{percent(ratio - 1)} more"
        else:
            excess = f"{number(ratio, 2)} times the" if ratio < 1e4 else "far more"
        caption = "Both stop. One has {excess} inertia."
        with self.beat("compare", caption, core=True, excess=excess):
            self.play(vanish(good.curve, unlucky.curve).lasting(0.3))
            self.play(appear(good.bar, unlucky.bar).lasting(0.2))
            self.play(good.bar.fill_to(1 / ratio), unlucky.bar.fill_to(1))
            self.play(
                good.title.change("Good start"),
                unlucky.title.change(UNLUCKY),
                unlucky.bar.recolour(theme().warning),
            )

    def mark_what_went_wrong(self) -> None:
        shared, merged = self.story.shared, self.story.merged
        lassos = self._lassos()
        self.marks += lassos
        if shared:
            count = _in_words(len(shared.clusters))
            caption = "Here {count} centroids share one group."
            with self.beat("shared", caption, core=True, count=count):
                self.add(lassos[0]).play(lassos[0].throw(), self._focus(True))
        if merged:
            count = _in_words(len(merged.groups))
            caption = "Here {count} groups share one centroid."
            with self.beat("merged", caption, core=True, count=count):
                self.add(lassos[-1]).play(lassos[-1].throw(), self._focus(True))
        if not lassos:
            spokes = [
                Spokes(lane.stage, lane.run.labels, lane.run.centroids) for lane in self.lanes
            ]
            self.marks += spokes
            with self.beat("farther", "On the right, the spokes are longer overall.", core=True):
                self.play(*(each.grow().lasting(1.4) for each in spokes))

    def match_the_true_groups(self) -> None:
        pairs = list(zip(self.lanes, self.story.matched, strict=True))
        left, right = shares = [percent(float(matched.mean())) for _, matched in pairs]
        caption = "Points in their true group: {left} against {right}."
        with self.beat("truth", caption, left=left, right=right, rest=0.1):
            self.play(self._fade_marks(0))
            self.play(
                *(lane.board.points.spotlight(matched) for lane, matched in pairs),
                *(
                    lane.status.change(f"{share} in their true group", theme().text)
                    for lane, share in zip(self.lanes, shares, strict=True)
                ),
            )
            self.hold_still(1.7)
            self.play(
                *(lane.board.points.spotlight(None) for lane in self.lanes),
                *(lane.status.change(lane.settled, theme().secondary) for lane in self.lanes),
            )

    def run_another_round(self) -> None:
        lane, run = self.unlucky, self.story.unlucky
        spokes, extra = Spokes(lane.stage, run.labels, run.centroids), len(run.rounds) + 1
        with self.beat("again", "Another round? No point has a nearer centroid…"):
            self.play(self._fade_marks(0), lane.status.change(f"round {extra}", theme().text))
            self.play(spokes.grow().lasting(1.4))
            self.play(lane.status.change(f"round {extra}: none switch"))
        with self.beat("stuck", "…and every centroid is at its mean already.", rest=0.1):
            self.play(lane.board.centroids.pulse().lasting(1.0))
            self.play(lane.status.change(f"round {extra}: no change"))
            self.hold_still(0.9)
            self.play(vanish(spokes), lane.status.change(lane.settled, theme().secondary))

    def carry_a_centroid_out(self, escape: Escape) -> None:
        with self.beat("lift", "So carry one centroid across by hand.", rest=0.1):
            self.play(escape.prepare())
        caption = "Inertia climbs by {climb}. The loop never does that."
        with self.beat("climb", caption, climb=percent(escape.carry.climb), rest=0.8):
            self.play(escape.climb())
        with self.beat("release", "Past the top, let go…", rest=0.1):
            self.play(escape.cross())
        with self.beat("descend", "…and the loop runs down to the better answer.", rest=0.8):
            self.play(escape.descend())
        with self.beat("trapped", "Without the carry, it stays trapped: a local optimum."):
            self.play(in_turn(escape.undo(), self._fade_marks(1)))

    def name_the_trap(self) -> None:
        with self.beat("trapped", "The run is trapped in a local optimum.", rest=1.5):
            self.play(self._fade_marks(1).lasting(1.0))

    def conclude(self) -> None:
        caption = "More rounds will never fix this. A better start will."
        with self.beat("verdict", caption, core=True):
            self.play(self.unlucky.board.centroids.pulse().lasting(1.2))
            self.play(self.good.board.centroids.pulse().lasting(1.2))

    def _fade_marks(self, visibility: float) -> Tween:
        fades = (dim(mark, visibility) for mark in self.marks)
        return together(*fades, self._focus(visibility > 0))

    def _focus(self, on_the_faults: bool) -> Tween:
        """Among many clusters, the marks are lost unless the other points fade."""
        story = self.story
        if not (self.unlucky.crowded and story.faults):
            return pause(0.01)
        wrong = np.isin(story.groups, [group for each in story.faults for group in each.groups])
        lit = wrong if on_the_faults else None
        return together(*(lane.board.points.spotlight(lit) for lane in self.lanes))

    def _lassos(self) -> list[Lassos]:
        stage, centroids = self.unlucky.stage, self.unlucky.board.centroids
        groups, faults = self.story.groups, self.story.faults
        # Two colours tell which words belong to which loops.
        lassos = [
            Lassos(stage, [groups == group for group in fault.groups], colour)
            for fault, colour in zip(faults, (theme().warning, theme().text), strict=False)
        ]
        avoid = boxes_round(centroids.spots, centroids.badges[0].radius + 6)
        for fault, lasso in zip(faults, lassos, strict=True):
            lines = (_counted(fault.clusters, "centroid") + ",", _counted(fault.groups, "group"))
            others = outlines.joined(*(each.corners for each in lassos if each is not lasso))
            avoid.append(lasso.label_with(lines, avoid, others).inset(-16))
        return lassos


def _in_words(count: int) -> str:
    return _COUNTS.get(count, str(count))


def _counted(members: tuple[int, ...], noun: str) -> str:
    return f"{_in_words(len(members))} {noun}{'s' * (len(members) > 1)}"
