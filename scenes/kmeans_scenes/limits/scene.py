"""`limits`: shapes that k-means gets wrong, the assumption that each breaks, and the cure."""

from contextlib import AbstractContextManager

import numpy as np

from kmeans_core.numbers import number, percent, whole
from kmeans_core.search.rivals import DbscanAnswer
from kmeans_core.stories.limits import Case, LimitsStory, Rival
from kmeans_core.stories.limits.assumptions import Cause
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.group_names import first_that_fits, group_names
from kmeans_scenes.limits import script
from kmeans_scenes.limits.captions import (
    cause_caption,
    groups_caption,
    naming_the_cause,
    rival_caption,
)
from kmeans_scenes.limits.cause import CauseArgument
from kmeans_scenes.limits.evidence import (
    WrongMarks,
    halfway,
    mean_mark,
    shared_mean,
    wrong_label,
)
from kmeans_scenes.limits.inertia_card import InertiaCard
from kmeans_scenes.limits.names import method_name
from kmeans_scenes.limits.panel import CasePanel
from kmeans_scenes.limits.rival_marks import marks_of
from kmeans_scenes.limits.stage import case_stage
from kmeans_scenes.limits.summary import Tile, tour_tiles, two_tiles
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.cluster_names import ClusterNames
from kmeans_scenes.parts.motion import appear, in_turn, staggered, together, vanish
from kmeans_scenes.parts.spokes import Spokes
from kmeans_scenes.parts.writing import isolated
from kmeans_scenes.subtitle import describe, noun
from kmeans_scenes.words import N_, _, ngettext

_MOST_STEPPED_ROUNDS = 9


