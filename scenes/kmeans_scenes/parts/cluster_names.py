"""The lecturer's names for clusters, each plainly by its own centroid."""

from collections.abc import Sequence

import numpy as np
from manim import Mobject

from kmeans_core.algorithm.distances import nearest, squared_distances
from kmeans_core.arrays import Floats
from kmeans_core.numbers import whole
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.cells import Cells
from kmeans_scenes.parts.centroids import Centroids
from kmeans_scenes.parts.crowding import MARK, RIM, distinct_marks, from_lines
from kmeans_scenes.parts.motion import appear, in_turn, pause
from kmeans_scenes.parts.name_forms import NameForm, forms_of
from kmeans_scenes.parts.name_places import FORBIDDEN, Places, choose
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.stage_notes import StageNotes
from kmeans_scenes.words import ngettext

_GAPS = np.array([4, 14, 30, 48, 68, 92, 120, 152, 190, 240, 300])
_FARTHEST_UNLED = 20  # pixels from a badge's rim
_MOST_HIDDEN = 0.2  # of any cluster's marks, by one name


class ClusterNames(Part):
    """Made for `centroids` at rest, clear of them, of each other and of the boxes to `avoid`, and
    if possible of the lines of the parts that are `drawn`.

    A name that would hide its cluster stands beside it, with a leader. A long one takes more lines,
    or at worst is cut short. If some have no room even so, a note counts them. `labels` has those
    that are shown, by cluster. Without names it is empty, and so false.
    """

    def __init__(
        self,
        stage: Stage,
        centroids: Centroids,
        names: Sequence[str],
        avoid: Sequence[Box] = (),
        drawn: Sequence[Mobject] = (),
    ) -> None:
        super().__init__()
        self.labels: dict[int, NameForm] = {}
        if not any(names):
            return
        picture = _Picture(stage, centroids, len(names), [*stage.notes, *avoid], drawn)
        forms = {
            j: forms_of(name, theme().cluster(j), [*names[:j], *names[j + 1 :]])
            for j, name in enumerate(names)
            if name
        }
        options = {j: _Options(picture, j, each) for j, each in forms.items()}
        chosen = choose(options, FORBIDDEN)
        if len(chosen) < len(options):
            chosen = self._admit_the_lack(picture, options)
        for j, i in sorted(chosen.items()):
            self.labels[j] = label = forms[j][options[j].forms[i]]
            label.place(options[j].places[i])
            self.add(label)
            if options[j].led[i]:
                line = outlines.segments(*options[j].leaders[i])
                self.add(Shape(line, stroke=theme().cluster(j), width=3, halo=2))

    def introduce(self) -> Tween:
        """Appear, and stay long enough to be read, where the picture will soon change."""
        return in_turn(appear(self), pause(min(2.5, 0.6 + 0.2 * len(self.labels))))

    def _admit_the_lack(
        self, picture: "_Picture", options: dict[int, "_Options"]
    ) -> dict[int, int]:
        """Choose again, with room kept for the longest note that there may be."""
        stage = picture.stage
        notes = StageNotes(
            stage.box, picture.marks, picture.mark_radii, picture.anchors, stage.flat
        )
        notes.places += picture.words
        note = notes.write(_lack(len(options)))
        if note is not None and any(map(notes.places[-1].overlaps, picture.words)):
            note = None
        for each in options.values() if note is not None else ():
            each.keep_off(stage.box, notes.places[-1:])
        chosen = choose(options, FORBIDDEN)
        if note is not None and len(chosen) < len(options):
            self.add(note.set_text(_lack(len(options) - len(chosen))))
        return chosen


class _Picture:
    """All that names must keep clear of. A centroid's anchor is its badge, or else its cross."""

    def __init__(
        self, stage: Stage, centroids: Centroids, k: int, words: list[Box], drawn: Sequence[Mobject]
    ) -> None:
        self.stage, self.words = stage, words
        markers, positions = centroids.markers[:k], centroids.positions[:k]
        self.spots = np.array([each.spot for each in markers])
        self.anchors = np.array(
            [each.badge.at if each.badge.radius else each.spot for each in markers]
        )
        self.radii = np.array([max(each.badge.radius + RIM, MARK + 3) for each in markers])
        marks = distinct_marks(stage)
        self.marks, self.mark_radii = stage.pixels[marks], stage.radii[marks]
        # A mark that stands for many rows weighs as much as they do.
        copies = np.bincount(stage.marks)[stage.marks[marks]]
        clusters = nearest(stage.data.points[stage.rows[marks]], positions)
        self.members = np.eye(k)[clusters] * copies[:, None]
        self.pointers = _strokes([*markers, *drawn])
        self.faint_lines = _strokes([centroids.trails, Cells(stage, positions)])


