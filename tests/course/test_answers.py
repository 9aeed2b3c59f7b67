"""Answer keys in a course, and which edits of a table make which files stale."""

import shutil

import pytest

from kmeans_clips.course import fingerprints
from kmeans_clips.course.course_file import read_course


@pytest.fixture
def keyed(course):
    course.edit(course.file, '["png"]', '["csv", "png"]')
    assert course.build() == {"line.csv"}
    course.key = course.path / "answers" / "line.csv"
    return course


def test_a_key_is_kept_from_the_upload_and_follows_every_column(keyed):
    assert keyed.key.read_text("utf-8-sig").splitlines()[4] == "4,8,9,40,d,2,1"
    assert not [path for path in keyed.out.rglob("*.*") if b"line.csv" in read(path)]
    keyed.edit(keyed.data, ",d", ",changed")
    assert keyed.stale() == {"line": "its data changed."}
    assert keyed.build() == {"line.csv"}
    keyed.edit(keyed.file, "k = 2", 'k = 2\ntheme = "light"')
    keyed.key.write_bytes(keyed.key.read_bytes().replace(b"\r\n", b"\n"))
    shutil.rmtree(keyed.out)
    assert keyed.build("line") == {"line.png"}


def read(path):
    return path.name.encode() + (path.read_bytes() if path.is_file() else b"")


def test_no_file_of_the_users_is_lost(keyed):
    keyed.key.write_text("my marks")
    assert keyed.build() == {"line.csv"}
    assert keyed.key.with_stem("line.altered-1").read_text() == "my marks"

    built = keyed.key.read_bytes()
    keyed.edit(keyed.file, "Größe 1.csv", "answers/line.csv")
    assert "is a clip's data" in keyed.run("line").stderr
    keyed.edit(keyed.file, "answers/line.csv", "Größe 1.csv")
    shutil.rmtree(keyed.key.parent / ".kmeans-clips")
    assert "was not written by this build" in keyed.run("line", "--force").stderr
    assert keyed.key.read_bytes() == built


def test_a_default_passes_over_clips_without_a_key_and_a_clips_own_is_refused(unbuilt):
    clips = '[[clip]]\nkind = "loop"\n[[clip]]\nkind = "trap"\n'
    unbuilt.file.write_text(f'[defaults]\nformats = ["csv", "png"]\n{clips}')
    files = [[output.file for output in item.outputs] for item in read_course(unbuilt.file).items]
    assert files == [["loop.csv", "loop.png"], ["trap.png"]]
    unbuilt.file.write_text(f'{clips}formats = ["csv"]')
    assert "line 5, clip 'trap': trap does not follow one run" in unbuilt.run().stderr
    unbuilt.file.write_text('[[clip]]\nkind = "loop"\nformats = ["csv"]')
    assert (unbuilt.build(), unbuilt.stale()) == ({"loop.csv"}, {})


@pytest.mark.parametrize(
    ("old", "new"), [("big", "large"), ("size", "class"), ('"ox,oxen"', '"cow,oxen"')]
)
def test_the_words_on_screen_are_in_a_fingerprint_but_not_in_the_locks_digest(unbuilt, old, new):
    def digests(change):
        unbuilt.data.write_text(change("x,size\n1,small\n2,small\n9,big\n"))
        keys = f'data = "{unbuilt.data.name}"\nk = 2\ntruth = 2\nnoun = "ox,oxen"'
        unbuilt.file.write_text(change(f'[[clip]]\nkind = "loop"\n{keys}'), "utf-8")
        (item,), inputs = read_course(unbuilt.file).items, fingerprints.Inputs({})
        return inputs.story_digest(item.sources[0]), inputs.fingerprint(item, item.main, [None])

    before, after = digests(str), digests(lambda text: text.replace(old, new))
    assert (before[0] == after[0], before[1] == after[1]) == (True, False)


def test_a_clip_that_shows_other_columns_follows_their_numbers_only(course, monkeypatch):
    def fingerprint():
        item = read_course(course.file).items[0]
        return fingerprints.Inputs({}).fingerprint(item, item.main, [None])

    monkeypatch.setattr(fingerprints, "_SHOW_OTHER_COLUMNS", {"loop"})
    before = fingerprint()
    course.edit(course.data, ",d", ",changed")
    assert fingerprint() == before
    course.edit(course.data, ",40,", ",45,")
    assert fingerprint() != before
