"""`limits`: shapes that k-means gets wrong, the assumption that each breaks, and the cure."""

import numpy as np

from kmeans_core.errors import counted
from kmeans_core.numbers import number, percent
from kmeans_core.stories.limits import Case
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part
from kmeans_scenes.limits.case import CaseBeats
from kmeans_scenes.limits.case_views import Tile, cause_of
from kmeans_scenes.limits.evidence import (
    InertiaCard,
    Misfit,
    SwingingBorder,
    halfway,
    mean_mark,
    shared_mean,
)
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.layout import BODY
from kmeans_scenes.parts.marks import ring
from kmeans_scenes.parts.motion import appear, staggered, together, vanish
from kmeans_scenes.parts.spokes import Spokes
from kmeans_scenes.parts.text import Text

_CAUSES = {
    "far points": "Leave out {far}, and k-means matches {cured}.",
    "units": "The units are to blame: standardised, it matches {cured}.",
    "straight borders": "k-means draws straight borders, and none of them fits.",
    "round blobs": "k-means assumes round blobs, not one stretched {times} to 1.",
    "similar spread": "k-means assumes similar spread; one is {times} times as wide.",
    "overlap": "The groups overlap: close neighbours often differ.",
    None: "No single cause that we tested explains it.",
}
_SYMPTOMS = {
    "straight borders": "No straight border",
    "round blobs": "Not round",
    "similar spread": "Unequal spread",
}


