"""`trap`: two starts, two answers."""

from collections.abc import Callable

import numpy as np

from kmeans_core.algorithm.trace import Trace
from kmeans_core.numbers import number, percent, whole
from kmeans_core.stories.trap import TrapStory
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.excess import COUNTLESS, DOUBLE, excess
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.motion import appear, dim, in_turn, pause, together, vanish
from kmeans_scenes.trap.boxes import arrange
from kmeans_scenes.trap.escape import UNLUCKY, Escape, nudging, replaying, restoring
from kmeans_scenes.trap.faults import FaultMarks
from kmeans_scenes.trap.lane import Lane
from kmeans_scenes.trap.lasso import Lassos
from kmeans_scenes.trap.wording import (
    merged_caption,
    merged_sentence,
    shared_caption,
    shared_sentence,
)
from kmeans_scenes.words import N_, _

_LOCAL_OPTIMUM = N_(
    "An answer like this, which neither step can improve, is called a local optimum."
)


class TrapScene(ClipScene[TrapStory]):
    title = N_("Where you start matters")
    can_stack = True

    def construct(self) -> None:
        self.show_the_data_twice()
        self.drop_both_starts()
        self.run_in_step()
        self.compare()
        self.mark_what_went_wrong()
        if self.story.matched:
            self.match_the_true_groups()
        self.run_another_round()
        self.look_from_one_centroid()
        if self.story.carry:
            self.carry_a_centroid_out(Escape(self.story.carry, self.good, self.unlucky))
        else:
            if self.story.nudge:
                self.nudge_the_centroids(self.story.nudge)
            self.name_the_trap()
        self.conclude()

    def setup(self) -> None:
        super().setup()
        data, pair = self.story.data, self.story.runs[:2]
        boxes = arrange(self.layout, np.ptp(data.bulk, axis=0))
        # Note: Nouns: two sets of starting centroids.
        names = (_("Start A"), _("Start B"))
        self.good, self.unlucky = self.lanes = [
            Lane(data, run, pair, box, name)
            for run, box, name in zip(pair, boxes, names, strict=True)
        ]
        self.marks: list[Part] = []

    def facts(self) -> dict[str, object]:
        story, figures = self.story, self.good.figures
        inertias = {"good": figures(story.good.inertia), "unlucky": figures(story.unlucky.inertia)}
        return super().facts() | inertias

    def show_the_data_twice(self) -> None:
        self.add(*(lane.stage for lane in self.lanes))
        # Note: {noun} is the rows' plural, of any gender. Write “points” instead if others must
        # agree.
        with self.beat("points", _("The same {n} {noun}, twice.")):
            goal = _("Our goal is the lowest inertia, because that means the tightest clusters.")
            with self.saying(goal):
                self.play(*(lane.board.points.scatter() for lane in self.lanes))
            with self.saying(_("To test the loop, we’ll give it the same points twice.")):
                self.play(appear(*self.lanes))

    def drop_both_starts(self) -> None:
        with self.beat("starts", _("Same data, two different starts."), core=True, rest=0.2):
            drops = [lane.board.centroids.drop() for lane in self.lanes]
            with self.saying(_("Only the starting centroids differ.")):
                self.play(in_turn(*drops) if self.is_narrated else together(*drops))
            self.say(_("Will both runs end in the same place?"), pause=2)

    def run_in_step(self) -> None:
        longest = max(len(lane.run.rounds) for lane in self.lanes)
        if all(lane.run.inertia < lane.run.half_steps[0] for lane in self.lanes):
            caption = _("The loop runs, and both inertias only fall.")
        else:
            caption = _("The loop runs, and neither inertia ever rises.")
        with self.beat("run", caption, core=True, rest=0.1):
            both = together(*(lane.running(longest) for lane in self.lanes))
            readouts = appear(*(part for lane in self.lanes for part in (lane.inertia, lane.bar)))
            with self.saying(
                _(
                    "Watch the two bars of inertia: neither assign nor update can push them up, "
                    "so the loop only ever goes downhill."
                )
            ):
                seconds = min(both.run_time, 5.8 if self.story.carry else 8.5)
                self.play(readouts, both.lasting(seconds))
        # The badges return to these places after the carry, since the labels keep clear of them.
        self.ending = self.unlucky.board.centroids.arrangement
        self.names = [
            ClusterNames(lane.stage, lane.board.centroids, self.story.cluster_names(lane.run))
            for lane in self.lanes
        ]

    def compare(self) -> None:
        good, unlucky, ratio = self.good, self.unlucky, self.story.ratio
        with self.beat("compare", _comparison(ratio), core=True, excess=excess(ratio)):
            self.say(
                _("Both have stopped, but on different answers."),
                [lane.inertia.value for lane in self.lanes],
            )
            with self.saying(_("Lower is better, so one start was good, and the other unlucky.")):
                self.play(good.title.change(_("Good start")), good.board.centroids.pulse())
                self.play(unlucky.title.change(_(UNLUCKY)), unlucky.bar.recolour(theme().warning))
                self._fade_names(appear)

    def mark_what_went_wrong(self) -> None:
        shared, merged = self.story.shared, self.story.merged
        self.faults = FaultMarks(self.story, self.unlucky, self.names[1].boxes)
        lassos = self.faults.lassos
        if shared:
            caption, facts = shared_caption(self.story, shared)
            with self.beat("shared", caption, core=True, **facts):
                self._throw(lassos[0], shared_sentence(self.story))
        if merged:
            caption, facts = merged_caption(self.story, merged)
            with self.beat("merged", caption, core=True, **facts):
                self._throw(lassos[-1], merged_sentence(self.story))
        if not lassos:
            spokes = [lane.spokes() for lane in self.lanes]
            self.marks += spokes
            caption = _("The unlucky run’s squared distances add up to more.")
            with self.beat("farther", caption, core=True):
                with self.saying(_("Each line stands for a point’s distance to its centroid.")):
                    self.play(*(each.grow().lasting(1.4) for each in spokes))
                self.say(
                    _("Some may be shorter in the unlucky run, but it’s the total that counts."),
                    self.unlucky.inertia.value,
                )

    def match_the_true_groups(self) -> None:
        pairs = list(zip(self.lanes, self.story.matched, strict=True))
        left, right = shares = [percent(float(matched.mean())) for matched in self.story.matched]
        status = _("{share} in their true group")
        caption = _("Points in their true group: {left} against {right}.")
        with self.beat("truth", caption, left=left, right=right, rest=0.1):
            sentence = _("We know the true groups here: any faded point is in the wrong cluster.")
            with self.saying(sentence):
                self.play(self._fade_marks(0))
                self.play(
                    *(lane.board.points.spotlight(matched) for lane, matched in pairs),
                    *(
                        lane.status.change(status.format(share=share), theme().text)
                        for lane, share in zip(self.lanes, shares, strict=True)
                    ),
                )
                self.hold_still(1.7)
            self.play(
                *(lane.board.points.spotlight(None) for lane in self.lanes),
                *(lane.status.change(lane.settled, theme().secondary) for lane in self.lanes),
            )

    def run_another_round(self) -> None:
        lane = self.unlucky
        spokes, extra = lane.spokes(), whole(len(lane.run.rounds) + 1)
        with self.beat("ask", _("Try another round?"), rest=0.1):
            status = _("round {number}").format(number=extra)
            with self.saying(_("Could the unlucky run recover, if we let it keep going?"), pause=2):
                self.play(self._fade_marks(0), lane.status.change(status, theme().text))
        with (
            self.beat("again", _("No point has a nearer centroid…")),
            self.saying(
                _("Assign changes nothing, because every point already has its nearest centroid.")
            ),
        ):
            self.play(spokes.grow().lasting(1.4), dim(lane.board.points, 0.6))
            status = _("round {number}: none switch").format(number=extra)
            self.play(lane.status.change(status))
        with self.beat("stuck", _("…and every centroid is at its mean already."), rest=0.1):
            with self.saying(
                _("And the same members give the same means, so update is stuck too.")
            ):
                self.play(lane.board.centroids.pulse().lasting(1.0))
                self.play(lane.status.change(_("round {number}: no change").format(number=extra)))
                self.hold_still(0.9)
            settled = lane.status.change(lane.settled, theme().secondary)
            self.play(vanish(spokes), dim(lane.board.points, 1), settled)

    def look_from_one_centroid(self) -> None:
        lane, stray, needy = self.unlucky, self.story.stray, self.story.out_of_reach
        own, spokes = lane.run.labels == stray, lane.spokes(stray)
        caption = _("Each centroid sees only its own points.")
        with self.beat("blind", caption, rest=0.1, centroid=stray + 1):
            with self.saying(
                _("Take centroid {centroid}: it averages its own points, and sees nothing else.")
            ):
                self.play(lane.spotlight(own), lane.board.centroids.pulse([stray]))
                self.play(spokes.grow())
            self.hold_still(0.7)
            if needy.any():
                with self.saying(
                    _(
                        "It’s needed over here, but these points aren’t in its cluster, "
                        "so they can’t pull it across."
                    )
                ):
                    if self.is_narrated:
                        self.play(lane.spotlight(own | needy))
                    self.point_at(lane.box_round(needy), 3.5)
            else:
                with self.saying(
                    _("All these others have no pull on it, even if they need it more.")
                ):
                    if self.is_narrated:
                        self.play(lane.spotlight(~own).lasting(1.2))
            self.play(vanish(spokes), lane.spotlight(None).lasting(0.4))

    def carry_a_centroid_out(self, escape: Escape) -> None:
        hill = escape.hill
        with self.beat("lift", _("So carry one centroid across by hand."), rest=0.1):
            with self.saying(_("Let’s cheat, and drag it there ourselves.")):
                self._fade_names(vanish)
                self.play(escape.take_hold())
            with self.saying(
                _("On this chart of inertia, we’re up here, and we want to be down here.")
            ):
                self.play(escape.show_the_chart())
                self.point_at(hill.trap, 1.4)
                self.point_at(hill.best_name, 1.6)
        caption = _("Inertia climbs by {climb}. The loop never does that.")
        with self.beat("climb", caption, climb=percent(escape.carry.climb), rest=0.8):
            with self.saying(
                _(
                    "But inertia goes up, because the points left behind are now further from a "
                    "centroid, and that outweighs any gain."
                )
            ):
                self.play(escape.climb())
            self.say(
                _("The way out goes uphill first, and the loop can’t take even a small step up."),
                hill.rise,
            )
        with (
            self.beat("release", _("Past the top, let go…"), rest=0.1),
            self.saying(_("By hand we can push on, and then let the loop take over.")),
        ):
            self.play(escape.cross())
        figures = self.good.figures
        if figures(escape.carry.run.inertia) == figures(self.story.good.inertia):
            caption = _("…and the loop runs down to the better answer.")
        else:
            caption = _("…and the loop ends about as low as the good start.")
        with (
            self.beat("descend", caption, rest=0.8),
            self.saying(
                _("Now it’s all downhill: a better answer was there all along, behind the hill.")
            ),
        ):
            self.play(escape.descend())
        with self.beat("trapped", _("Without the carry, it stays trapped: a local optimum.")):
            self.say(
                _("Left alone, the run stays here, at the bottom of the wrong valley."), hill.trap
            )
            with self.saying(_(_LOCAL_OPTIMUM)):
                self.play(in_turn(escape.undo(self.ending), self._fade_marks(1)))
                self._fade_names(appear)

    def nudge_the_centroids(self, run: Trace) -> None:
        lane = self.unlucky
        with self.beat("nudge", _("Nudge the centroids, and inertia goes up…"), rest=0.5):
            with self.saying(_("Could we shake it loose?")):
                self._fade_names(vanish)
                # Note: Of the centroids.
                self.play(lane.status.change(_("nudged by hand"), theme().warning))
            with self.saying(
                _("This push only goes uphill, because the centroids leave their means.")
            ):
                self.play(nudging(lane, run))
                self.point_at(lane.inertia.value)
        if lane.figures(run.inertia) == lane.figures(lane.run.inertia):
            caption = _("…and the loop slides back to the same inertia.")
        else:
            caption = _("…and the loop slides back to much the same inertia.")
        with self.beat("return", caption, rest=0.6):
            with self.saying(_("Then the loop rolls down again, like a ball in a bowl.")):
                self.play(lane.status.change("", theme().secondary))
                self.play(replaying(lane, run))
                self.play(lane.status.change(_("settled")))
            self.say(
                _("To leave a bowl you must go uphill first, and the loop never does."),
                lane.inertia.value,
            )

    def name_the_trap(self) -> None:
        if self.story.nudge:
            sentence = _("So this run stays put, at the bottom of the wrong valley.")
        else:
            sentence = _(
                "Both steps only go downhill, so they can’t climb out of the wrong valley."
            )
        with self.beat("trapped", _("The run is trapped in a local optimum."), rest=1.5):
            with self.saying(sentence):
                if self.story.nudge:
                    self.play(restoring(self.unlucky, self.ending))
                    self._fade_names(appear)
                self.play(self._fade_marks(1).lasting(1.0))
            self.say(_(_LOCAL_OPTIMUM), self.unlucky.inertia.value)

    def conclude(self) -> None:
        caption = _("More rounds will never fix this. A better start will.")
        with self.beat("verdict", caption, core=True):
            with self.saying(
                _(
                    "So the loop stops when neither step helps, "
                    "and that need not be the best answer."
                )
            ):
                self.play(self.unlucky.board.centroids.pulse().lasting(1.2))
            with self.saying(
                _(
                    "An unlucky start is stuck for good, so in practice we try several, "
                    "and keep the lowest inertia."
                )
            ):
                self.play(self.good.board.centroids.pulse().lasting(1.2))
                self.point_at(self.good.inertia.value, 2.4)

    def _throw(self, lasso: Lassos, sentence: str) -> None:
        with self.saying(sentence):
            if self.faults.labels_outside:
                earlier = vanish(self.marks.pop()) if self.marks else dim(self.unlucky.status, 0)
                self.play(earlier.lasting(0.2))
            self.marks.append(lasso)
            self.add(lasso).play(lasso.throw(), self._focus(True))

    def _fade_names(self, fade: Callable[..., Tween]) -> None:
        """They stand by centroids at rest, so they leave while those are moved."""
        if any(names.labels for names in self.names):
            self.play(fade(*self.names))

    def _fade_marks(self, visibility: float) -> Tween:
        fades = together(
            *(dim(each, visibility) for each in self.marks), self._focus(visibility > 0)
        )
        if not self.faults.labels_outside:
            return fades
        status = dim(self.unlucky.status, 1 - visibility).lasting(0.2)
        return in_turn(status, fades) if visibility else in_turn(fades, status)

    def _focus(self, on_the_faults: bool) -> Tween:
        if not self.faults.fades:
            return pause(0.01)
        looped = [lasso.rows for lasso in self.faults.lassos if lasso in self.marks]
        lit = np.logical_or.reduce(looped) if on_the_faults else None
        return together(*(lane.spotlight(lit) for lane in self.lanes))


def _comparison(ratio: float) -> str:
    """Filled in here, so that no course relies on a placeholder that only some ratios have."""
    if ratio < DOUBLE:
        return _("Both stop. One has {share} more inertia.").format(share=percent(ratio - 1))
    if ratio < COUNTLESS:
        return _("Both stop. One has {times} times the inertia.").format(times=number(ratio, 2))
    return _("Both stop. One has far more inertia.")
