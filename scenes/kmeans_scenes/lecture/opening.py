"""A lecture's opening: its title, beside the data finding its clusters."""

from dataclasses import replace

from kmeans_core.numbers import whole
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.lecture.cards import OpeningStory
from kmeans_scenes.lecture.paragraphs import Paragraphs
from kmeans_scenes.line_breaks import length, unbroken, wrapped
from kmeans_scenes.parts.board import Board
from kmeans_scenes.parts.chrome import logo_in
from kmeans_scenes.parts.motion import appear, dim, staggered, together
from kmeans_scenes.parts.stage import Stage
from kmeans_scenes.parts.text import Text
from kmeans_scenes.parts.writing import runs_right_to_left
from kmeans_scenes.words import N_, _, ngettext

_WORDS_WIDTH, _GAP = 608, 50


class OpeningScene(ClipScene[OpeningStory]):
    title = N_("k-means")

    def construct(self) -> None:
        self.show_points()
        self.find_clusters()
        if self.story.aim:
            self.state_the_aim()

    def setup(self) -> None:
        super().setup()
        self.remove(self.header)
        run = self.story.run
        # With no header, the picture reaches up to the middle of its place.
        room = self.layout.body
        if not self.direction.bare:
            room = replace(room, top=self.layout.header.centre[1])
            if theme().logo:
                self.add(logo_in(room.top_part(60).left_part(_WORDS_WIDTH), at_left=True))
        self.words_box = room.left_part(_WORDS_WIDTH)
        self.stage = Stage(
            self.story.data, room.trimmed(left=_WORDS_WIDTH + _GAP), include=[run.start]
        )
        self.board = Board(self.stage, run.start)
        self.lines = self._title_lines()
        top = self.lines[-1].at[1] + 56
        self.colours = self._colour_strip(top)
        count = self.story.chapters
        chapters = ngettext("{count} chapter", "{count} chapters", count).format(count=whole(count))
        grey = theme().secondary
        below = replace(self.words_box, top=top + 44)
        self.byline = Paragraphs([self.story.subtitle or chapters], below, 40, colour=grey)

    def facts(self) -> dict[str, object]:
        k = self.story.run.k
        clusters = ngettext("{k} cluster", "{k} clusters", k).format(k=whole(k))
        return super().facts() | {"clusters": clusters}

    def show_points(self) -> None:
        self.add(self.stage)
        caption = ngettext(
            "Here is {n} {noun}.",
            "Here are {n} {noun}. Which of them belong together?",
            self.story.data.n,
        )
        with self.beat("points", caption, rest=0.6):
            words = staggered(*map(appear, self.lines), appear(self.byline), lag=0.2)
            if self.story.is_a_sequel:
                sentence = _("Here are our {n} points.")
            else:
                sentence = _("Here are the {n} points of our table.")
            with self.saying(sentence):
                self.play(words, self.board.points.scatter().lasting(1.8))
            if not self.story.is_a_sequel:
                question = _(
                    "Could a computer work out, on its own, which of them belong together?"
                )
                self.say(question, self.stage.box, pause=1)

    def find_clusters(self) -> None:
        caption = ngettext(
            "We ask k-means for {k} cluster, and give it no labels.",
            "We ask k-means for {k} clusters, and give it no labels.",
            self.story.run.k,
        )
        with self.beat("clusters", caption, rest=1.2):
            if self.story.is_a_sequel:
                with self.saying(_("You have seen how k-means sorts them into clusters.")):
                    self._begin_the_run()
                    self._play_the_rounds()
                    self._show_the_answer()
                return
            with self.saying(_("A group of points that are alike is called a cluster.")):
                self._begin_the_run()
            method = _(
                "k-means is a method that looks for clusters, with only the numbers to go by."
            )
            with self.saying(method):
                self._play_the_rounds()
            with self.saying(_("Here we asked it for {k}, and this is its answer.")):
                self._show_the_answer()

    def state_the_aim(self) -> None:
        with self.beat("aim", self.story.aim, rest=0.8), self.saying(self.story.spoken_aim):
            self.point_at(Part(*self.lines), 3)

    def _begin_the_run(self) -> None:
        self.play(self.board.centroids.drop().lasting(0.9))
        first = self.board.first_assignment(self.story.run.rounds[0])
        self.play(together(first, appear(self.colours)))

    def _play_the_rounds(self) -> None:
        rounds = self.story.run.rounds
        self.play(self.board.fast_forward(rounds).lasting(min(2.6, 0.5 * len(rounds))))

    def _show_the_answer(self) -> None:
        self.play(dim(self.board.centroids.trails, 0), self.board.centroids.pulse())

    def _title_lines(self) -> list[Text]:
        """As large as lets every line fit."""
        title, box = self.timeline.title, self.words_box
        longest_word = max(length(piece.strip()) for piece in unbroken(title))
        for size in (120, 104, 88, 72, 56, 44):
            letters = int(box.width / (0.52 * size))
            rows = wrapped(title, letters)
            if len(rows) * size <= 480 and longest_word <= letters:
                break
        rows = rows[:10] or [""]
        first = box.centre[1] - 70 - (len(rows) / 2 - 0.8) * 1.12 * size
        leftwards = runs_right_to_left(title)
        return [
            Text(
                row,
                (box.right if leftwards else box.left, first + i * 1.12 * size),
                size=size,
                bold=True,
                align="right" if leftwards else "left",
                max_width=box.width,
                verbatim=True,
                leftwards=leftwards,
            )
            for i, row in enumerate(rows)
        ]

    def _colour_strip(self, top: float) -> Part:
        """Each cluster's share of the points, in the colour that it keeps all through."""
        sizes = self.story.run.sizes
        edges = self.words_box.left + 0.8 * self.words_box.width * sizes.cumsum() / sizes.sum()
        strip = Part()
        for j, (left, right) in enumerate(zip([self.words_box.left, *edges], edges, strict=False)):
            box = Box(left, top, max(left + 1, right - 5), top + 12)
            strip.add(Shape(outlines.rectangle(box), fill=theme().cluster(j)))
        set_visibility(strip, 0)
        return strip