class _Options(Places):
    apart = (22, 6)  # so that two names do not read as one
    struck_through = FORBIDDEN

    def __init__(self, picture: _Picture, j: int, forms: Sequence[NameForm]) -> None:
        halves = np.array([form.half for form in forms])
        super().__init__(picture.anchors[j], picture.radii[j] + _GAPS, halves)
        others = np.arange(len(picture.anchors)) != j
        marks = np.vstack([picture.anchors[others], picture.spots[others]])
        radii = np.append(picture.radii[others], np.full(others.sum(), MARK))
        own = self.gaps_to(picture.anchors[j : j + 1])[:, 0] - picture.radii[j]
        rival = (self.gaps_to(marks) - radii).min(1, initial=np.inf)
        self.led = (own > _FARTHEST_UNLED) | (rival < own + 36)

        of_form = [
            14 * (len(form.lines) - 1) + form.half[0] / 8 + 300 * form.is_cut for form in forms
        ]
        self.costs = np.array(of_form)[self.forms] + 0.45 * own + 20 * self.led
        # Above or below its badge, a name has more of its width in its own cluster's part.
        self.costs += 4 * np.abs(self.directions[:, 0])
        if picture.stage.flat:
            self.costs += 20 * (1 + self.directions[:, 1])  # The stems and the points are below.
        self.costs += self._cost_of_hiding(picture, j)
        self.costs += 70 * self.touches(picture.pointers) + 16 * self.touches(picture.faint_lines)

        # Each of these would suggest that the name is another cluster's.
        distances = np.sqrt(squared_distances(self.places, picture.spots))
        astray = distances[:, j] - distances.min(1)
        self.costs += np.where(self.led & (astray > 0), 40 + np.minimum(1.2 * astray, 300), 0)
        self.costs[rival < own] += 30
        self.costs[rival < 30] += 60
        passes = from_lines(marks, self.leaders[:, :1], self.leaders[:, 1:]) - radii
        # A mark that touches this one is in the way of every leader alike.
        apart = np.hypot(*(marks - picture.anchors[j]).T) > radii + 4
        self.costs[(passes[:, apart] < 3).any(1) & self.led] += 200
        on_its_cross = self.gaps_to(picture.spots[j : j + 1])[:, 0] < MARK + 2
        self.costs[(rival < 10) | on_its_cross] += FORBIDDEN
        self.keep_off(picture.stage.box, picture.words)

    def keep_off(self, stage: Box, words: Sequence[Box]) -> None:
        self.costs[self.blocked(stage, words)] += FORBIDDEN
        for box in words:
            self.costs[self.leads_through(box)] += 200

    def _cost_of_hiding(self, picture: _Picture, j: int) -> Floats:
        hidden = (self.gaps_to(picture.marks) < picture.mark_radii + 2) @ picture.members
        share = (hidden / np.maximum(picture.members.sum(0), 1)).max(1)
        foreign = hidden.sum(1) - hidden[:, j]
        costs = 28 * np.sqrt(hidden[:, j] + 4 * foreign) + 900 * share
        return np.asarray(np.where(share > _MOST_HIDDEN, FORBIDDEN, np.minimum(costs, 400)))


def _lack(count: int) -> str:
    note = ngettext("no room for {count} name", "no room for {count} names", count)
    return note.format(count=whole(count))


def _strokes(parts: Sequence[Mobject]) -> Floats:
    """(m, 2, 2) the ends of every piece of line in these parts."""
    family = (each for part in parts for each in part.get_family())
    lines = (each.outline for each in family if isinstance(each, Shape) and each.stroke_width)
    return outlines.joined(*lines).reshape(-1, 4, 2)[:, ::3]
