"""Between two clips: a map of the chapters, on which the light moves on to the next."""

from kmeans_core.arrays import Floats
from kmeans_core.numbers import whole
from kmeans_scenes.clip_scene import ClipScene
from kmeans_scenes.direction import theme
from kmeans_scenes.engine import outlines
from kmeans_scenes.engine.geometry import Box, Layer
from kmeans_scenes.engine.shape import Part, Shape, set_visibility
from kmeans_scenes.lecture.cards import BUILT_IN_DATA, LEAD_FADE, LeadStory
from kmeans_scenes.lecture.sketch_view import SketchView, caveat, labelled_tiles
from kmeans_scenes.parts.motion import appear, dim, morph, staggered, together, vanish
from kmeans_scenes.words import N_, _

_PAGE = 15  # chapters on the map at once
_SEEN, _AHEAD = 0.6, 0.3  # visibilities


class LeadScene(ClipScene[LeadStory]):
    title = N_("k-means")

    def construct(self) -> None:
        self.move_on()
        if self.story.borrowed:
            self.say_the_data_is_built_in()
        elif self.story.data_change:
            self.say_the_data_changes()
        self.enter()

    def subtitle(self) -> str:
        number, total = whole(self.story.present + 1), whole(len(self.story.stops))
        return _("Chapter {number} of {total}").format(number=number, total=total)

    def setup(self) -> None:
        super().setup()
        page, self.present = divmod(self.story.present, _PAGE)
        stops = self.story.stops[page * _PAGE :][:_PAGE]
        across = 3 if len(stops) in (4, 5, 6) else 5
        labels = [stop.label for stop in stops]
        boxes, self.labels = labelled_tiles(labels, self.layout.body, across, 36, label_height=62)
        self.pictures = [SketchView(s.sketch, box) for s, box in zip(stops, boxes, strict=True)]
        self.tiles = [Part(*pair) for pair in zip(self.pictures, self.labels, strict=True)]
        lit = _light_round(boxes[max(0, self.present - 1)])
        self.light = Shape(lit, stroke=theme().text, width=5, layer=Layer.TEXT)

    def move_on(self) -> None:
        tiles, present = self.tiles, self.present
        for i, tile in enumerate(tiles if present else ()):
            set_visibility(tile, 1 if i == present - 1 else _SEEN if i < present else _AHEAD)
        if present:
            self.add(*tiles, self.light)
        with (
            self.beat(self.story.name, self.story.line, rest=0.7),
            self.saying(self.story.narration),
        ):
            if present:
                self.wait(0.3)
                onward = morph(self.light, _light_round(self.pictures[present].box))
                self.play(onward, dim(tiles[present - 1], _SEEN), dim(tiles[present], 1).lasting(1))
            else:
                self.play(staggered(*map(appear, tiles), lag=1.0 / len(tiles)))
                self.wait(0.8)
                self.play(appear(self.light), *(dim(tile, _AHEAD) for tile in tiles[1:]))

    def say_the_data_is_built_in(self) -> None:
        tag = caveat(_(BUILT_IN_DATA), self.pictures[self.present].box)
        caption = _("Our data does not show this, so we use built-in data.")
        with self.beat(f"{self.story.name}-built-in", caption):
            reason = _(
                "Our own data does not show this well, so we turn to built-in data: {n} points."
            )
            with self.saying(reason):
                self.play(appear(tag))
        self.labels.append(tag)

    def say_the_data_changes(self) -> None:
        if self.story.data_change == "back":
            caption, said = (
                # Note: {noun} is the rows' plural, of any gender. Write “points” instead if others
                # must agree.
                _("Back to our {n} {noun}."),
                _("For this, we return to our {n} points."),
            )
        elif self.story.data_change == "other":
            caption = _("New data: {n} {noun}.")
            said = _("For this, we change to other data, with {n} points.")
        else:
            caption, said = (
                _("New data: a made-up example."),
                _("For this, we use a made-up example."),
            )
        with self.beat(f"{self.story.name}-data", caption):
            self.say(said, self.pictures[self.present].box.inset(30))

    def enter(self) -> None:
        picture = self.pictures[self.present]
        others = [each for each in self.pictures if each is not picture]
        body = self.layout.body
        scale = min(body.width / picture.box.width, body.height / picture.box.height)
        seconds = LEAD_FADE * self.direction.pace
        leave = vanish(self.light, *others, *self.labels).lasting(0.3 * seconds)
        self.play(together(leave, picture.zoom(body.centre, scale).lasting(seconds)))
        self.wait(seconds)


def _light_round(box: Box) -> Floats:
    return outlines.rectangle(box.inset(-7), 10)
