"""Everything that a student reads is a marked message, and its numbers follow the locale."""

import ast
import re
from collections import Counter
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from pkgutil import resolve_name

import numpy as np
import pytest
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo

import kmeans_scenes
from harness import story_of, tell, walk, walk_scene
from kmeans_clips.catalogue import CLIPS
from kmeans_clips.languages.placeholders import placeholder_fault
from kmeans_clips.languages.po_file import forms
from kmeans_clips.lecture.chapter import Chapter
from kmeans_clips.lecture.sections import leads, opening, recap
from kmeans_clips.settings import ClipSettings, LookSettings
from kmeans_core.data.builtin import BUILT_IN
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import NothingToShow
from kmeans_scenes.direction import Direction, Language, directed
from kmeans_scenes.loop.worked_figures import Coordinates
from kmeans_scenes.parts import typeset
from kmeans_scenes.parts.formula import Formula, quoted
from kmeans_scenes.subtitle import column_names, translated_name
from kmeans_scenes.words import _
from pseudo_language import PSEUDO

SCENES = Path(kmeans_scenes.__file__).parent
MARKERS = {"_", "N_", "ngettext", "pgettext"}


def unmarked(texts, data):
    """Single letters are symbols, and the names in a table are the lecturer's own."""
    own = re.findall(r"[A-Za-z]+", " ".join([*(data.original or data).columns, data.truth_column]))
    return sorted(
        text
        for text in texts
        if re.search(r"\d\.\d", text)
        or any(
            not any(name.startswith(word) for name in own)
            for word in re.findall(r"[A-Za-z]{2,}", text)
        )
    )


def stories(clip):
    yield story_of(clip)
    if clip == "quiz":
        yield tell(clip, questions="theory")
    if "data" in CLIPS[clip].settings.model_fields:
        for shape in ("six", "five columns"):
            try:
                yield story_of(clip, shape)
            except NothingToShow:
                continue  # test_every_clip.py checks that only the expected ones refuse.


@pytest.mark.parametrize("clip", CLIPS)
def test_a_clip_in_a_pseudo_language_shows_no_unmarked_text(clip):
    for story in stories(clip):
        played, _faults, words = walk(clip, story, PSEUDO, formulas=False)
        words |= {played.title, *(beat.caption for beat in played.beats)}
        words |= {beat.narration for beat in played.beats}
        with directed(PSEUDO):
            lead, card = CLIPS[clip].introduce(story), CLIPS[clip].recap(story)
        words |= {lead.label, lead.short_label, lead.lead, *lead.leads_after.values()}
        told = (card.figure, card.label, card.caption, card.caveat, card.narration, lead.narration)
        told += tuple(map(str, card.others.values()))
        words |= {re.sub(r"\{\w+\}", "", text) for text in told}
        assert unmarked(words, story.data) == []


def _faults_in(node, marked=False):
    if isinstance(node, ast.Raise | ast.Assert) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    ):
        return
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MARKERS:
        if any(isinstance(each, ast.JoinedStr | ast.BinOp | ast.IfExp) for each in node.args[:1]):
            yield node.lineno, "a message that is built from pieces"
        return
    form = isinstance(node, ast.FormattedValue) and node.format_spec
    if form and re.search(r"[,f%g]", ast.unparse(form)[2:]):
        yield node.lineno, "a number that does not go through Babel"
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        is_typst = re.search(r"#text\(", node.value)
        if not is_typst and re.search(r"\b[A-Za-z][a-z]+[,:]? [a-z]{2,}\b", node.value):
            yield node.lineno, node.value
    for child in ast.iter_child_nodes(node):
        yield from _faults_in(child)


@pytest.mark.parametrize(
    "folder", [*(name.replace("-", "_") for name in CLIPS), "lecture", "parts"]
)
def test_branches_that_were_not_played_hold_no_unmarked_phrase(folder):
    """A line of Typst, or a key, is excused by ending in `# not shown as words`."""
    found = []
    for path in set((SCENES / folder).glob("*.py")) - {SCENES / "parts/typeset.py"}:
        source = path.read_text("utf-8")
        lines = source.splitlines()
        found += [
            f"{path.name}:{line}: {what}"
            for line, what in _faults_in(ast.parse(source))
            if not lines[line - 1].endswith("# not shown as words")
        ]
    assert found == []


