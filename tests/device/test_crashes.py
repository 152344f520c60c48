"""The record of crashes in the state folder."""

import re
import signal
import sys

import pytest

from device.errors import UserError
from device.runtime.doctor import examine
from device.system.crashes import MOST_BYTES, MOST_CRASHES, read_crashes, recording
from rig.programs import run

ABORT = """
import os, pathlib, resource, sys
from device.system.crashes import recording
def stuck_here():
    os.abort()
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
with recording(pathlib.Path(sys.argv[1])):
    stuck_here()
"""
HANG = """
import ctypes, os, pathlib, resource, signal, sys, threading, time
from device.system.crashes import recording
def deep(depth, then):
    return deep(depth - 1, then) if depth else then()
def churn():
    while True:
        deep(90, int)
def abort_on_this_thread():
    time.sleep(0.05)
    signal.raise_signal(signal.SIGABRT)
def busy_here():
    for work in (*[churn] * 5, abort_on_this_thread):
        threading.Thread(target=deep, args=(90, work), daemon=True).start()
    churn()
def outside_python_here():
    ctypes.PyDLL(None).system(b"kill -ABRT $PPID; sleep 0.2; kill -KILL $PPID")  # as systemd does, and with the GIL
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
with recording(pathlib.Path(sys.argv[1])):
    globals()[sys.argv[2]]()
"""


@pytest.fixture(autouse=True)
def keep_pytests_fault_handler(mocker):
    mocker.patch("device.system.crashes.signal")
    mocker.patch("device.system.crashes.faulthandler")


def crash(state, error):
    with pytest.raises(type(error)), recording(state):
        raise error


def summaries(state):
    return [crash.summary for crash in read_crashes(state)]


def test_a_crash_is_kept_with_its_traceback(tmp_path):
    assert read_crashes(tmp_path) == []
    crash(tmp_path, ValueError("Zoë\nand \udc80"))
    (kept,) = read_crashes(tmp_path)
    assert kept.summary == "ValueError: Zoë and ?"
    assert "raise error" in kept.path.read_text()


def test_doctor_shows_each_crash(tmp_path):
    def finding():
        return next(finding for finding in examine(None, tmp_path) if finding.check == "crashes")

    assert finding().status == "ok"
    crash(tmp_path, KeyError("first"))
    crash(tmp_path, ValueError("Second. And more"))
    _, status, detail, fix = finding()
    assert (status, str(tmp_path / "crashes") in fix) == ("warning", True)
    assert re.fullmatch(r".{16} ValueError: Second. And more \(2.txt\); .{16} KeyError: 'first' \(1.txt\)", detail)


def test_only_the_newest_are_kept_and_each_is_bounded(tmp_path):
    for number in range(12):
        crash(tmp_path, ValueError(f"{number} {'é' * 50_000}"))
    assert [summary.split()[1] for summary in summaries(tmp_path)] == ["11", "10", "9", "8", "7"]
    assert sum(path.stat().st_size for path in (tmp_path / "crashes").iterdir()) <= MOST_CRASHES * MOST_BYTES


def test_a_crash_loop_does_not_push_out_what_came_before(tmp_path):
    crash(tmp_path, KeyError("first"))
    for _ in range(MOST_CRASHES + 1):
        crash(tmp_path, ValueError("again"))
    assert summaries(tmp_path) == ["ValueError: again", "KeyError: 'first'"]


def test_an_owners_mistake_is_no_crash(tmp_path):
    crash(tmp_path, UserError("GPIO 4 is taken"))
    assert summaries(tmp_path) == []


def test_a_folder_that_cannot_be_written_hides_nothing_and_stops_nothing(tmp_path):
    (tmp_path / "crashes").write_text("not a folder")
    crash(tmp_path, ValueError("boom"))
    assert summaries(tmp_path) == []


def test_a_fatal_signal_is_filed_at_the_next_start(tmp_path):
    for _ in range(3):
        assert run(sys.executable, "-c", ABORT, tmp_path, check=False).returncode == -signal.SIGABRT
    (kept,) = read_crashes(tmp_path)
    assert "watchdog" in kept.summary
    assert "in stuck_here" in kept.path.read_text()


@pytest.mark.parametrize(("hang", "end"), [("busy_here", signal.SIGABRT), ("outside_python_here", signal.SIGKILL)])
def test_a_hang_keeps_the_main_threads_stack_whichever_thread_gets_the_signal(tmp_path, hang, end):
    assert run(sys.executable, "-c", HANG, tmp_path, hang, check=False).returncode == -end
    with recording(tmp_path):
        (kept,) = read_crashes(tmp_path)
    assert "watchdog" in kept.summary
    assert f"in {hang}" in kept.path.read_text()
