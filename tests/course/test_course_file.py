import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from kmeans_clips.cli import main
from kmeans_clips.course.course_file import read_course
from kmeans_clips.course.example import demo_course
from kmeans_clips.course.plan import Plan
from kmeans_core.errors import InputError

DEFAULTS = """\
[defaults]
data = "a.csv"
columns = ["x", "y"]
truth = "group"
k = 3
seed = 7
max-k = 6
pace = 2
gif = { pace = 3, once = true }
"""


@pytest.fixture
def read(tmp_path):
    def items(text):
        (tmp_path / "course.toml").write_text(text, "utf-8")
        return read_course(tmp_path / "course.toml").items

    return items


def settings(item):
    return item.sources[0].settings


def test_a_clip_takes_the_defaults_that_its_kind_can_use(read, tmp_path):
    kinds = "".join(f'[[clip]]\nkind = "{kind}"\n' for kind in ("loop", "choose-k", "bisector"))
    loop, choose_k, bisector = read(DEFAULTS + kinds)
    assert (settings(loop).data, settings(loop).k) == (tmp_path / "a.csv", 3)
    assert settings(choose_k).max_k == 6
    assert bisector.main.look.pace == 2
    assert [o.file for o in loop.outputs] == ["loop.mp4", "loop.gif", "loop.poster.png", "loop.vtt"]


def test_a_clip_with_its_own_data_inherits_nothing_that_describes_data(read):
    (clip,) = read(DEFAULTS + '[[clip]]\nname = "loop"\ndata = "six"')
    own = settings(clip)
    assert (own.data, own.k, own.columns, own.truth, own.seed) == ("six", None, (), None, 7)


def test_a_clips_start_displaces_an_inherited_seed_and_k(read):
    (clip,) = read(DEFAULTS + '[[clip]]\nkind = "loop"\nstart = [[0, 0], [1, 1]]')
    assert (settings(clip).seed, settings(clip).k, settings(clip).truth) == (None, None, "group")


def test_a_formats_table_changes_that_format_and_captions_follow_the_video(read):
    (clip,) = read(DEFAULTS + '[[clip]]\nkind = "loop"\n[clip.mp4]\npace = 4')
    assert [(o.look.pace, o.look.once) for o in clip.outputs] == [
        (4, False),
        (3, True),
        (4, False),
        (4, False),
    ]


@pytest.mark.parametrize(
    ("keys", "video", "gif"),
    [
        ("", "https://u.edu/c/a%20%C3%A9.mp4", "https://u.edu/c/a%20%C3%A9.gif"),
        (
            'url = "https://x.org/9/get?v=1"',
            "https://x.org/9/get?v=1",
            "https://u.edu/c/a%20%C3%A9.gif",
        ),
        ('url = "/b.gif?v=1"', "https://u.edu/c/a%20%C3%A9.mp4", "/b.gif?v=1"),
        ('url = "m/"\ngif = { url = "g" }', "m/a%20%C3%A9.mp4", "g"),
    ],
)
def test_addresses(read, keys, video, gif):
    (clip,) = read(f'base_url = "https://u.edu/c"\n[[clip]]\nname = "a é"\nkind = "loop"\n{keys}')
    assert [output.url for output in clip.outputs[:2]] == [video, gif]


def test_every_fault_is_named_with_its_place(read):
    with pytest.raises(InputError) as raised:
        read(
            '[defaults]\ncolums = "x"\n\n[[clip]]\nkind = "loop"\n\n'
            '[[clip]]\nname = "b"\nkind = "trap"\n# k = 2\nk = 0\ngif = { maxsize = "1MB" }\n'
        )
    assert [line.split("course.toml, ")[1] for line in str(raised.value).splitlines()] == [
        "line 2, [defaults]: There is no key 'colums' here. Did you mean 'columns'?",
        "line 11, clip 'b': 'k' cannot be 0: it should be greater than or equal to 1.",
        "line 12, clip 'b', gif: There is no key 'maxsize' here. Did you mean 'max_size'?",
    ]