class LimitsScene(CaseBeats):
    title = "Where k-means fails"

    def construct(self) -> None:
        for case in self.story.cases:
            self.show_groups(case)
            self.settle()
            self.mark_wrong_points()
            self.show_halfway_border()
            self.name_the_cause()
            # A tour makes each of these points once.
            if not self.touring or case.lesson == "moons":
                self.show_mean_outside()
            if not self.touring or case.lesson == "rings":
                self.compare_inertias()
            self.try_weaker_rivals()
            self.try_rival(case.rivals[-1])
        self.sum_up()

    def show_halfway_border(self) -> None:
        case, found = self.case, self.case.diagnosis
        if found is None or found.cause != "similar spread" or not case.data.view.exact:
            return
        marks = halfway(self.stage, case.run.centroids[[found.group, found.other]])
        with self.case_beat("halfway", "The border sits halfway and takes the wide group’s edge."):
            self.play(appear(marks))
            self.hold_still(2.6)
            self.play(vanish(marks))

    def name_the_cause(self) -> None:
        case, board, found = self.case, self.board, self.case.diagnosis
        cause, times = (found.cause, found.times) if found else (None, 1.0)
        written = number(times, 2) if times < 100 else "many"
        facts, labels = {"times": written}, case.groups
        if found and found.cured is not None:
            labels, cured = found.cured, percent(found.cured_match)
            facts |= {"cured": cured, "far": counted(len(found.far), "far point")}
        with self.case_beat("cause", _CAUSES[cause], core=True, **facts):
            self.play(board.points.spotlight(None).lasting(0.3), vanish(self.rims).lasting(0.3))
            self.play(board.points.recolour(labels).lasting(0.5), self.panel.name_cause())
            evidence = self._show_evidence()
            self.hold_still(0.6)
            self.play(vanish(evidence, board.cells, board.centroids))

    def show_mean_outside(self) -> None:
        case, group = self.case, self.case.hollow
        if group is None:
            return
        points, members = self.board.points, case.groups == group
        spokes = Spokes(self.stage, np.where(members, group, -1), case.shapes.means)
        mark = mean_mark(self.stage, case.shapes.means[group])
        noun = {"moons": "moon", "rings": "ring"}.get(case.lesson or "", "group")
        with self.case_beat("mean", f"A {noun}’s own mean lies outside it."):
            self.play(points.spotlight(members))
            self.play(staggered(spokes.grow(), appear(mark), lag=0.5))
            self.hold_still(1.3)
            self.play(points.spotlight(None), vanish(spokes, mark))

    def compare_inertias(self) -> None:
        case, stage, points = self.case, self.stage, self.board.points
        run, means = case.run, case.shapes.means
        if case.true_inertia <= 1.01 * run.inertia:
            return
        card = InertiaCard(stage, run.inertia, case.true_inertia)
        centroids = Centroids(stage, run.centroids)
        found, true = (Spokes(stage, each, run.centroids) for each in (run.labels, case.groups))
        hidden = shared_mean(stage, means)
        caption = "True groups have higher inertia: restarts won’t pick them."
        with self.case_beat("inertia", caption, true_inertia=case.true_inertia):
            self.play(points.recolour(run.labels).lasting(0.5), appear(centroids, card))
            self.play(found.grow(), appear(card.found))
            self.wait(0.6)
            self.play(points.recolour(case.groups).lasting(0.5), vanish(found), appear(true))
            self.play(centroids.glide(means, trail=False), true.follow(means))
            self.play(appear(card.true, hidden))
            self.hold_still(1.4)
            self.play(vanish(true, centroids, card, card.found, card.true, hidden))

    def sum_up(self) -> None:
        """The points on the stage settle into their tile, and the other tiles join them."""
        cases, points = self.story.cases, self.board.points
        titles, tiles = _tour_tiles(cases) if self.touring else _two_tiles(cases[0])
        home = tiles[-1]
        with self.beat("summary", self._closing_caption(), rest=3.0):
            subtitle = f"{self.case.data.n} points each" if self.touring else self.subtitle()
            leaving = vanish(*(part for part in self.scenery if part is not points))
            self.play(leaving, self.header.subtitle.change(subtitle))
            homing = points.reshape(home.stage.radius, home.stage.pixels)
            others = staggered(*(appear(tile, tile.cloud) for tile in tiles[:-1]), lag=0.1)
            self.play(staggered(homing, together(appear(home, titles), others), lag=0.6))

    def _show_evidence(self) -> Part:
        case, found = self.case, self.case.diagnosis
        if found and found.cause == "straight borders" and case.data.dimensions == 2:
            border = SwingingBorder(self.stage, case, found)
            self.play(appear(border).lasting(0.4), vanish(self.board.cells, self.board.centroids))
            self.play(border.swing())
            return border
        if found and found.cause in ("round blobs", "similar spread"):
            groups = [found.group] + [found.other] * (found.cause == "similar spread")
            misfit = Misfit(self.stage, case, groups)
            self.play(misfit.outline_both())
            return misfit
        if found and found.cured is not None:
            far = np.isin(self.stage.rows, found.far)
            rings = Part(ring(self.stage.pixels[far], self.stage.radius + 16, theme().warning))
            self.play(vanish(self.board.cells, self.board.centroids), appear(rings))
            self.wait(1.4)
            return rings
        self.play(appear(self.rims))
        self.wait(1.4)
        return self.rims

    def _closing_caption(self) -> str:
        if self.touring:
            return "k-means suits round groups of similar spread."
        if self.case.helped:
            return "Here another method suits the groups better than k-means."
        return "None of the three rivals does clearly better here."


def _tour_tiles(cases: tuple[Case, ...]) -> tuple[Part, list[Tile]]:
    """A column for each set: its broken assumption, k-means, and the best rival."""
    titles, tiles, top = Part(), [], BODY.top + 56
    middle = (top + BODY.bottom + 8) / 2
    for case, column in zip(cases, BODY.columns(len(cases), gap=32), strict=True):
        titles.add(_title(_SYMPTOMS[cause_of(case)[1]], column, theme().warning))
        tiles.append(Tile(case, Box(column.left, top, column.right, middle - 12)))
        lower = Box(column.left, middle + 12, column.right, BODY.bottom + 8)
        tiles.append(Tile(case, lower, case.rivals[-1]))
    return titles, tiles


def _two_tiles(case: Case) -> tuple[Part, list[Tile]]:
    left, right = BODY.columns(2)
    titles = Part(
        _title(": ".join(cause_of(case)), left, theme().warning),
        _title("A better fit" if case.helped else "The best of the rivals", right, theme().text),
    )
    left, right = Box(BODY.left, BODY.top + 56, BODY.right, BODY.bottom).columns(2)
    return titles, [Tile(case, left), Tile(case, right, case.rivals[-1])]


def _title(words: str, box: Box, colour: str) -> Text:
    at = (box.left, box.top + 36)
    return Text(words, at, size=42, bold=True, colour=colour, max_width=box.width)
