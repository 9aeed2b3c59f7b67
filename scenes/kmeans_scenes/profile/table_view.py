"""The table on screen: its way from the plot and back, its pages, and what is picked out."""

from manim import Scene
from manim.utils.rate_functions import smootherstep

from kmeans_core.stories.profile.columns import Column
from kmeans_scenes.direction import theme
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape
from kmeans_scenes.engine.tween import Tween
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.motion import appear, in_turn, staggered, together, vanish
from kmeans_scenes.profile.row import Row
from kmeans_scenes.profile.table import Frame, Table


class TableView:
    """It plays its changes in `scene`. `page` holds the rows that are showing."""

    def __init__(self, scene: Scene, table: Table) -> None:
        self._scene, self._table, self._frame = scene, table, Frame()
        self.page = table.pages[0]

    def leave_plot(self, board: Board, *more: Shape | Part) -> None:
        """The plot fades, and leaves the badges and dots that will make the page's rows."""
        for row in self.page:
            row.flight(board)(0)
        self._scene.add(*self.page)
        self._scene.play(vanish(*board.parts, *more))

    def fixed_parts(self) -> list[Shape | Part]:
        """All of the page that does not fly."""
        return [*self._table.furniture, *(part for row in self.page for part in row.stays_behind)]

    def flight_in(self, board: Board) -> Tween:
        return staggered(*(row.fly_in(board) for row in self.page), lag=0.7 / len(self.page))

    def return_to_plot(self, board: Board) -> None:
        self._scene.play(self.light_all())
        self._scene.play(
            appear(*self.fixed_parts()).eased(lambda t: 1 - smootherstep(t)).lasting(0.4)
        )
        flights = (row.fly_out(board) for row in self.page)
        self._scene.play(staggered(*flights, lag=0.4 / len(self.page)))
        self._scene.play(appear(*board.parts))
        self._scene.remove(*self.page)
        for row in self.page:
            row.complete()

    def turn_to(self, page: list[Row]) -> None:
        if page is not self.page:
            self._scene.play(self.light_all())
            self._scene.play(in_turn(vanish(*self.page), appear(*page)).lasting(0.7))
            self.page = page

    def frame_round(self, box: Box, colour: str) -> None:
        self._scene.play(self._frame.move_to_box(box.trimmed(-10, -4, -10, -4), colour))

    def single_out(self, row: Row) -> None:
        box = row.box.trimmed(left=-12, right=-12)
        self._scene.play(
            self._frame.move_to_box(box, theme().cluster(row.cluster)),
            *(each.emphasise(1 if each is row else 0) for each in self.page),
        )

    def light_all(self) -> Tween:
        return together(self._frame.hide(), *(row.emphasise(1) for row in self.page)).lasting(0.3)

    def mark(self, row: Row, *columns: Column | None) -> None:
        """Tint the row's strips in the columns that are being spoken of."""
        if strips := [row.strips[column] for column in dict.fromkeys(columns) if column]:
            self._scene.play(staggered(*(strip.mark() for strip in strips), lag=0.3))
