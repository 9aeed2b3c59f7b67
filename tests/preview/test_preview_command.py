"""The running command: what it follows, what it survives, what it serves and what it leaves."""

import io
import shutil
import signal
import socket
from urllib.parse import urlsplit

import av
import numpy as np
from click.testing import CliRunner
from PIL import Image

from kmeans_clips.cli import main
from kmeans_clips.voice import sound


def stills(state):
    return [beat["still"] for beat in state["beats"]]


def workers_of(preview):
    children = preview.process.children()
    return [each for each in children if "resource_tracker" not in " ".join(each.cmdline())]


def picture(preview, state):
    return np.array(Image.open(io.BytesIO(preview.request(f"/files/{stills(state)[-1]}")[1])))


def test_it_answers_only_to_its_own_name_and_serves_only_its_own_files(preview):
    still, address = f"/files/{stills(preview.settled())[0]}", urlsplit(preview.address)
    listening = [c.laddr for c in preview.process.net_connections() if c.status == "LISTEN"]
    assert listening == [("127.0.0.1", address.port)]
    for path in ("/", "/state", still):
        assert preview.request(path, Host=f"localhost:{address.port}")[0] == 200
        for host in ("example.edu", f"127.0.0.1.example.edu:{address.port}"):
            assert preview.request(path, Host=host)[0] == 400
    for path in (
        "/course.toml",
        "/files/",
        "/files/..",
        "/files/../../Mon%20cours/points.csv",
        "/files/..%2F..%2FMon%20cours%2Fpoints.csv",
        "/files/%00",
    ):
        assert preview.request(path)[0] == 404
    assert preview.request("/place", "POST", "{}")[0] == 405
    assert preview.request("/place", "PUT", "[")[0] == 400


def test_it_shows_the_run_that_a_build_would_and_writes_nothing(preview):
    """The lock has a start that the clip would not choose afresh."""
    fresh, copy = preview.settled(), preview.home / "built"
    shutil.copytree(preview.folder, copy)
    text = (copy / "course.toml").read_text("utf-8").replace('["mp4"]', '["png"]')
    for start in ('init = "random"\nseed = 4', ""):
        (copy / "course.toml").write_text(text.replace("# more", start), "utf-8")
        command = ["build", str(copy), "first", "--jobs", "1"]
        assert CliRunner().invoke(main, command).exit_code == 0
    assert {path.name for path in preview.folder.iterdir()} == {"course.toml", "points.csv"}
    lock = preview.folder / "course.lock"
    shutil.copy(copy / "course.lock", lock)
    locked = preview.settled(lambda state: stills(state) != stills(fresh))
    assert np.array_equal(picture(preview, locked), np.array(Image.open(copy / "out/first.png")))
    assert lock.read_bytes() == (copy / "course.lock").read_bytes()
    lock.unlink()


def test_data_may_go_missing_and_come_back_in_another_folder(preview):
    good, table = preview.settled(), preview.data.read_text()
    preview.data.unlink()
    broken = preview.settled(lambda state: state["mistakes"])
    assert broken["mistakes"][0]["line"] == [4, 'data = "points.csv"']
    assert stills(broken) == stills(good)
    preview.save('data = "../later/more.csv"\nk = 2')
    preview.settled(lambda state: "more.csv" in str(state["mistakes"]))
    (preview.home / "later").mkdir()
    (preview.home / "later/more.csv").write_text(f"{table}5,1\n")
    mended = preview.settled()
    assert mended["beats"][0]["placeholders"]["n"] == "15"
    assert mended["draft"]["file"] != good["draft"]["file"]


def test_a_logo_that_is_drawn_again_shows_though_workers_had_the_old_one(preview):
    def shows(colour):
        Image.new("RGB", (40, 20), colour).save(preview.home / "logo.png")
        (preview.home / "theme.toml").write_text('logo = "logo.png"')
        preview.save('theme = "../theme.toml"')
        state = preview.settled(lambda state: stills(state) != before and not state["mistakes"])
        return stills(state), (picture(preview, state) == colour).all(2).any()

    before = stills(preview.settled())
    before, has_red = shows((255, 0, 0))
    assert has_red and shows((0, 255, 0))[1]


def test_a_new_recording_is_heard(preview):
    def has_sound(state):
        with av.open(io.BytesIO(preview.request(f"/files/{state['draft']['file']}")[1])) as draft:
            return bool(draft.streams.audio)

    (preview.home / "voice").mkdir()
    preview.save('recordings = "../voice"')
    silent = preview.settled(lambda state: "no recording" in str(state["notes"]))
    assert not has_sound(silent)
    tone = 0.3 * np.sin(np.arange(sound.RATE, dtype=np.float32) / 20)
    sound.save(tone, preview.home / "voice" / silent["beats"][0]["recording"])
    assert has_sound(preview.settled(lambda state: state["draft"] != silent["draft"]))


def test_it_outlives_a_worker_and_a_burst_of_saves_leaves_no_pile(preview):
    workers_of(preview)[0].kill()
    for number, _state in zip(range(12), preview.states(), strict=False):
        preview.save(f'reword.start = "Take {number}."')
    preview.settled(lambda state: state["beats"][-1]["caption"] == "Take 11.")
    beats = preview.reset()["beats"]
    (served,) = preview.scratch.glob("kmeans-clips-preview-*")
    assert len(list(served.iterdir())) <= 2 * (len(beats) + 1)
    assert len(list(preview.scratch.glob("*/*/"))) <= 1


def test_it_finds_a_free_port_and_ctrl_c_leaves_nothing(start_preview):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        preview = start_preview(taken.getsockname()[1])
        assert urlsplit(preview.address).port != taken.getsockname()[1]
    next(state for state in preview.states() if state["item"])
    workers = workers_of(preview)
    preview.process.send_signal(signal.SIGINT)
    _, errors = preview.process.communicate(timeout=30)
    assert (preview.process.returncode, errors.splitlines()[1:]) == (0, [])
    assert list(preview.scratch.iterdir()) == []
    assert workers and not any(each.is_running() for each in workers)


def test_a_missing_course_file_ends_it_at_once(tmp_path):
    result = CliRunner().invoke(main, ["preview", str(tmp_path)])
    assert (result.exit_code, "kmeans-clips init" in result.stderr) == (2, True)