def test_a_lecture_in_a_pseudo_language_shows_no_unmarked_text():
    look = LookSettings.checked({})
    chapters = [
        Chapter(name, CLIPS[name], ClipSettings.checked({}), story_of(name), name == "trap")
        for name in ("loop", "trap")
    ]
    with directed(PSEUDO):
        scenes = [opening("Т", chapters, look), *leads("Т", chapters, look), recap(chapters, look)]
    for each in scenes:
        played, _faults, words = walk_scene(resolve_name(each.scene), each.story, PSEUDO, False)
        words |= {text for beat in played.beats for text in (beat.caption, beat.narration)}
        assert unmarked(words, each.story.data) == []


def messages():
    for _file, _line, message, _comments, sense in extract_from_dir(SCENES):
        yield sense, forms(message)


def test_every_message_is_a_valid_translation_of_itself():
    assert [each for _sense, each in messages() if placeholder_fault(each, each)] == []


def test_no_two_messages_share_an_entry_of_the_catalogue():
    """An entry goes by its singular alone."""
    entries = Counter((sense, each[0]) for sense, each in set(messages()))
    assert [entry for entry, count in entries.items() if count > 1] == []


@pytest.mark.parametrize("name", ["customers", "six", "iris", "wine"])
def test_built_in_columns_are_translated_and_a_lecturers_are_not(name):
    data = BUILT_IN[name]()
    with directed(PSEUDO):
        ours = [*column_names(data), *column_names(data.flattened())]
        assert not re.search(
            "[A-Za-z]", " ".join([*ours, translated_name(data, data.truth_column)])
        )
        assert column_names(replace(data, k=None)) == data.columns


def test_the_names_that_we_give_to_columns_without_headings_are_translated():
    data = Dataset(np.eye(2), ("column 1", "age"))
    with directed(PSEUDO):
        assert column_names(data) == (_("column {number}").format(number=1), "age") != data.columns


def test_whole_coordinates_are_separated_as_those_with_a_decimal_comma_are():
    values = np.array([[0.0, 0], [3, 6]])
    assert Coordinates(values)(values[1]) == "(3, 6)"
    with directed(PSEUDO):
        write = Coordinates(values)
        assert (write(values[1]), write(values[1] / 2)) == ("(3; 6)", "(1,5; 3)")


def test_marks_in_a_translation_are_drawn_in_a_formula():
    plain, marked = (Formula(quoted(words), (0, 0)) for words in ("a", 'a "#$\\'))
    assert marked.span > 3 * plain.span


def test_babel_finds_the_messages_and_a_catalogue_of_them_is_used():
    catalog = Catalog("fr")
    for _file, _line, message, _comments, sense in extract_from_dir(SCENES):
        catalog.add(message, context=sense)
    catalog["Same data, two different starts."].string = "Deux départs."
    plurals = ["{count} groupes."] * (catalog.num_plurals - 1)
    catalog["Here {count} group has one centroid."].string = ("Un groupe.", *plurals)
    write_mo(compiled := BytesIO(), catalog, use_fuzzy=True)
    french = Direction(language=Language("fr", compiled.getvalue()))
    words = walk("trap", story_of("trap"), french)[2]
    assert {"Deux départs.", "two groupes.", "23\u202f879"} <= words


@pytest.mark.parametrize(
    "words", ["n × k = 1,234 × 5 distances", "−3.25", "12 of 200", "1\u202f234,5 %"]
)
def test_a_counter_looks_as_it_would_if_typeset_at_one_go(words):
    style = (False, 400, True, "Inter", ())
    counter, plain = typeset.typeset_text(words, *style), typeset._at_one_go(words, *style)
    assert counter.width == pytest.approx(plain.width)
    assert counter.pieces[0] == pytest.approx(plain.pieces[0], abs=1e-4)
