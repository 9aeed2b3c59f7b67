"""The argument for a cause: the reason why it matters, and the test that found it."""

from kmeans_core.stories.limits import Case, LimitsStory
from kmeans_core.stories.limits.assumptions import Cause, Diagnosis
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.limits.evidence import AssumedShapes, SwingingBorder, far_marks
from kmeans_scenes.limits.panel import CasePanel
from kmeans_scenes.limits.script import real_shape, script_of
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.motion import appear, vanish
from kmeans_scenes.words import _, ngettext


class CauseArgument:
    """Takes over a settled board on which the wrong points have `rims`."""

    def __init__(
        self,
        scene: ClipScene[LimitsStory],
        case: Case,
        board: Board,
        panel: CasePanel,
        rims: Part,
        rims_label: Part,
    ) -> None:
        self._scene, self._case, self._board, self._panel = scene, case, board, panel
        self._stage, self._rims, self._rims_label = board.stage, rims, rims_label
        self._touring = len(scene.story.cases) > 1
        self._is_first_case = case is scene.story.cases[0]

    def make(self) -> list[Shape | Part]:
        """Returns the marks that it leaves on the stage."""
        found = self._case.diagnosis
        if found is None or found.cause == Cause.OVERLAP:
            return self._show_mixed_points()
        if found.cause == Cause.STRAIGHT_BORDERS:
            return self._try_straight_borders(found)
        if found.cured is not None:
            return self._show_cure(found)
        return self._outline_shapes(found)

    def _clear_rims(self) -> None:
        leaving = vanish(self._rims, self._rims_label)
        self._scene.play(self._board.points.spotlight(None).lasting(0.3), leaving.lasting(0.3))

    def _return_to_true_groups(self) -> None:
        self._clear_rims()
        self._scene.play(
            self._board.points.recolour(self._case.groups).lasting(0.5), self._panel.name_cause()
        )

    def _show_mixed_points(self) -> list[Shape | Part]:
        if self._case.cause == Cause.OVERLAP:
            sign = _(
                "The groups overlap: for some points, even the nearest neighbour "
                "belongs to another group."
            )
            test = _(
                "As a test, we shrank each group towards its mean, and k-means did far better."
            )
        else:
            sign = _("Here are the true groups again, with the mistakes circled.")
            test = _("None of our tests singles out one cause for them, so we won’t name one.")
        with self._scene.saying(sign):
            self._return_to_true_groups()
            self._scene.play(appear(self._rims))
            self._scene.wait(1.4)
        self._scene.say(test, self._panel.cause)
        return [self._rims]

    def _try_straight_borders(self, found: Diagnosis) -> list[Shape | Part]:
        if self._is_first_case:
            with self._scene.saying(
                _(
                    "Every point joins its nearest centroid, "
                    "so the border between two clusters is always straight."
                )
            ):
                self._return_to_true_groups()
                if self._scene.is_narrated:
                    self._scene.play(self._board.centroids.pulse().lasting(1.2))
        with self._scene.saying(script_of(self._case).no_line):
            if not self._is_first_case:
                self._return_to_true_groups()
            if self._case.data.dimensions != 2:
                self._scene.play(appear(self._rims))
                self._scene.wait(1.4)
                return [self._rims]
            border = SwingingBorder(self._stage, self._case, found)
            self._scene.play(
                appear(border).lasting(0.4), vanish(self._board.cells, self._board.centroids)
            )
            self._scene.play(border.swing())
        if self._touring and self._is_first_case:
            self._scene.say(_("So no start, however lucky, can find them."), self._panel.cause)
        return [border]

    def _show_cure(self, found: Diagnosis) -> list[Shape | Part]:
        assert found.cured is not None
        board, rings = self._board, far_marks(self._stage, found.far)
        if found.cause == Cause.FAR_POINTS:
            reason = _("A far point adds a lot to inertia, because its distance is squared.")
            test = ngettext(
                "We tried leaving out {count} far point, and k-means then matched {cured}.",
                "We tried leaving out {count} far points, and k-means then matched {cured}.",
                len(found.far),
            )
        else:
            reason = _(
                "One column’s numbers vary much more than another’s, "
                "so it counts for more in the distances."
            )
            test = _(
                "Giving every column the same spread is called standardising, "
                "and after that, k-means matches {cured}."
            )
        with self._scene.saying(reason):
            self._clear_rims()
            self._scene.play(
                vanish(board.cells, board.centroids), appear(rings), self._panel.name_cause()
            )
        with self._scene.saying(test):
            self._scene.play(board.points.recolour(found.cured).lasting(0.5))
            self._scene.point_at(self._panel.cause, 3.0)
            self._scene.wait(1.4)
        return [rings]

    def _outline_shapes(self, found: Diagnosis) -> list[Shape | Part]:
        if found.cause == Cause.ROUND_BLOBS:
            groups = [found.group]
            reason = _(
                "Inertia counts distance the same in every direction, "
                "so k-means favours round blobs, like these."
            )
            test = _("We tried reshaping the groups into round blobs, and k-means did far better.")
        else:
            groups = [found.group, found.other]
            reason = _("A centroid has no width, so k-means treats all groups as equally wide.")
            test = _("As a test, we made the groups equally wide, and k-means did far better.")
        shapes = AssumedShapes(self._stage, self._case, self._board.centroids, groups)
        with self._scene.saying(reason):
            self._return_to_true_groups()
            self._scene.play(shapes.outline_assumed())
        with self._scene.saying(real_shape(self._case)):
            self._scene.play(shapes.outline_real())
        if not self._touring:
            self._scene.say(test, self._panel.cause)
        return shapes.parts