LOOP = '[[clip]]\nkind = "loop"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no clips"),
        ("[[clip]\n", "not valid TOML"),
        ("format = 2\n" + LOOP, "Upgrade"),
        ("k = 3\n" + LOOP, "line 1: 'k' belongs under"),
        ('[[clips]]\nkind = "loop"', "line 1: There is no key 'clips'. Did you mean 'clip'"),
        ('[clip]\nkind = "loop"', "double brackets"),
        ("[[defaults]]\n" + LOOP, "single brackets"),
        ('[[clip]]\nkind = "voronoy"', "Did you mean 'voronoi'"),
        ('[[clip]]\nname = "first"', "needs a kind"),
        ('[[clip]]\nkind = "bisector"\nk = 3', "no key 'k'"),
        (LOOP + 'name = "../up"', "names files"),
        (LOOP + LOOP + 'name = "LOOP"', "line 5, clip 'LOOP': An earlier table"),
        (LOOP + LOOP + 'name = "loop.poster"\nformats = "png"', "An earlier table"),
        (LOOP + 'formats = ["avi"]', "choose from mp4"),
        (LOOP + "formats = []", "one or more"),
        (LOOP + "gif = true", "takes a table"),
        (LOOP + "gif = { k = 3 }", "no key 'k'"),
        (LOOP + 'data = "-"', "standard input"),
        (LOOP + 'theme = "~$ours.toml"', "no theme"),
        (LOOP + 'theme = "ours.toml"', "no theme"),
        (LOOP + 'recordings = "voice"', "no folder"),
        (LOOP + 'url = "C:/clips/a.mp4"', "web address"),
        (LOOP + '[[lecture]]\nname = "w"', "needs the key 'clips'"),
        (LOOP + '[[lecture]]\nname = "w"\nclips = ["lop"]', "line 5, lecture 'w'.*mean 'loop'"),
        (LOOP + '[[lecture]]\nname = "w"\nclips = ["loop", "loop"]', "twice"),
        ("[lab]\nk = 3", "double brackets"),
        ("[[lab]]\nfps = 5", "line 2, lab 1: There is no key 'fps'"),
        ("[[lab]]\n[[lab]]", "line 2, lab 2: An earlier table"),
        ('[[lab]]\nname = "Index"', "kept for the course's page"),
        ('[[lab]]\nname = "course"', "kept for the course's page"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_lecture_overrules_the_defaults_but_not_a_clips_own_look(read):
    from kmeans_clips.lecture.chapter import section_settings

    lecture = '[[lecture]]\nname = "w"\nclips = ["loop", "trap"]\npace = 0.5'
    clip, lecture = read(DEFAULTS + LOOP + "pace = 4\n" + lecture)
    assert lecture.sources[0] is clip.sources[0]
    assert [section_settings(lecture.main.look, "", s.settings).pace for s in lecture.sources] == [
        4,
        0.5,
    ]
    assert lecture.sources[1].settings.k == 3


def test_init_writes_a_sound_course_and_overwrites_nothing(tmp_path):
    (tmp_path / "customers.csv").write_text("mine")
    assert CliRunner().invoke(main, ["init", str(tmp_path)]).exit_code == 0
    file = tmp_path / "course.toml"
    everything = re.sub(r"(?m)^# (?=\w+ = |\[\[)", "", file.read_text("utf-8"))
    file.write_text(everything, "utf-8")
    plan = Plan(read_course(file))
    assert (len(plan.tasks), plan.failures) == (5, {})
    assert plan.inputs.tables.data(plan.course.sources[0]).n == 300

    again = CliRunner().invoke(main, ["init", str(tmp_path)])
    assert (again.exit_code, "exists already" in again.stderr) == (2, True)
    assert (file.read_text("utf-8"), (tmp_path / "customers.csv").read_text()) == (
        everything,
        "mine",
    )


def test_the_demo_is_the_four_main_clips_and_keeps_to_its_folder():
    demo = demo_course(Path("out"), draft=False)
    files = {output.file for item in demo.items for output in item.outputs}
    kinds = ("loop", "voronoi", "trap", "seeding")
    assert files >= {f"{kind}.{form}" for kind in kinds for form in ("mp4", "gif")}
    assert demo.lock.is_relative_to("out")


@pytest.mark.parametrize("page", ["course.md", "embedding.md"])
def test_the_manuals_course_files_are_sound(read, page):
    manual = (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    blocks = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    courses = [block for block in blocks if "[[clip]]" in block]
    assert courses
    assert all(map(read, courses))