class LimitsScene(ClipScene[LimitsStory]):
    """Plays one data set, or a tour of the four built-in ones. `case` is the one on the stage."""

    title = N_("Where k-means fails")
    case: Case

    def construct(self) -> None:
        for case in self.story.cases:
            self.show_groups(case)
            self.settle()
            self.mark_wrong_points()
            self.show_halfway_border()
            self.name_the_cause()
            # A tour makes each of these points once.
            if not self.touring or case.built_in == "moons":
                self.show_mean_outside()
            if not self.touring or case.built_in == "rings":
                self.compare_inertias()
            self.try_weaker_rivals()
            self.try_rival(case.rivals[-1])
        self.sum_up()

    def subtitle(self) -> str:
        return _subtitle_of(self.story.cases[0])

    @property
    def touring(self) -> bool:
        return len(self.story.cases) > 1

    @property
    def scenery(self) -> list[Part]:
        """All that shows between the header and the caption."""
        return [m for m in self.mobjects if isinstance(m, Part) and m is not self.header]

    def case_beat(
        self, name: str, caption: str, *, core: bool = False, **facts: object
    ) -> AbstractContextManager[None]:
        """On a tour, names start with the data's, and only the first set makes the GIF."""
        case, run = self.case, self.case.run
        known = {"k": run.k, "rounds": len(run.rounds), "inertia": run.inertia}
        facts = known | {"match": percent(case.match)} | facts
        name = f"{case.built_in}-{name}" if self.touring else name
        core = core and case is self.story.cases[0]
        return self.beat(name, caption, core=core, rest=0.3, **facts)

    def show_groups(self, case: Case) -> None:
        leaving = self.scenery
        self.case, self.stage = case, case_stage(case, self.layout.stage, ticks=True)
        self.board = Board(self.stage, case.run.start)
        self.panel = CasePanel(case, self.stage, self.layout.panel)
        self.script, self.rival_marks = script.script_of(case), Part()
        self.board.points.jump(case.groups)
        with self.case_beat("groups", groups_caption(case), core=True, sample=len(case.rows)):
            if leaving:
                self.play(vanish(*leaving), self.header.subtitle.change(_subtitle_of(case)))
            self.add(self.stage)
            with self.saying(self.script.groups):
                self.play(self.board.points.scatter().lasting(1.0), appear(self.panel))
            with self.saying(self.script.truth):
                self.play(self.panel.keep_truth())
            if case.sampled:
                sentence = _(
                    "k-means gets every point, but the picture and other methods use {sample}."
                )
                self.say(sentence, self.header.subtitle)

    def settle(self) -> None:
        board, run = self.board, self.case.run
        with self.case_beat("settle", _("k-means settles, with no sign of trouble."), core=True):
            with self.saying(self.script.question, pause=2):
                self.play(self._to_grey(), board.centroids.drop())
            with self.saying(self.script.settling):
                self.play(board.first_assignment(run.rounds[0]).lasting(0.8))
                self.play(self._later_rounds().lasting(1.9))
            self.names = ClusterNames(self.stage, board.centroids, self.story.cluster_names(run))
            if self.names:
                self.play(self.names.introduce())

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

    def mark_wrong_points(self) -> None:
        wrong, count = self.case.wrong, int(self.case.wrong.sum())
        self.rims = WrongMarks(self.stage, wrong[self.stage.rows])
        self.rims_label = wrong_label(self.stage, self.board.centroids, wrong[self.stage.rows])
        caption = ngettext(
            "But it puts {count} point in the wrong group.",
            "But it puts {count} points in the wrong group.",
            count,
        )
        points = ngettext("{count} point", "{count} points", count).format(count=whole(count))
        with (
            self.case_beat("wrong", caption, core=True, count=count, wrong=points),
            self.saying(self.script.wrong),
        ):
            self.play(self.board.points.spotlight(wrong), appear(self.rims), vanish(self.names))
            self.play(self.panel.kmeans.reveal(), appear(self.rims_label))

    def show_halfway_border(self) -> None:
        case, found = self.case, self.case.diagnosis
        if found is None or found.cause != Cause.SIMILAR_SPREAD or not case.data.view.exact:
            return
        marks = halfway(self.stage, self.board.centroids, [found.group, found.other])
        caption = _("The border sits halfway and takes the wide group’s edge.")
        facts = self._names_of(group=found.group)
        if facts:
            named = _("The border sits halfway and takes the edge of {group}.")
            caption = first_that_fits([named, caption], facts)
        with self.case_beat("halfway", caption, core=False, **facts):
            with self.saying(
                _("The border lies halfway between the centroids, however wide the groups are.")
            ):
                self.play(appear(marks), vanish(self.rims_label))
            with self.saying(
                _("The wide group reaches past halfway, so its edge goes to the other centroid.")
            ):
                if self.is_narrated:
                    self.play(self.board.centroids.pulse([found.other]).lasting(1.2))
                self.hold_still(2.6)
            self.play(vanish(marks))

    def name_the_cause(self) -> None:
        found = self.case.diagnosis
        times = found.times if found else 1.0
        # Note: Before “times”, in a lecturer's own caption.
        facts = {"times": number(times, 2) if times < script.MANY_TIMES else _("many")}
        if found and found.cured is not None:
            count = whole(len(found.far))
            far = ngettext("{count} far point", "{count} far points", len(found.far))
            facts |= {"cured": percent(found.cured_match), "count": count}
            facts["far"] = far.format(count=count)
        caption = cause_caption(found)
        if found and (names := self._names_of(group=found.group, other=found.other)):
            facts |= names
            caption = first_that_fits([*naming_the_cause(found), caption], facts)
        with self.case_beat("cause", caption, core=True, **facts):
            argument = CauseArgument(
                self, self.case, self.board, self.panel, self.rims, self.rims_label
            )
            evidence = argument.make()
            self.hold_still(0.6)
            self.play(vanish(*evidence, self.board.cells, self.board.centroids))

    def _names_of(self, **groups: int) -> dict[str, str]:
        """What the table calls these groups. It is empty if they have no names."""
        if not self.case.data.group_names:
            return {}
        names = group_names(self.case.data)
        return {key: isolated(names[self.case.known_group(j)]) for key, j in groups.items()}

    def show_mean_outside(self) -> None:
        case, group = self.case, self.case.hollow
        if group is None:
            return
        points, members = self.board.points, case.groups == group
        spokes = Spokes(self.stage, np.where(members, group, -1), case.shapes.means)
        mark = mean_mark(self.stage, case.shapes.means[group])
        if case.built_in == "moons":
            caption = _("A moon’s own mean lies outside it.")
        elif case.built_in == "rings":
            caption = _("A ring’s own mean lies outside it.")
        else:
            caption = _("A group’s own mean lies outside it.")
        if facts := self._names_of(group=group):
            caption = first_that_fits([_("The mean of {group} lies outside it."), caption], facts)
        with self.case_beat("mean", caption, core=False, **facts):
            with self.saying(
                _("Even this group’s own mean falls in a gap, so a centroid sums it up badly.")
            ):
                self.play(points.spotlight(members))
                self.play(staggered(spokes.grow(), appear(mark), lag=0.5))
                self.hold_still(1.3)
            self.play(points.spotlight(None), vanish(spokes, mark))

    def compare_inertias(self) -> None:
        case, stage, points = self.case, self.stage, self.board.points
        run, means = case.run, case.shapes.means
        if case.true_inertia <= 1.01 * run.inertia:
            return
        spare = self.panel.room_for_rivals if self.layout.shows_panel else None
        card = InertiaCard(stage, run.inertia, case.true_inertia, spare)
        centroids = Centroids(stage, run.centroids)
        centroids.keep_clear_of([card.box])
        centroids.cut_to(run.centroids)
        found, true = (Spokes(stage, each, run.centroids) for each in (run.labels, case.groups))
        caption = _("True groups have higher inertia: new starts won’t pick them.")
        with self.case_beat("inertia", caption, true_inertia=case.true_inertia):
            with self.saying(_("Now look at the inertia of the answer that k-means found.")):
                self.play(points.recolour(run.labels).lasting(0.5), appear(centroids, card))
                self.play(found.grow(), appear(card.found))
                self.wait(0.6)
            with self.saying(self.script.true_inertia):
                self.play(points.recolour(case.groups).lasting(0.5), vanish(found), appear(true))
                self.play(centroids.glide(means, trail=False), true.follow(means))
                hidden = shared_mean(stage, centroids, card.box)
                self.play(appear(card.true, hidden))
            with self.saying(
                _("So however many starts we try, the lowest inertia belongs to a wrong answer.")
            ):
                self.point_at(card.found, 3.0)
                self.hold_still(1.4)
            self.play(vanish(true, centroids, card, card.found, card.true, hidden))

    def try_weaker_rivals(self) -> None:
        """On the user's data, the two rivals that did less well go by in one beat."""
        weaker = self.case.rivals[:-1]
        if self.case.built_in:
            for rival in weaker:
                self.try_rival(rival)
            return
        facts: dict[str, str] = {}
        for place, rival in zip(("first", "second"), weaker, strict=True):
            method, match = method_name(rival), percent(rival.match)
            facts |= {f"{place}_method": method, f"{place}_match": match}
            facts[place] = _("{method} gets {match}").format(method=method, match=match)
        caption = _("{first_method} gets {first_match}; {second_method} gets {second_match}.")
        with self.case_beat("rivals", caption, core=True, **facts):
            for rival in weaker:
                self._glance_at(rival)

    def _glance_at(self, rival: Rival) -> None:
        points, marks = self.board.points, marks_of(self.stage, self.case, rival)
        with self.saying(script.in_brief(rival), rival_match=percent(rival.match)):
            if self.is_narrated:
                self.play(self._to_grey(), appear(self.panel.rivals[rival]))
                self.play(marks.reveal(points))
                self.play(self.panel.rivals[rival].reveal())
            else:
                self.play(points.recolour(rival.labels), self.panel.add_score(rival))
            self.wait(0.6)
        if self.is_narrated:
            self.play(vanish(marks))

    def try_rival(self, rival: Rival) -> None:
        earlier, self.rival_marks = self.rival_marks, marks_of(self.stage, self.case, rival)
        method = self.direction.in_course_terms(method_name(rival))
        facts = {"method": method, "rival_match": percent(rival.match)}
        if isinstance(rival.answer, DbscanAnswer):
            facts["radius"] = number(rival.answer.radius)
        points, score = self.board.points, self.panel.rivals[rival]
        clearing = together(vanish(earlier), self._to_grey(), appear(score))
        with self.case_beat(rival.answer.key, rival_caption(rival), core=True, **facts):
            if self._has_met(rival):
                with self.saying(script.on_meeting_again(self.case)):
                    self.play(clearing)
                    self.play(staggered(self.rival_marks.reveal(points), score.reveal(), lag=1.9))
                return
            name, idea = script.idea_of(rival)
            with self.saying(name):
                self.play(clearing)
                self.point_at(score)
            with self.saying(idea):
                self.play(self.rival_marks.reveal(points))
            with self.saying(script.result_of(self.case, rival)):
                self.play(score.reveal().lasting(0.7))

    def _has_met(self, rival: Rival) -> bool:
        earlier = self.story.cases[: self.story.cases.index(self.case)]
        return any(each.answer.key == rival.answer.key for case in earlier for each in case.rivals)

    def sum_up(self) -> None:
        """The points on the stage settle into their tile, and the other tiles join them."""
        points, n = self.board.points, self.case.data.n
        if self.touring:
            titles, tiles = tour_tiles(self.story.cases, self.layout.body)
            subtitle = ngettext("{n} point each", "{n} points each", n).format(n=whole(n))
        else:
            titles, tiles = two_tiles(self.case, self.layout.body)
            subtitle = self.subtitle()
        home = tiles[-1]
        with self.beat("summary", self._closing_caption(), rest=3.0):
            with self.saying(self._closing_sentence()):
                leaving = vanish(*(part for part in self.scenery if part is not points))
                self.play(leaving, self.header.subtitle.change(subtitle))
                homing = points.reshape(home.stage.radii, home.stage.pixels)
                others = staggered(*(appear(tile, tile.cloud) for tile in tiles[:-1]), lag=0.1)
                self.play(staggered(homing, together(appear(home, titles), others), lag=0.6))
                if self.touring:
                    self.point_at(_around(tiles[0:4:2]), 3.0)
            if self.touring:
                self._draw_the_tours_lessons(tiles)
            else:
                self.say(script.lesson_of(self.case), tiles[0].stage.box.inset(12))

    def _draw_the_tours_lessons(self, tiles: list[Tile]) -> None:
        """The tiles alternate between k-means and its rival."""
        self.say(
            _(
                "It can also miss long groups, or groups of unequal width, "
                "because it only asks which centroid is nearest."
            ),
            _around(tiles[4::2]),
        )
        self.say(
            _("It suits round groups of similar spread: for other shapes, try another method."),
            _around(tiles[1::2]),
        )

    def _closing_sentence(self) -> str:
        if self.touring:
            return _(
                "So k-means cannot find groups that curl around each other, "
                "because its borders are straight."
            )
        if self.case.helped:
            return _("Side by side, the other method comes closer to the true groups.")
        return _("Side by side, even the best of the other methods is no clear improvement.")

    def _closing_caption(self) -> str:
        if self.touring:
            return _("k-means suits round groups of similar spread.")
        if self.case.helped:
            return _("Here another method suits the groups better than k-means.")
        return _("None of the three rivals does clearly better here.")


def _around(tiles: list[Tile]) -> Box:
    return Box.around(np.reshape([tile.box.bounds for tile in tiles], (-1, 2))).trimmed(top=6)


def _subtitle_of(case: Case) -> str:
    if not case.sampled:
        return describe(case.data, case.run.k)
    size = _("{n} {noun} (sample of {sample})").format(
        n=whole(case.data.n), noun=noun(case.data), sample=whole(len(case.rows))
    )
    return describe(case.data, case.run.k, size)
