import json
import shutil

import av
import pytest
from PIL import Image

from kmeans_clips import tables
from kmeans_clips.course import fingerprints, parallel
from kmeans_clips.rendering import digests

FLAT = {"flat é.mp4", "flat é.gif", "flat é.poster.png", "flat é.vtt"}


def test_a_build_writes_each_file_and_the_page(course):
    assert {f.name for f in course.out.glob("[!.]*")} == {*FLAT, "line.png", "index.html"}
    with av.open(course.out / "flat é.mp4") as video:
        assert video.streams.video[0].width == 160


def test_with_nothing_to_do_no_table_is_parsed_and_nothing_written(course, monkeypatch):
    course.data.touch()
    course.edit(course.file, "k = 2", "k = 2  # two")
    before = course.contents()
    monkeypatch.delattr(parallel, "WorkerPool")
    monkeypatch.delattr(tables, "read_file")
    assert (course.build(), course.stale(), course.contents()) == (set(), {}, before)


def test_an_edit_to_an_unused_column_renders_nothing_and_is_parsed_once(course, monkeypatch):
    course.edit(course.data, ",a\n", ",another\n")
    monkeypatch.delattr(parallel, "WorkerPool")
    assert course.build() == set()
    monkeypatch.delattr(tables, "read_file")
    assert course.build() == set()


def test_an_edited_cell_renders_the_clips_that_use_it_and_says_what_changed(course):
    course.edit(course.data, "6,9,9,41", "6,9,9,44")
    before = course.contents()
    assert course.stale() == {"line": "its data changed."}
    assert course.contents() == before
    result = course.run()
    assert [line.rpartition("/")[2] for line in result.stdout.splitlines()][:1] == ["line.png"]
    assert "flat" not in result.stdout
    # 5, 6, 5 give 2/3; 40, 42, 41 give 2, and 40, 42, 44 give 8.
    assert "inertia 2.667 -> 8.667\n" in result.stderr
    assert course.stale() == {}


@pytest.mark.parametrize(
    ("old", "new", "stale"),
    [
        ('["z"]', '["z"]\ntitle = "Mine"', {"line": "its settings changed."}),
        ('["z"]', '["z"]\nseed = 1', {"line": "its settings changed."}),
        ('["z"]', '["z"]\nlabel = "note"', {"line": "its data changed."}),
        ('["z"]', '["z"]\ntheme = "light"', {"line": "its theme changed."}),
        ('["z"]', '[4]\npace = 1\nmax_size = "1MB"\nnarrate = true', {}),
    ],
)
def test_settings_count_by_their_effect(course, old, new, stale):
    course.edit(course.file, old, new)
    assert course.stale() == stale


@pytest.mark.parametrize(
    ("old", "new", "is_stale"),
    [
        (b'page="#0F1420"', b'page="#0F1421"', True),
        (b"Between cells.", b"Between the cells.", False),
        (b"DARK = Theme(", b"# Ours.\nDARK = Theme (", False),
    ],
)
def test_code_counts_by_what_it_does(course, monkeypatch, old, new, is_stale):
    edited = [source.replace(old, new) for source in digests._sources()]
    assert edited != digests._sources()
    monkeypatch.setattr(digests, "_sources", lambda: edited)
    monkeypatch.setattr(fingerprints, "code_digest", digests.code_digest.__wrapped__)
    stale = dict.fromkeys(("flat é", "line"), "kmeans-clips has changed.")
    assert course.stale() == (stale if is_stale else {})


def test_a_theme_file_counts_by_its_colours(course):
    theme = course.path / "ours.toml"
    theme.write_text('base = "dark"')
    course.edit(course.file, '["z"]', '["z"]\ntheme = "ours.toml"')
    assert course.stale() == {}
    theme.write_text('page = "black"')
    assert course.stale() == {"line": "its theme changed."}


def test_a_logo_counts_by_its_content(course):
    Image.new("RGB", (30, 10), "red").save(course.path / "crest.png")
    (course.path / "ours.toml").write_text('logo = "crest.png"')
    course.edit(course.file, '["z"]', '["z"]\ntheme = "ours.toml"')
    assert course.build() == {"line.png"}
    Image.new("RGB", (30, 10), "blue").save(course.path / "crest.png")
    assert course.stale() == {"line": "its theme changed."}


