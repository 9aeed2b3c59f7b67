"""Stories and scenes for tests, played in this process."""

import hashlib
import re
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise
from pkgutil import resolve_name

import numpy as np
from manim import Wait

from kmeans_clips.catalogue import CLIPS
from kmeans_clips.rendering.stories import tell_story
from kmeans_clips.voice.pacing import estimated
from kmeans_scenes.direction import Direction
from kmeans_scenes.engine.geometry import SMALLEST_TEXT, Box
from kmeans_scenes.engine.painter import Painter
from kmeans_scenes.engine.renderer import draw_frames, dry_run, stay_quiet
from kmeans_scenes.parts.centroids import Badge
from kmeans_scenes.parts.formula import Formula
from kmeans_scenes.parts.text import Text
from kmeans_scenes.timeline import CAPTION_FADE, LONGEST_CAPTION, READING_SPEED, SHORTEST_READING

stay_quiet()
PLAIN = Direction()
LONGEST_STILL = 7.5  # seconds, which leaves half a second for a slow voice


def blobs(groups, columns=2, each=40, spread=0.45, seed=0):
    """Round groups on a shaken grid, with a last column that numbers them."""
    rng = np.random.default_rng(seed)
    side = int(np.ceil(groups ** (1 / min(columns, 2))))
    centres = rng.uniform(-1, 1, (groups, columns))
    centres[:, 0] += 5 * (np.arange(groups) % side)
    centres[:, 1:2] += 5 * (np.arange(groups) // side)[:, None]
    truth = np.repeat(np.arange(groups), each)
    return np.column_stack([rng.normal(centres[truth], spread), truth])


def table(values, *names):
    names = names or [f"measure {i + 1}" for i in range(values.shape[1] - 1)]
    return dict(zip([*names, "group"], values.T, strict=True))


def _awkward():
    values = blobs(4) * (1e4, 1e-4, 1) + (1.7e9, 0.002, 0)
    return table(values, "R&D <5% a // b #c {k} Größe", "very long " * 8)


# Name to (table, settings).
SHAPES = {
    "customers": (None, {}),
    "six": (None, {"data": "six"}),
    "one column": (table(blobs(4, columns=1)), {"k": 4}),
    "five columns": (table(blobs(4, columns=5)), {"k": 4, "columns": "all"}),
    "ten rows": (table(blobs(5, each=2)), {"k": 3}),
    "two clusters": (table(blobs(2)), {"k": 2}),
    "twenty clusters": (table(blobs(20, each=15)), {"k": 20}),
    "awkward numbers and names": (_awkward(), {"k": 4}),
}


def tell(clip, values=None, **settings):
    """A clip's story. `values` is an array or a dict of columns."""
    clip = CLIPS[clip]
    return tell_story(clip, clip.settings.checked(settings), lambda line: None, values)


@cache
def story_of(clip, shape="customers"):
    values, settings = SHAPES[shape]
    return tell(clip, values, **settings, **({"truth": "group"} if values else {}))


def scene_class(clip, story):
    return resolve_name(CLIPS[clip].scene).suited_to(story)


def timeline(clip, story, direction=PLAIN):
    scene = scene_class(clip, story)
    return dry_run(lambda renderer: scene(story, direction, renderer=renderer)).timeline


def frames(clip, story, times, size=(480, 270), direction=PLAIN):
    """Raw RGB frames at these times."""
    found, scene = [], scene_class(clip, story)

    def viewer():
        for time in times:
            found.append((yield time).pixels[..., :3].copy())

    painter = Painter(size, direction.theme.page)
    draw_frames(lambda renderer: scene(story, direction, renderer=renderer), painter, viewer())
    return found


def digest(frame):
    return hashlib.sha1(frame.tobytes()).hexdigest()


def visible_text(scene, formulas=True):
    """(words, box, size, is a badge's number) for all text that shows."""
    family = scene.get_mobject_family_members()
    numbers = {member.number for member in family if isinstance(member, Badge)}
    for member in family:
        if isinstance(member, Text | Formula if formulas else Text):
            own = member.get_family() if isinstance(member, Formula) else [member]
            inked = [leaf for leaf in own if len(leaf.points)]
            showing = [leaf.outline for leaf in inked if leaf.fill_rgbas[0, 3] > 0.05]
            if showing:
                box = Box.around(np.concatenate(showing))
                yield member.words, box, member.size, member in numbers


def _text_faults(shown, frame):
    # A bare picture's header and panel lie far beyond the frame.
    texts = [text for text in shown if text[1].left < frame.right + 1000]
    safe = frame.inset(20)
    for words, box, size, _ in texts:
        if (
            min(
                box.left - safe.left,
                box.top - safe.top,
                safe.right - box.right,
                safe.bottom - box.bottom,
            )
            < 0
        ):
            yield f"{words!r} leaves the frame"
        if size < SMALLEST_TEXT - 1e-6:
            yield f"{words!r} is only {size:.0f} px"
    for (first, a, _, a_badge), (second, b, _, b_badge) in combinations(texts, 2):
        # Two centroids may truly be in one place; then one disc covers the other.
        if a.overlaps(b) and not (a_badge and b_badge):
            yield f"{first!r} overlaps {second!r}"


def walk(clip, story, direction=PLAIN, formulas=True):
    """Play a clip, looking at its text after every animation. Gives (timeline, faults, words)."""
    return walk_scene(scene_class(clip, story), story, direction, formulas)


def narrated(played, direction=PLAIN):
    """The direction that a voice of the usual speed would give to this timeline's scene."""
    return replace(direction, voiceovers=estimated(played.beats, direction.language))


def narration_faults(beat):
    count = len(re.findall(r"[.?!](?: |$)", beat.narration))
    if beat.source != "sentences" or not 1 <= count <= 3:
        yield f"beat {beat.name} needs one to three sentences, not {beat.narration!r}"
    elif beat.narration == beat.caption:
        yield f"beat {beat.name} only reads its caption"


def _long_stills(played, motions):
    """The time to think after a question does not count."""
    pauses = []
    for beat in played.beats:
        ends = [*(beat.start + each.start for each in beat.sentences[1:]), beat.end]
        pauses += [(end, each.pause) for each, end in zip(beat.sentences, ends, strict=False)]
    spans = [(0, 0), *motions, (played.duration, played.duration)]
    for (_, start), (end, _) in pairwise(spans):
        thinking = sum(pause for over, pause in pauses if start < over <= end + 0.01)
        if end - start - thinking > LONGEST_STILL:
            yield f"nothing moves from {start:.1f} to {end:.1f} s"


def walk_scene(scene, story, direction=PLAIN, formulas=True):
    faults, words, motions = {}, set(), []
    is_translated = bool(direction.language.catalogue)

    class Watched(scene):
        def tear_down(self):
            faults.update({overflow: str(overflow) for overflow in self._overflows.values()})
            for beat in self.timeline.beats:
                if is_translated and not self._caption.has_room_for(beat.caption):
                    faults[beat.caption] = f"{beat.caption!r} needs more than two lines"

        def play(self, *animations, **options):
            start = self.time
            super().play(*animations, **options)
            if not isinstance(animations[0], Wait) and self.time - start > CAPTION_FADE + 0.01:
                motions.append((start, self.time))
            shown = list(visible_text(self, formulas))
            words.update(text[0] for text in shown)
            for fault in _text_faults(shown, self.layout.frame):
                faults.setdefault(fault, f"{fault} at {self.time:.2f} s")

    played = dry_run(lambda renderer: Watched(story, direction, renderer=renderer)).timeline
    for cue in (cue for beat in played.beats for cue in beat.cues):
        shown = cue.end - cue.start
        if shown < max(SHORTEST_READING, len(cue.text) / READING_SPEED):
            faults[cue.text] = f"{cue.text!r} is shown for only {shown:.1f} s"
    in_own_words = direction.terms or story.data.singular or is_translated
    for beat in played.beats:
        if len(beat.caption) > LONGEST_CAPTION and not (direction.rewordings or in_own_words):
            faults[beat.caption] = f"{beat.caption!r} is too long"
    if direction.voiceovers:
        faults |= {fault: fault for fault in _long_stills(played, motions)}
    return played, list(faults.values()), words