def test_recordings_count_by_their_content(course):
    from kmeans_clips.course.course_file import read_course

    def fingerprint():
        item = read_course(course.file).items[0]
        return fingerprints.Inputs({}).fingerprint(item, item.main, [None])

    (course.path / "voice").mkdir()
    course.edit(course.file, "k = 2", 'k = 2\nrecordings = "voice"')
    seen = []
    for take in (b"one", b"two", b"one"):
        (course.path / "voice" / "flat é.points.wav").write_bytes(take)
        seen.append(fingerprint())
    assert seen[0] == seen[2] != seen[1]


def test_a_formats_own_setting_renders_that_format_alone(course):
    course.edit(course.file, '["x", "y"]', '["x", "y"]\ngif = { size = "192x108" }')
    assert course.build() == {"flat é.gif"}


def test_a_new_address_rewrites_only_the_page(course, monkeypatch):
    monkeypatch.delattr(parallel, "WorkerPool")
    course.edit(course.file, "[defaults]", 'base_url = "https://u.edu/c"\n[defaults]')
    assert list(course.stale()) == [str(course.out / "index.html")]
    assert course.build() == set()
    assert "https://u.edu/c/flat%20%C3%A9.gif" in (course.out / "index.html").read_text("utf-8")


def test_names_and_force_select(course):
    assert course.build("line", "--force") == {"line.png"}
    result = course.run("lines")
    assert (result.exit_code, "Did you mean 'line'?" in result.stderr) == (2, True)


def test_a_failing_clip_keeps_its_files_and_does_not_stop_the_others(course):
    before = course.contents()
    course.edit(course.file, '["x", "y"]', '["x", "y"]\nseed = 3\nreword = { setle = "Done." }')
    course.edit(course.file, '["png"]', '["png"]\n[[clip]]\nkind = "trap"\ndata = "gone.csv"')
    (course.out / "line.png").unlink()
    result = course.run()
    assert result.exit_code == 2
    assert "Error in flat é: This clip has no beat 'setle'" in result.stderr
    assert "Error in trap: There is no file" in result.stderr
    after = course.contents()
    assert all(after[p] == before[p] for p in before if p.suffix not in (".toml", ".json", ".html"))


def test_a_fresh_clone_gives_the_same_files_even_after_the_data_changed(course):
    course.edit(course.file, '["png"]', '["png", "json"]')
    course.edit(course.file, '["z"]', '["z"]\njson = { beats = "all" }')
    for row in ("", "7,5,5,7,g\n8,5,5,30,h\n"):
        course.data.write_text(course.data.read_text() + row)
        course.build("line")
        files = [course.lock, course.out / "line.png", course.out / "line.json"]
        first = [file.read_bytes() for file in files]
        shutil.rmtree(course.out)
        course.build("line")
        assert [file.read_bytes() for file in files] == first
    assert json.loads(first[2])["runs"][0]["n"] == 8


def test_a_deleted_lock_is_written_again_without_rendering(course):
    lock = course.lock.read_text("utf-8")
    course.lock.unlink()
    assert set(course.stale().values()) == {"course.lock does not record it."}
    assert (course.build(), course.lock.read_text("utf-8")) == (set(), lock)


def test_a_lecture_renders_only_the_chapters_that_changed(course):
    lecture = (
        '[[lecture]]\nname = "week 1"\ntitle = "Week <1>"\nclips = ["line", "trap"]\npace = 10'
    )
    course.edit(course.file, "k = 2", 'k = 2\ncolumns = ["z"]\ncaptions = false')
    course.file.write_text(course.file.read_text("utf-8") + lecture, "utf-8")
    first = course.run("week 1")
    assert first.exit_code == 0, first.stderr
    assert "This chapter uses the built-in data instead" in first.stderr  # z has no trap
    assert "Rendered trap" in first.stderr
    chapters = (course.out / "week 1.chapters.txt").read_text("utf-8").splitlines()
    page = (course.out / "index.html").read_text("utf-8")
    assert all(f"<span>{line.split(' ', 1)[1]}</span>" in page for line in chapters[1:])
    assert "week 1" not in course.stale()

    changed = 'title = "Mine"\nreword = { points = "Just {n}." }'
    course.edit(course.file, '["png"]', f'["png"]\n{changed}')
    second = course.run("week 1").stderr
    assert ("Rendered line" in second, "Rendered trap" in second) == (True, False)
    assert "Just 6." in (course.out / "week 1.vtt").read_text("utf-8")
